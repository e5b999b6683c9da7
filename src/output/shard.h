/* Shard files: a part of a sweep's runs, with all that merging them needs. */
#ifndef OUTPUT_SHARD_H
#define OUTPUT_SHARD_H

#include "output/findings.h"

void put_shard(FILE *out, const struct findings *findings, struct shard shard,
               uint64_t scenario_print);

/* Start as {0}. */
struct merged {
    struct setup setup;
    struct grid grid;
    struct sweep sweep;
};

/* Refuses shards that are missing, repeated, damaged or from another study. */
bool merge_shards(struct merged *merged, const char *const paths[],
                  size_t count, struct failure *failure);
void merged_free(struct merged *merged);

#endif
