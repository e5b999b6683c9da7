/* The steps of demand_clean. */
#ifndef INPUT_CLEANING_H
#define INPUT_CLEANING_H

#include "input/demand.h"

/* An unknown place with this `y` is known to be outside the city. */
enum { BEYOND_CITY = 1 };

/* The time of a trip that its publisher has voided. */
#define VOIDED_TIME INFINITY
/* In a row's hash: it has an id, and so needs no times to the second. */
#define HASH_HAS_ID UINT64_C(2)

/* demand.c */
void note_flaw(struct demand *demand, uint32_t row, enum flaw flaw);
int compare_flawed_rows(const void *left, const void *right);
/* The name of the column that served for a role in the first trip file. */
const char *column_for(const struct demand *demand, int role);

/* sort.c: by time, then row. In place, since trips are most of the memory. */
void sort_trips(struct trip trips[], size_t count);
/* repeats.c: of sorted trips. */
void drop_repeats(struct demand *demand);
/* clock.c: refuses dates that look misread, and sets strays aside. */
bool check_calendar(const struct demand *demand, struct failure *failure);
void drop_stray_dates(struct demand *demand);
/* extent.c: finds where the city is, or refuses places that are not one. */
bool find_extent(struct demand *demand, struct failure *failure);
/* repair.c: deals with each unknown or far place, and trips that leave. */
void judge_places(struct demand *demand);
void borrow_places(struct demand *demand);
/* physics.c: refuses rides that no taxi could make. */
bool check_physics(struct demand *demand, struct failure *failure);
/* clock.c */
void set_clock(struct demand *demand);

#endif
