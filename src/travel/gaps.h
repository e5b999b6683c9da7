/* The missing entries of a travel-time matrix. */
#ifndef TRAVEL_GAPS_H
#define TRAVEL_GAPS_H

#include <stdint.h>

#define NO_ROUTE UINT32_MAX

/* Gives each NO_ROUTE the shortest path over the other entries, if any. */
void fill_gaps(uint32_t milliseconds[], uint32_t nodes);

#endif
