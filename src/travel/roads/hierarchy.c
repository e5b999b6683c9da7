#include "config.h"

#include "travel/roads/hierarchy.h"

#include "base/memory.h"
#include "base/minheap.h"

#include <stdlib.h>

enum {
    /*
     * Shortcuts that a search for a way round may look at. One that gives up
     * costs a needless shortcut, and never a wrong answer.
     */
    TRIAL_EFFORT = 4000,
    REAL_EFFORT = 100000,
    /* A node with more pairs of neighbours is judged without a trial. */
    MOST_TRIED_PAIRS = 2500,
    MOST_SHORTCUTS = 50000000
};
/* A graph of few nodes is given up soon, since a table can serve it. */
#define FEW_NODES 5000
#define MOST_EFFORT_FOR_FEW 1e8
#define MOST_EFFORT 2e10

/*
 * Until a node is taken out, its lists hold its neighbours that remain. The
 * backward list has only their names; the weight is in their forward lists.
 */
struct contraction {
    struct shortcuts *out, *in;
    uint32_t *depth; /* of the hierarchy below each node */
    bool *is_stale;  /* a neighbour has gone since the node was judged */
    uint64_t effort, shortcuts;

    /* The search for ways round a node. */
    struct mark {
        uint64_t weight;  /* NO_WAY if not reached */
        uint64_t to_beat; /* 0, but for a neighbour not yet beaten */
    } * marks;
    uint32_t *reached, reached_count;
    struct minheap frontier;
    uint32_t *slots; /* by node: 1 + its place in the list being added to */
};

static void append(struct shortcuts *list, struct shortcut shortcut)
{
    if (list->count == list->capacity) {
        list->capacity += list->capacity / 2 + 3;
        list->items =
            reallocate(list->items, list->capacity, sizeof *list->items);
    }
    list->items[list->count++] = shortcut;
}

static struct shortcut *find(const struct shortcuts *list, uint32_t node)
{
    struct shortcut *shortcut = list->items;

    while (shortcut->node != node)
        shortcut++;
    return shortcut;
}

static void drop(struct shortcuts *list, uint32_t node)
{
    struct shortcut *dropped = find(list, node);

    *dropped = list->items[--list->count];
}

static void open_list(struct contraction *work, uint32_t from)
{
    for (uint32_t i = 0; i < work->out[from].count; i++)
        work->slots[work->out[from].items[i].node] = i + 1;
}

static void close_list(struct contraction *work, uint32_t from)
{
    for (uint32_t i = 0; i < work->out[from].count; i++)
        work->slots[work->out[from].items[i].node] = 0;
}

/* The list of `from` must be open. Of two shortcuts the lighter stays. */
static void join(struct contraction *work, uint32_t from,
                 struct shortcut shortcut)
{
    struct shortcuts *list = &work->out[from];
    const uint32_t slot = work->slots[shortcut.node];

    if (slot == 0) {
        append(list, shortcut);
        append(&work->in[shortcut.node], (struct shortcut){.node = from});
        work->slots[shortcut.node] = list->count;
        work->shortcuts++;
    } else if (shortcut.weight < list->items[slot - 1].weight) {
        list->items[slot - 1] = shortcut;
    }
}

/* What the way through a node weighs, at most, to a neighbour not beaten. */
static uint64_t most_to_beat(const struct contraction *work,
                             const struct shortcuts *onward)
{
    uint64_t most = 0;

    for (uint32_t i = 0; i < onward->count; i++) {
        const uint64_t to_beat = work->marks[onward->items[i].node].to_beat;

        most = to_beat > most ? to_beat : most;
    }
    return most;
}

/*
 * Looks for ways from `first.node` that avoid `via`. Afterwards `to_beat` is
 * set for just those neighbours of `via` that need a shortcut.
 */
static void seek_ways_round(struct contraction *work, struct shortcut first,
                            uint32_t via, uint64_t effort)
{
    const struct shortcuts *onward = &work->out[via];
    const uint64_t last_effort = work->effort + effort;
    struct mark *marks = work->marks;

    for (uint32_t i = 0; i < onward->count; i++) {
        const uint64_t weight = first.weight + onward->items[i].weight;

        marks[onward->items[i].node].to_beat = weight < NO_WAY ? weight : 0;
    }
    marks[first.node] = marks[via] = (struct mark){0};
    work->frontier.count = 0;
    minheap_push(&work->frontier, 0, first.node);

    uint64_t bound = most_to_beat(work, onward);
    while (work->frontier.count > 0 && work->effort < last_effort) {
        const struct keyed near = minheap_pop(&work->frontier);
        const struct shortcuts *list = &work->out[near.value];
        const uint64_t so_far = marks[near.value].weight;
        bool beat_one = false;

        if (near.key > (double)so_far)
            continue;
        if (so_far >= bound)
            break;
        for (uint32_t i = 0; i < list->count; i++) {
            const uint64_t weight = so_far + list->items[i].weight;
            struct mark *mark = &marks[list->items[i].node];

            if (weight > bound || weight >= mark->weight)
                continue;
            if (mark->weight == NO_WAY)
                work->reached[work->reached_count++] = list->items[i].node;
            mark->weight = weight;
            if (weight <= mark->to_beat) {
                mark->to_beat = 0;
                beat_one = true;
            }
            minheap_push(&work->frontier, (double)weight, list->items[i].node);
        }
        if (beat_one)
            bound = most_to_beat(work, onward);
        work->effort += list->count + 1;
    }
    marks[first.node].weight = marks[via].weight = NO_WAY;
    while (work->reached_count > 0)
        marks[work->reached[--work->reached_count]].weight = NO_WAY;
}

