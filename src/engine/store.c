/* Stores: first-in, first-out queues of pointers between processes. */
#include "config.h"

#include "sim.h"

enum { FIRST_RING_SIZE = 16 };

struct ts_store {
    ts_sim *sim;
    size_t capacity;
    void **ring; /* its size is a power of two */
    size_t ring_size, head, count;
    struct ts_heap getters, putters;
};

ts_store *ts_store_new(ts_sim *sim, size_t capacity)
{
    ts_store *store = ts_allocate(sim, sizeof *store);

    if (store)
        *store = (ts_store){.sim = sim, .capacity = capacity};
    return store;
}

static inline void **slot(const ts_store *store, size_t position)
{
    return &store->ring[(store->head + position) & (store->ring_size - 1)];
}

static bool grow(ts_store *store)
{
    const size_t size =
        store->ring_size ? 2 * store->ring_size : FIRST_RING_SIZE;
    void **ring = ts_allocate(store->sim, size * sizeof *ring);

    if (!ring)
        return false;
    for (size_t i = 0; i < store->count; i++)
        ring[i] = *slot(store, i);
    ts_deallocate(store->ring);
    store->ring = ring;
    store->ring_size = size;
    store->head = 0;
    return true;
}

ts_wake ts_store_put(ts_store *store, void *item, double timeout)
{
    struct ts_waiter *getter = ts_first_waiter(&store->getters);

    if (!ts_check_delay(store->sim, __func__, timeout))
        return TS_MISUSED;
    if (getter) {
        getter->item = item;
        ts_grant(getter);
        return TS_OK;
    }
    if (store->count == store->capacity) {
        struct ts_waiter waiter = {.queue = &store->putters, .item = item};

        return ts_wait_for(store->sim, __func__, &waiter, 1, timeout);
    }
    if (store->count == store->ring_size && !grow(store))
        return TS_MISUSED;
    *slot(store, store->count++) = item;
    return TS_OK;
}

ts_wake ts_store_get(ts_store *store, void **item, double timeout)
{
    struct ts_waiter *putter = ts_first_waiter(&store->putters);

    if (!ts_check_delay(store->sim, __func__, timeout))
        return TS_MISUSED;
    if (store->count > 0) {
        *item = *slot(store, 0);
        store->head++;
        store->count--;
        if (putter)
            *slot(store, store->count++) = putter->item;
    } else if (putter) { /* with no capacity, items pass from hand to hand */
        *item = putter->item;
    } else {
        struct ts_waiter waiter = {.queue = &store->getters};
        const ts_wake why =
            ts_wait_for(store->sim, __func__, &waiter, 1, timeout);

        if (why == TS_OK)
            *item = waiter.item;
        return why;
    }
    if (putter)
        ts_grant(putter);
    return TS_OK;
}

size_t ts_store_count(const ts_store *store)
{
    return store->count;
}
