/*
 * Stores: queues of pointers between processes. A store is a plain ring until
 * a want names it. From then on its items lie in a heap, by priority.
 */
#include "config.h"

#include "wait.h"

enum { FIRST_RING_SIZE = 16 };

struct ts_store {
    ts_sim *sim;
    size_t capacity;
    void **ring; /* its size is a power of two */
    size_t ring_size, head, count;
    struct ts_heap getters, putters;
    bool ranked;
    struct ts_heap parcels;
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

static void add_parcel(ts_store *store, void *item, double priority)
{
    ts_sim *sim = store->sim;
    struct ts_parcel *parcel = ts_take(sim, &sim->parcels);

    if (!parcel)
        return;
    *parcel = (struct ts_parcel){
        .node = {.time = priority, .sequence = sim->sequence++}, .item = item};
    ts_heap_insert(&store->parcels, &parcel->node);
}

static void rank(ts_store *store)
{
    if (store->ranked)
        return;
    store->ranked = true;
    for (size_t i = 0; i < store->count; i++)
        add_parcel(store, *slot(store, i), 0);
    ts_deallocate(store->ring);
}

static bool accepts(const struct ts_waiter *getter, const void *item)
{
    const ts_want *want = getter->want;

    return !want || !want->filter || want->filter(item, want->arg);
}

static bool getter_accepts(const struct ts_node *getter, void *item)
{
    return accepts((const struct ts_waiter *)getter, item);
}

static bool parcel_suits(const struct ts_node *parcel, void *getter)
{
    return accepts(getter, ((const struct ts_parcel *)parcel)->item);
}

static bool putter_suits(const struct ts_node *putter, void *getter)
{
    return accepts(getter, ((const struct ts_waiter *)putter)->item);
}

static bool hand_over(ts_store *store, void *item)
{
    struct ts_waiter *getter =
        (struct ts_waiter *)ts_heap_find(&store->getters, getter_accepts, item);

    if (getter) {
        getter->item = item;
        ts_grant(getter);
    }
    return getter != NULL;
}

static bool shelve(ts_store *store, const struct ts_waiter *putter)
{
    if (store->count >= store->capacity)
        return false;
    add_parcel(store, putter->item, putter->node.time);
    store->count++;
    return true;
}

bool ts_store_try_put(struct ts_waiter *waiter)
{
    return hand_over(waiter->owner, waiter->item) ||
           shelve(waiter->owner, waiter);
}

bool ts_store_try_get(struct ts_waiter *waiter)
{
    ts_store *store = waiter->owner;
    struct ts_node *parcel =
        ts_heap_find(&store->parcels, parcel_suits, waiter);
    struct ts_waiter *putter = ts_first_waiter(&store->putters);

    if (parcel) {
        waiter->item = ((struct ts_parcel *)parcel)->item;
        ts_heap_remove(&store->parcels, parcel);
        ts_pool_give(&store->sim->parcels, parcel);
        store->count--;
        if (putter && shelve(store, putter))
            ts_grant(putter);
        return true;
    }
    putter =
        (struct ts_waiter *)ts_heap_find(&store->putters, putter_suits, waiter);
    if (putter) {
        waiter->item = putter->item;
        ts_grant(putter);
    }
    return putter != NULL;
}

void ts_store_restore(ts_store *store, void *item)
{
    rank(store);
    if (hand_over(store, item))
        return;
    add_parcel(store, item, -INFINITY);
    store->count++;
}

const char *ts_store_prepare(struct ts_waiter *waiter, ts_sim *sim,
                             const ts_want *want)
{
    ts_store *store = want->store;

    if (store->sim != sim)
        return TS_FOREIGN;
    rank(store);
    if (want->put)
        ts_waiter_init(waiter, sim, TS_AWAITS_ROOM, store, &store->putters);
    else
        ts_waiter_init(waiter, sim, TS_AWAITS_ITEM, store, &store->getters);
    waiter->item = want->item;
    return NULL;
}

/* The slow ways are kept out of line, so that the quick ones need no frame. */
__attribute__((noinline)) static ts_wake
put_slowly(ts_store *store, const char *call, void *item, double timeout)
{
    struct ts_waiter waiter;

    ts_waiter_init(&waiter, store->sim, TS_AWAITS_ROOM, store, &store->putters);
    waiter.item = item;
    if (store->ranked && ts_store_try_put(&waiter))
        return TS_OK;
    return ts_block(store->sim, call, &waiter, 1, timeout);
}

__attribute__((noinline)) static ts_wake
get_slowly(ts_store *store, const char *call, void **item, double timeout)
{
    struct ts_waiter waiter;
    ts_wake why = TS_OK;

    ts_waiter_init(&waiter, store->sim, TS_AWAITS_ITEM, store, &store->getters);
    if (!store->ranked || !ts_store_try_get(&waiter))
        why = ts_block(store->sim, call, &waiter, 1, timeout);
    if (why == TS_OK)
        *item = waiter.item;
    return why;
}

ts_wake ts_store_put(ts_store *store, void *item, double timeout)
{
    struct ts_waiter *getter = ts_first_waiter(&store->getters);

    if (!ts_check_delay(store->sim, __func__, timeout))
        return TS_MISUSED;
    if (store->ranked || (!getter && store->count == store->capacity))
        return put_slowly(store, __func__, item, timeout);
    if (getter) {
        getter->item = item;
        ts_grant(getter);
        return TS_OK;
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
    if (store->ranked || (store->count == 0 && !putter))
        return get_slowly(store, __func__, item, timeout);
    if (store->count > 0) {
        *item = *slot(store, 0);
        store->head++;
        store->count--;
        if (putter)
            *slot(store, store->count++) = putter->item;
    } else { /* with no capacity, items pass from hand to hand */
        *item = putter->item;
    }
    if (putter)
        ts_grant(putter);
    return TS_OK;
}

size_t ts_store_count(const ts_store *store)
{
    return store->count;
}
