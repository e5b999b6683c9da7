/* The heap and the agenda, against a sorted array. */
#include "test.h"

#include "engine/agenda.h"

#include <stdlib.h>

enum { NODES = 3000, OPERATIONS = 60000, KINDS_OF_DELAY = 6 };

struct trial {
    struct ts_agenda agenda;
    bool bare; /* use the agenda's heap alone */
    struct ts_node nodes[NODES];
    struct ts_node *sorted[NODES];
    size_t count;
};

static double draw_delay(ts_rng *rng, int kind)
{
    const double u = ts_uniform(rng);

    switch (kind) {
    case 0:
        return u;
    case 1:
        return floor(3 * u);
    case 2:
        return exp(80 * u - 60);
    case 3:
        return u < 0.01 ? 1e9 : u * 1e-3;
    case 4:
        return floor(4 * u) + 1e-12 * ts_uniform(rng);
    default:
        return 0;
    }
}

static void insert(struct trial *trial, struct ts_node *node)
{
    size_t at = trial->count++;

    for (; at > 0; at--) {
        struct ts_node *other = trial->sorted[at - 1];

        if (other->time < node->time ||
            (other->time == node->time && other->rank <= node->rank))
            break;
        trial->sorted[at] = other;
    }
    trial->sorted[at] = node;
    if (trial->bare)
        ts_heap_insert(&trial->agenda.due, node);
    else
        ts_agenda_insert(&trial->agenda, node);
}

static void remove_at(struct trial *trial, size_t at)
{
    ts_agenda_remove(&trial->agenda, trial->sorted[at]);
    for (trial->count--; at < trial->count; at++)
        trial->sorted[at] = trial->sorted[at + 1];
}

START_TEST(agrees_with_a_sorted_array)
{
    struct trial *trial = calloc(1, sizeof *trial);
    double now = 0;
    ts_rng rng;

    ts_rng_seed(&rng, 1, _i);
    ts_agenda_init(&trial->agenda);
    trial->bare = _i >= KINDS_OF_DELAY;
    for (uint64_t step = 0; step < OPERATIONS; step++) {
        struct ts_node *node = &trial->nodes[ts_below(&rng, NODES)];
        const bool filling = step / (OPERATIONS / 8) % 2 == 0;

        if (!node->link && ts_uniform(&rng) < (filling ? 0.95 : 0.3)) {
            node->time = now + draw_delay(&rng, _i % KINDS_OF_DELAY);
            node->rank = (int)ts_below(&rng, 3) - 1;
            node->sequence = step;
            insert(trial, node);
        } else if (trial->count > 0 && ts_uniform(&rng) < 0.3) {
            remove_at(trial, ts_below(&rng, trial->count));
        } else if (trial->count > 0) {
            now = trial->sorted[0]->time;
            remove_at(trial, 0);
        }
        ts_agenda_refill(&trial->agenda, NULL);
        if (trial->agenda.due.root != (trial->count ? trial->sorted[0] : NULL))
            ck_abort_msg("wrong first event at step %d", (int)step);
    }
    free(trial);
}
END_TEST

START_TEST(a_million_siblings_need_no_recursion)
{
    enum { COUNT = 1000000 };
    struct ts_node *nodes = calloc(COUNT, sizeof *nodes);
    struct ts_heap heap = {0};

    for (size_t i = 0; i < COUNT; i++) {
        nodes[i].sequence = i;
        ts_heap_insert(&heap, &nodes[i]);
    }
    ck_assert_ptr_eq(ts_heap_pop(&heap), &nodes[0]);
    ck_assert_ptr_eq(heap.root, &nodes[1]);
    free(nodes);
}
END_TEST

void add_queue_tests(TCase *tests)
{
    tcase_add_loop_test(tests, agrees_with_a_sorted_array, 0,
                        2 * KINDS_OF_DELAY);
    tcase_add_test(tests, a_million_siblings_need_no_recursion);
}
