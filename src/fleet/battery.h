/* A battery, and how fast it takes charge. */
#ifndef FLEET_BATTERY_H
#define FLEET_BATTERY_H

/* In kWh. A taxi with no battery has a capacity of 0. */
struct battery {
    double capacity, energy;
};

/* A stretch of charging at one power. */
struct charge_step {
    double kw, seconds;
    double energy; /* in the battery at its end */
};

/* The next one toward a share of the capacity. At that, it lasts 0 seconds. */
struct charge_step next_charge_step(struct battery battery, double plug_kw,
                                    double target);
double charging_seconds(struct battery battery, double plug_kw, double target);

double slowest_kw(struct battery battery, double plug_kw); /* of any step */

#endif
