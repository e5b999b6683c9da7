/* The parts of the map of where riders wait. */
#ifndef OUTPUT_REPORT_MAP_H
#define OUTPUT_REPORT_MAP_H

#include "output/report/grades.h"
#include "study/detail.h"

enum { WORST_LISTED = 6 };

/* The worst areas. Each has a letter, by its place among those pinned. */
struct worst {
    struct listing {
        const struct ranked_area *areas[WORST_LISTED];
        size_t count;
    } by_share, by_count;
    const struct ranked_area *pinned[2 * WORST_LISTED];
    size_t pin_count;
};

/* places.c */
struct worst find_worst(const struct area_ranking *ranking);
/* 0 if the area is not pinned. */
char letter_of(const struct worst *worst, const struct ranked_area *area);
void put_worst(FILE *out, const struct worst *worst,
               const struct breakdown *breakdown);

/* ground.c: what turns the corners of outlines into the plane of the areas. */
struct projection map_projection(const struct demand *demand);
void draw_outlines(const struct chart *chart, const struct detail *detail,
                   const struct legend *legend);
/* Gives the credit that is due for them, or "". */
const char *draw_roads(const struct chart *chart, const struct travel *travel);

/* pins.c */
void draw_pins(const struct chart *chart, const struct worst *worst,
               const struct demand *demand);

/* Null unless the area is a zone that is drawn as its outline. */
static inline const struct outline *outline_of(const struct scenario *scenario,
                                               const struct area *area)
{
    if (area->zone == NO_INDEX || scenario->grouping.schematic)
        return NULL;

    const struct outline *outline =
        &scenario->demand->zones.items[area->zone].outline;
    return outline->ring_count > 0 ? outline : NULL;
}

#endif
