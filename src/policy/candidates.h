/* What dispatch rules share: shortlists, and sending a taxi to one rider. */
#ifndef POLICY_CANDIDATES_H
#define POLICY_CANDIDATES_H

#include "fleet/view.h"

/* A taxi's index or a waiting rider's id, its key, and the drive. */
struct match {
    uint32_t id, key;
    double drive;
};

/* Where rides are shared, a booking comes up for dispatch this early. */
#define SHARED_BOOKING_LEAD (15.0 * MINUTE)

enum preference { NEAREST_FIRST, OLDEST_FIRST };

/* Each writes the best `most` that limits allow, and says how many. */
size_t best_taxis(struct fleet *fleet, uint32_t rider,
                  enum preference preference, struct match matches[],
                  size_t most);
size_t best_riders(struct fleet *fleet, uint32_t taxi,
                   enum preference preference, struct match matches[],
                   size_t most);

/* It is on duty, and has no rider. */
bool takes_riders(const struct fleet *fleet, uint32_t taxi);
/* The drive to a rider who needs a taxi; INFINITY unless limits allow it. */
double pickup_drive(struct fleet *fleet, uint32_t taxi, uint32_t rider);

enum refusal try_to_send(struct fleet *fleet, uint32_t taxi, uint32_t rider);
/* For a pair from a shortlist: a plan to carry that rider alone. */
void send_taxi(struct fleet *fleet, uint32_t taxi, uint32_t rider);
/* Each does nothing if its shortlist is empty. */
void send_best_taxi(struct fleet *fleet, uint32_t rider,
                    enum preference preference);
void send_to_best_rider(struct fleet *fleet, uint32_t taxi,
                        enum preference preference);

#endif
