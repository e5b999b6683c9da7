/* The operations that models share if they drive in straight lines. */
#ifndef TRAVEL_PLANE_H
#define TRAVEL_PLANE_H

#include "travel/travel.h"

struct cost plane_drive(const struct travel *travel, const struct spot *from,
                        const struct spot *to, double speed);
struct position plane_position(const struct travel *travel, struct leg *leg,
                               double now);
uint64_t plane_district(const struct travel *travel, const struct spot *spot);
void plane_search(const struct locator *locator, struct search *search);
/* For a plane in metres. */
char *plane_describe(const struct travel *travel, const char *speed);

/* plane_fit.c: from at least one ride, each with a length above 0. */
void plane_fit(struct travel *travel, const struct ride rides[], size_t count);
/* Likewise, but the curve stands. */
void plane_fit_speeds(struct travel *travel, const struct ride rides[],
                      size_t count);
double plane_seconds(const struct travel *travel, double length, unsigned hour);

#endif
