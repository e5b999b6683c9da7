/* Matches coming bookings with taxis, by where and when each will be free. */
#ifndef POLICY_RESERVATIONS_H
#define POLICY_RESERVATIONS_H

#include "fleet/view.h"
#include "policy/matching.h"

/* Start as {0}. It keeps its memory from one review to the next. */
struct reservations {
    uint32_t *taxi_for;      /* each booking, or NO_INDEX */
    double first_start;      /* when the first of those taxis must set off */
    double longest_approach; /* the most time that any of them needs */
    /* The taxis whose reservations ended or changed, and so may do more. */
    uint32_t *changed;
    size_t changed_count;

    struct position *ends; /* of each taxi's plan */
    uint32_t *earlier;     /* each taxi's last booking */
    uint32_t *holder;      /* by rider's id; valid if `earlier` agrees */
    size_t holder_capacity, reviews;
    struct graph graph;
    double *arrivals; /* by arc */
    size_t *chosen, capacity;
    struct matcher matcher;
};

/* Replaces every reservation. */
void reserve_taxis(struct reservations *reservations, struct fleet *fleet,
                   const uint32_t riders[], size_t count);
void reservations_free(struct reservations *reservations);

#endif
