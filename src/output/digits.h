/* Numbers for files of millions of rows, where printf would dominate. */
#ifndef OUTPUT_DIGITS_H
#define OUTPUT_DIGITS_H

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_DIGITS = 32 };

/* Each writes at `out`, with no terminator, and gives the end. */
static inline char *write_digits(char *out, uint64_t value, int least)
{
    int count = 1;

    for (uint64_t rest = value; rest >= 10; rest /= 10)
        count++;
    if (count < least)
        count = least;
    for (int i = count; i-- > 0; value /= 10)
        out[i] = (char)('0' + value % 10);
    return out + count;
}

/* The width counts the sign, as printf's does. */
static inline char *write_integer(char *out, int64_t value, int width)
{
    if (value >= 0)
        return write_digits(out, (uint64_t)value, width);
    *out = '-';
    return write_digits(out + 1, -(uint64_t)value, width - 1);
}

/* With 1 to 6 decimals. What is not finite is left empty. */
static inline char *write_fixed(char *out, double value, int decimals)
{
    static const uint64_t scales[] = {1, 10, 100, 1000, 10000, 100000, 1000000};
    const uint64_t scale = scales[decimals];
    const double units = fabs(value) * (double)scale + 0.5;

    if (!(units < 9e18))
        return out;
    if (value < 0 && units >= 1)
        *out++ = '-';
    out = write_digits(out, (uint64_t)units / scale, 1);
    *out = '.';
    return write_digits(out + 1, (uint64_t)units % scale, decimals);
}

static inline char *write_seconds(char *out, double seconds)
{
    return write_fixed(out, seconds, 3);
}

static inline char *comma(char *out)
{
    *out = ',';
    return out + 1;
}

static inline void put_line(FILE *out, char *start, char *end)
{
    *end++ = '\n';
    fwrite(start, 1, (size_t)(end - start), out);
}

#endif
