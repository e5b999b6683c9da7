/* Self-contained HTML reports. `command` is the command line that made them. */
#ifndef OUTPUT_REPORT_H
#define OUTPUT_REPORT_H

#include "classic/classic.h"
#include "output/findings.h"
#include "output/report/chart.h"

void put_report(FILE *out, const struct findings *findings,
                const char *command);

/* classic.c: the start of a classic run, as much as a page can show. */
enum { EXCERPT_TAXIS = 40, EXCERPT_EVENTS = 10000 };

struct excerpt {
    struct classic_event events[EXCERPT_EVENTS];
    size_t count;
    uint64_t all_events, trips;
    int64_t last_time;
};

void excerpt_add(struct excerpt *excerpt, struct classic_event event);
void put_classic_report(FILE *out, const struct excerpt *excerpt,
                        const struct classic_settings *settings,
                        struct classic_ending ending, const char *command);

/* drawn.c: the variants that have curves, in the order of their inks. */
struct drawn {
    size_t variants[SERIES_INKS];
    size_t count;
};

struct drawn choose_drawn(const struct findings *findings);

/* opening.c: begins the page. */
void put_opening(FILE *out, const struct findings *findings);
/* hours.c */
void chart_hours(FILE *out, const struct detail *detail);

/* run.c. The first gives a chart, not yet begun, along the profile's bins. */
struct chart over_time(FILE *out, const struct profile *profile,
                       const char *title, struct axis y);
void chart_requests(FILE *out, const struct profile *profile);
void chart_waits(FILE *out, const struct profile *profile, double within);
void chart_taxis(FILE *out, const struct profile *profile, size_t taxis);
/* charging.c: nothing, unless the fleet is electric. Not for a sweep. */
void chart_charging(FILE *out, const struct findings *findings);
/* map.c */
void chart_map(FILE *out, const struct detail *detail);
/* plans.c */
void chart_plan(FILE *out, const struct shift_plan *plan);
void chart_bound(FILE *out, const struct bound *bound);
/* study.c */
void chart_sizings(FILE *out, const struct findings *findings);
void chart_sizings_by_hour(FILE *out, const struct findings *findings);
void chart_sweep(FILE *out, const struct findings *findings);

#endif
