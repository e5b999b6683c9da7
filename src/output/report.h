/* Self-contained HTML reports. `command` is the command line that made them. */
#ifndef OUTPUT_REPORT_H
#define OUTPUT_REPORT_H

#include "classic/classic.h"
#include "output/briefing.h"
#include "output/chart.h"

void put_report(FILE *out, const struct findings *findings,
                const char *command);

/* report_classic.c: the start of a classic run, as much as a page can show. */
enum { CHRONICLE_TAXIS = 40, CHRONICLE_EVENTS = 10000 };

struct chronicle {
    struct classic_event events[CHRONICLE_EVENTS];
    size_t count;
    uint64_t all_events, trips;
    int64_t last_time;
};

void chronicle_add(struct chronicle *chronicle, struct classic_event event);
void put_classic_report(FILE *out, const struct chronicle *chronicle,
                        const struct classic_settings *settings,
                        struct classic_ending ending, const char *command);

/* report_run.c */
void chart_requests(FILE *out, const struct profile *profile);
void chart_waits(FILE *out, const struct profile *profile, double within);
void chart_taxis(FILE *out, const struct profile *profile, size_t taxis);
/* report_map.c */
void chart_map(FILE *out, const struct profile *profile);
/* report_study.c */
void chart_sizings(FILE *out, const struct findings *findings);
void chart_sweep(FILE *out, const struct findings *findings);

#endif
