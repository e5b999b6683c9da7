/* The kinds of value that options take and results have. */
#ifndef BASE_QUANTITY_H
#define BASE_QUANTITY_H

/* Values are held in seconds and metres, and a choice as its position. */
enum quantity { WHOLE, NUMBER, DURATION, SPEED, DISTANCE, SHARE, CHOICE };

/* What a value may be. Both limits are included. */
struct domain {
    enum quantity quantity;
    double least, most;
};

/* For a least value that must be more than zero. */
#define ABOVE_ZERO 1e-9

#endif
