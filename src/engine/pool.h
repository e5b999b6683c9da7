/* Objects of one size, recycled so that a wait costs no call to malloc. */
#ifndef TS_POOL_H
#define TS_POOL_H

#include <stddef.h>

/* Start as {.size = sizeof (object)}. */
struct ts_pool {
    size_t size;
    size_t batch; /* objects in the latest block */
    struct ts_spare *spare, *blocks;
};

struct ts_spare {
    struct ts_spare *next;
};

struct ts_spare *ts_pool_grow(struct ts_pool *pool);
void ts_pool_destroy(struct ts_pool *pool);

/* Null when memory runs out. */
static inline void *ts_pool_take(struct ts_pool *pool)
{
    struct ts_spare *object = pool->spare ? pool->spare : ts_pool_grow(pool);

    if (object)
        pool->spare = object->next;
    return object;
}

/* Overwrites the object's first word only; the rest stays readable. */
static inline void ts_pool_give(struct ts_pool *pool, void *object)
{
    struct ts_spare *spare = object;

    spare->next = pool->spare;
    pool->spare = spare;
}

#endif
