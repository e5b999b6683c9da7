/* What a shard's writer and reader share; see taxisim-trips(5). */
#ifndef OUTPUT_SHARD_FORMAT_H
#define OUTPUT_SHARD_FORMAT_H

#include "input/cell.h"

#include <stdint.h>

#define MAGIC "taxisim-shard"
enum { FORMAT_VERSION = 2 };

/* FNV-1a over the cells, each with a zero byte after it. */
#define FIRST_CHECKSUM UINT64_C(0xcbf29ce484222325)

static inline uint64_t add_to_checksum(uint64_t sum, struct cell cell)
{
    for (size_t i = 0; i <= cell.length; i++)
        sum = (sum ^ (i < cell.length ? (unsigned char)cell.text[i] : 0U)) *
              UINT64_C(0x100000001b3);
    return sum;
}

#endif
