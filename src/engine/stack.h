/* Guarded stacks, carved from large mappings that commit memory lazily. */
#ifndef TS_STACK_H
#define TS_STACK_H

#include <stdbool.h>
#include <stddef.h>

/* Below `bottom` lies the guard: protected pages or, failing that, a canary. */
struct ts_stack {
    char *bottom, *top;
    bool has_canary;
};

enum ts_guard { TS_GUARD_UNTRIED, TS_GUARD_MARKER, TS_GUARD_PROTECT };

struct ts_stacks {
    size_t size;   /* what each process may use */
    size_t stride; /* guard, stack and headroom */
    size_t count, protected_count;
    enum ts_guard guard;
    struct ts_mapping *mappings;
};

/* A size of 0 takes the default. False if the size is absurd. */
bool ts_stacks_init(struct ts_stacks *stacks, size_t size);
void ts_stacks_destroy(struct ts_stacks *stacks);

/* Fresh zeroed memory. False when there is none. */
bool ts_stack_new(struct ts_stacks *stacks, struct ts_stack *stack);
bool ts_stack_canary_died(const struct ts_stack *stack);
bool ts_stack_guards(const struct ts_stack *stack, const void *address);

#endif
