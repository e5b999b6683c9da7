/* The kinds of value that options take and results have. */
#ifndef BASE_QUANTITY_H
#define BASE_QUANTITY_H

/* Values are held in seconds, metres and kWh, and a choice as its position. */
enum quantity {
    WHOLE,
    NUMBER,
    DURATION,
    SPEED,
    DISTANCE,
    SHARE,
    ENERGY,
    POWER,       /* in kW */
    CONSUMPTION, /* in kWh for 100 km */
    ALLOWANCE,   /* a duration; or minus a share of some other one */
    CHOICE,      /* among fixed words */
    RULE_CHOICE
};

static inline double allowance_on(double allowance, double seconds)
{
    return allowance < 0 ? -allowance * seconds : allowance;
}

/* What a value may be. Both limits are included. */
struct domain {
    enum quantity quantity;
    double least, most;
};

/* For a least value that must be more than zero. */
#define ABOVE_ZERO 1e-9

#endif
