/* Eight bytes of text at a time, where reading spends its time. */
#ifndef INPUT_WORD_H
#define INPUT_WORD_H

#include <stdint.h>
#include <string.h>

enum { WORD = sizeof(uint64_t) };

#define EACH_BYTE(byte) (UINT64_MAX / 255 * (unsigned char)(byte))

/* The next eight bytes, with the first as the lowest. */
static inline uint64_t load_word(const char *at)
{
    uint64_t word = 0;

    memcpy(&word, at, WORD);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

/* The top bit of each byte that is less than `bound`, which is ASCII. */
static inline uint64_t bytes_below(uint64_t word, char bound)
{
    return ~(((word & EACH_BYTE(127)) + EACH_BYTE(128 - bound)) | word) &
           EACH_BYTE(128);
}

static inline uint64_t bytes_equal(uint64_t word, char byte)
{
    return bytes_below(word ^ EACH_BYTE(byte), 1);
}

/* The value of eight digits, or -1 if some byte is no digit. */
static inline int64_t eight_digits(const char *at)
{
    uint64_t word = load_word(at) ^ EACH_BYTE('0');

    if (bytes_below(word, 10) != EACH_BYTE(128))
        return -1;
    /* Neighbours join into pairs, fours and the whole. */
    word = (10 * word + (word >> 8)) & UINT64_C(0x00ff00ff00ff00ff);
    word = (100 * word + (word >> 16)) & UINT64_C(0x0000ffff0000ffff);
    return (int64_t)((10000 * word + (word >> 32)) & UINT32_MAX);
}

#endif
