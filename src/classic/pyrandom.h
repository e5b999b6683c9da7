/* CPython's `random` module, draw for draw: MT19937 and three methods. */
#ifndef CLASSIC_PYRANDOM_H
#define CLASSIC_PYRANDOM_H

#include <stddef.h>
#include <stdint.h>

enum { TWISTER_WORDS = 624 };

struct pyrandom {
    uint32_t state[TWISTER_WORDS];
    size_t next;
};

/* Seeds with the decimal digits in `number`, however many. Signs are moot. */
void pyrandom_seed(struct pyrandom *random, const char *number);
double pyrandom_random(struct pyrandom *random);
double pyrandom_expovariate(struct pyrandom *random, double rate);
/* randint(1, most) */
uint64_t pyrandom_randint(struct pyrandom *random, uint64_t most);

#endif