/* The i-th shortcut into a node, named by where it comes from. */
static struct shortcut inward(const struct contraction *work, uint32_t node,
                              uint32_t i)
{
    const uint32_t from = work->in[node].items[i].node;
    struct shortcut shortcut = *find(&work->out[from], node);

    shortcut.node = from;
    return shortcut;
}

/* Low where taking a node out keeps the graph sparse and the hierarchy flat. */
static double importance(struct contraction *work, uint32_t node)
{
    const struct shortcuts *onward = &work->out[node];
    const uint32_t sources = work->in[node].count;
    const double pairs = (double)sources * onward->count;
    const double removed = 1.0 + sources + onward->count;
    double added = 0;
    double hops_added = 0;
    double hops_removed = 1;

    if (pairs > MOST_TRIED_PAIRS)
        return work->depth[node] + 6 * pairs / removed;
    for (uint32_t i = 0; i < onward->count; i++)
        hops_removed += onward->items[i].hops;
    for (uint32_t i = 0; i < sources; i++) {
        const struct shortcut first = inward(work, node, i);

        hops_removed += first.hops;
        seek_ways_round(work, first, node, TRIAL_EFFORT);
        for (uint32_t j = 0; j < onward->count; j++) {
            struct mark *mark = &work->marks[onward->items[j].node];

            if (mark->to_beat) {
                added++;
                hops_added += first.hops + onward->items[j].hops;
            }
            mark->to_beat = 0;
        }
    }
    return work->depth[node] + 4 * added / removed +
           2 * hops_added / hops_removed;
}

static void deepen(struct contraction *work, uint32_t node, uint32_t below)
{
    work->is_stale[node] = true;
    if (work->depth[node] <= work->depth[below])
        work->depth[node] = work->depth[below] + 1;
}

/* Leaves the node's two lists as its upward shortcuts. */
static void take_out(struct contraction *work, uint32_t node)
{
    const struct shortcuts *onward = &work->out[node];

    for (uint32_t i = 0; i < work->in[node].count; i++) {
        const struct shortcut first = inward(work, node, i);

        work->in[node].items[i] = first;
        drop(&work->out[first.node], node);
        deepen(work, first.node, node);
        seek_ways_round(work, first, node, REAL_EFFORT);
        open_list(work, first.node);
        for (uint32_t j = 0; j < onward->count; j++) {
            const struct shortcut second = onward->items[j];
            struct mark *mark = &work->marks[second.node];

            if (mark->to_beat)
                join(work, first.node,
                     (struct shortcut){second.node, first.hops + second.hops,
                                       mark->to_beat});
            mark->to_beat = 0;
        }
        close_list(work, first.node);
        work->effort += onward->count;
    }
    for (uint32_t i = 0; i < onward->count; i++) {
        drop(&work->in[onward->items[i].node], node);
        deepen(work, onward->items[i].node, node);
    }
}

/* Importance mostly grows, so it is only checked at the head of the queue. */
static uint32_t least_important(struct contraction *work, struct minheap *queue)
{
    for (;;) {
        const uint32_t node = (uint32_t)minheap_pop(queue).value;

        if (!work->is_stale[node])
            return node;
        work->is_stale[node] = false;
        minheap_push(queue, importance(work, node), node);
    }
}

static void copy_graph(struct contraction *work, const struct digraph *graph)
{
    for (uint32_t node = 0; node < graph->nodes; node++) {
        const struct steps steps = steps_from(graph, node, FORWARD);

        for (const struct step *step = steps.begin; step < steps.end; step++)
            join(work, node, (struct shortcut){step->node, 1, step->weight});
        close_list(work, node);
        work->marks[node].weight = NO_WAY;
    }
}

static bool is_hopeless(const struct contraction *work, uint32_t nodes)
{
    return work->shortcuts > MOST_SHORTCUTS ||
           (double)work->effort >
               (nodes > FEW_NODES ? MOST_EFFORT : MOST_EFFORT_FOR_FEW);
}

bool hierarchy_build(struct hierarchy *hierarchy, const struct digraph *graph,
                     const uint32_t order[])
{
    const uint32_t nodes = graph->nodes;
    struct contraction work = {
        .out = allocate(nodes, sizeof *work.out),
        .in = allocate(nodes, sizeof *work.in),
        .depth = allocate(nodes, sizeof *work.depth),
        .is_stale = allocate(nodes, sizeof *work.is_stale),
        .marks = allocate(nodes, sizeof *work.marks),
        .reached = allocate(nodes, sizeof *work.reached),
        .slots = allocate(nodes, sizeof *work.slots),
    };
    struct minheap queue = {0};
    uint32_t left = nodes;

    *hierarchy = (struct hierarchy){
        nodes, allocate(nodes, sizeof *hierarchy->order), {work.out, work.in}};
    copy_graph(&work, graph);
    for (uint32_t node = 0;
         node < nodes && !order && !is_hopeless(&work, nodes); node++)
        minheap_push(&queue, importance(&work, node), node);
    while (left > 0 && !is_hopeless(&work, nodes)) {
        left--;
        hierarchy->order[left] =
            order ? order[left] : least_important(&work, &queue);
        take_out(&work, hierarchy->order[left]);
    }
    free(queue.items);
    free(work.frontier.items);
    free(work.slots);
    free(work.reached);
    free(work.marks);
    free(work.is_stale);
    free(work.depth);
    return left == 0;
}

void hierarchy_free(struct hierarchy *hierarchy)
{
    for (enum heading heading = FORWARD; heading <= BACKWARD; heading++) {
        for (uint32_t node = 0; node < hierarchy->nodes; node++)
            free(hierarchy->upward[heading][node].items);
        free(hierarchy->upward[heading]);
    }
    free(hierarchy->order);
}
