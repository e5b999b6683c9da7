#include "config.h"

#include "stack.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#if defined(__linux__) && !defined(MADV_GUARD_INSTALL)
#define MADV_GUARD_INSTALL 102 /* Linux 6.13 */
#endif
#ifndef MAP_NORESERVE
#define MAP_NORESERVE 0
#endif
#ifndef MAP_STACK
#define MAP_STACK 0
#endif

enum {
    KIB = 1024,
    DEFAULT_SIZE = 64 * KIB,
    LARGEST_SIZE = KIB * KIB * KIB,
/* A guard costs no memory, but it does count against `ulimit -v`. */
#ifdef __aarch64__
    GUARD_SIZE = 64 * KIB, /* what GCC's stack-clash probes assume there */
#else
    GUARD_SIZE = 32 * KIB,
#endif
    CANARY_SIZE = 4 * KIB,
    /* Tops at many offsets within a page do not share cache sets. */
    STAGGER_STEP = 64,
    STAGGER_STEPS = 29,
    FIRST_MAPPING = 4, /* stacks */
    LARGEST_MAPPING = 64 * KIB * KIB,
    /* Each takes two of the 65,530 mappings that Linux allows by default. */
    PROTECT_BUDGET = 28000
};

/* The mapping limit binds the whole program, so all simulations share this. */
static atomic_size_t protected_total;

struct ts_mapping {
    struct ts_mapping *previous;
    char *base;
    size_t slots, used;
};

static size_t default_size(void)
{
    const char *setting = getenv("TAXISIM_STACK_KIB");
    const unsigned long kib = setting ? strtoul(setting, NULL, 10) : 0;

    return kib > 0 && kib <= LARGEST_SIZE / KIB ? kib * KIB : DEFAULT_SIZE;
}

bool ts_stacks_init(struct ts_stacks *stacks, size_t size)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);

    if (size > LARGEST_SIZE)
        return false;
    if (size == 0)
        size = default_size();

    /* An odd number of pages spreads the stacks over the TLB's sets. */
    const size_t pages = ((GUARD_SIZE + size + page - 1) / page + 1) | 1;
    *stacks = (struct ts_stacks){.size = size, .stride = pages * page};
    return true;
}

static bool add_mapping(struct ts_stacks *stacks)
{
    const size_t most = LARGEST_MAPPING / stacks->stride + 1;
    const size_t wanted = FIRST_MAPPING + stacks->count / 2;
    const size_t slots = wanted < most ? wanted : most;
    struct ts_mapping *mapping = malloc(sizeof *mapping);

    if (!mapping)
        return false;
    char *base =
        mmap(NULL, slots * stacks->stride, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (base == MAP_FAILED) {
        free(mapping);
        return false;
    }
#ifdef MADV_NOHUGEPAGE
    /* Huge pages would make every stack wholly resident. */
    madvise(base, slots * stacks->stride, MADV_NOHUGEPAGE);
#endif
    *mapping = (struct ts_mapping){stacks->mappings, base, slots, 0};
    stacks->mappings = mapping;
    return true;
}

static bool install_marker(char *guard)
{
#ifdef MADV_GUARD_INSTALL
    return madvise(guard, GUARD_SIZE, MADV_GUARD_INSTALL) == 0;
#else
    (void)guard;
    return false;
#endif
}

/* Emulators report success for advice that they ignore. */
static bool is_unreadable(const char *address)
{
    int ends[2];

    if (pipe(ends) != 0)
        return false;
    const bool faults = write(ends[1], address, 1) < 0 && errno == EFAULT;
    close(ends[0]);
    close(ends[1]);
    return faults;
}

static bool install_protection(struct ts_stacks *stacks, char *guard)
{
    if (atomic_fetch_add(&protected_total, 1) < PROTECT_BUDGET &&
        mprotect(guard, GUARD_SIZE, PROT_NONE) == 0) {
        stacks->protected_count++;
        return true;
    }
    atomic_fetch_sub(&protected_total, 1);
    return false;
}

static bool install_guard(struct ts_stacks *stacks, char *guard)
{
    if (stacks->guard != TS_GUARD_PROTECT && install_marker(guard) &&
        (stacks->guard == TS_GUARD_MARKER || is_unreadable(guard))) {
        stacks->guard = TS_GUARD_MARKER;
        return true;
    }
    stacks->guard = TS_GUARD_PROTECT;
    return install_protection(stacks, guard);
}

bool ts_stack_new(struct ts_stacks *stacks, struct ts_stack *stack)
{
    if ((!stacks->mappings ||
         stacks->mappings->used == stacks->mappings->slots) &&
        !add_mapping(stacks))
        return false;

    char *slot =
        stacks->mappings->base + stacks->mappings->used++ * stacks->stride;
    const size_t stagger = stacks->count++ % STAGGER_STEPS * STAGGER_STEP;

    stack->bottom = slot + GUARD_SIZE;
    stack->top = slot + stacks->stride - stagger;
    stack->has_canary = !install_guard(stacks, slot);
    return true;
}

/* The canary is a page that stays zero: until written, it takes no memory. */
bool ts_stack_canary_died(const struct ts_stack *stack)
{
    static const char zeros[CANARY_SIZE];

    return memcmp(stack->bottom - CANARY_SIZE, zeros, CANARY_SIZE) != 0;
}

bool ts_stack_guards(const struct ts_stack *stack, const void *address)
{
    return (uintptr_t)stack->bottom - 1 - (uintptr_t)address < GUARD_SIZE;
}

void ts_stacks_destroy(struct ts_stacks *stacks)
{
    while (stacks->mappings) {
        struct ts_mapping *mapping = stacks->mappings;

        stacks->mappings = mapping->previous;
        munmap(mapping->base, mapping->slots * stacks->stride);
        free(mapping);
    }
    atomic_fetch_sub(&protected_total, stacks->protected_count);
}
