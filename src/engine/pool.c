#include "config.h"

#include "pool.h"

#include <stdlib.h>

enum { CACHE_LINE = 64, FIRST_BATCH = 16, LARGEST_BATCH = 4096 };

struct ts_spare *ts_pool_grow(struct ts_pool *pool)
{
    if (pool->batch < LARGEST_BATCH)
        pool->batch = pool->batch ? 2 * pool->batch : FIRST_BATCH;

    /* The first cache line chains the blocks. */
    struct ts_spare *block =
        aligned_alloc(CACHE_LINE, CACHE_LINE + pool->batch * pool->size);
    if (!block)
        return NULL;
    block->next = pool->blocks;
    pool->blocks = block;

    for (size_t i = pool->batch; i-- > 0;)
        ts_pool_give(pool, (char *)block + CACHE_LINE + i * pool->size);
    return pool->spare;
}

void ts_pool_destroy(struct ts_pool *pool)
{
    while (pool->blocks) {
        struct ts_spare *block = pool->blocks;

        pool->blocks = block->next;
        free(block);
    }
}
