#include "config.h"

#include "classic/pyrandom.h"

#include "base/ascii.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TWIST_OFFSET = 397 };

/* Base 2^32, least significant word first. Zero is one word. */
static size_t to_words(const char *number, uint32_t words[])
{
    size_t count = 1;

    for (; *number; number++) {
        if (!is_digit(*number))
            continue;

        uint64_t carry = (uint64_t)(*number - '0');
        for (size_t i = 0; i < count; i++) {
            carry += UINT64_C(10) * words[i];
            words[i] = (uint32_t)carry;
            carry >>= 32;
        }
        if (carry)
            words[count++] = (uint32_t)carry;
    }
    return count;
}

static uint32_t fold(uint32_t word)
{
    return word ^ word >> 30;
}

/* The seeding passes skip word 0, which mirrors the last word. */
static size_t advance(uint32_t state[], size_t at)
{
    if (at + 1 < TWISTER_WORDS)
        return at + 1;
    state[0] = state[at];
    return 1;
}

void pyrandom_seed(struct pyrandom *random, const char *number)
{
    uint32_t *key = allocate(strlen(number) / 9 + 1, sizeof *key);
    const size_t length = to_words(number, key);
    uint32_t *state = random->state;
    size_t at = 1;

    state[0] = 19650218;
    for (uint32_t i = 1; i < TWISTER_WORDS; i++)
        state[i] = 1812433253U * fold(state[i - 1]) + i;
    for (size_t i = 0; i < TWISTER_WORDS || i < length;
         i++, at = advance(state, at))
        state[at] = (state[at] ^ fold(state[at - 1]) * 1664525U) +
                    key[i % length] + (uint32_t)(i % length);
    for (size_t i = 1; i < TWISTER_WORDS; i++, at = advance(state, at))
        state[at] =
            (state[at] ^ fold(state[at - 1]) * 1566083941U) - (uint32_t)at;
    state[0] = 0x80000000U;
    random->next = 0;
    free(key);
}

/* Twists one word at a time, which gives the same stream as a whole block. */
static uint32_t next_word(struct pyrandom *random)
{
    uint32_t *state = random->state;
    const size_t at = random->next;

    random->next = (at + 1) % TWISTER_WORDS;

    const uint32_t joined =
        (state[at] & 0x80000000U) | (state[random->next] & 0x7fffffffU);
    uint32_t word = state[(at + TWIST_OFFSET) % TWISTER_WORDS] ^ joined >> 1 ^
                    (joined & 1) * 0x9908b0dfU;
    state[at] = word;
    word ^= word >> 11;
    word ^= word << 7 & 0x9d2c5680U;
    word ^= word << 15 & 0xefc60000U;
    return word ^ word >> 18;
}

double pyrandom_random(struct pyrandom *random)
{
    const uint64_t high = next_word(random) >> 5;

    return (double)(high << 26 | next_word(random) >> 6) * 0x1p-53;
}

double pyrandom_expovariate(struct pyrandom *random, double rate)
{
    return -log(1 - pyrandom_random(random)) / rate;
}

uint64_t pyrandom_randint(struct pyrandom *random, uint64_t most)
{
    const int bits = 64 - __builtin_clzll(most);

    for (;;) {
        uint64_t value = next_word(random);

        if (bits <= 32)
            value >>= 32 - bits;
        else
            value |= (uint64_t)(next_word(random) >> (64 - bits)) << 32;
        if (value < most)
            return value + 1;
    }
}
