/*
 * Bellman and Ford's method, a whole row at a time. On a dense matrix that
 * beats Dijkstra's, since the compiler does several entries at once and
 * several origins share each row that is fetched.
 */
#include "config.h"

#include "travel/gaps.h"

#include "base/memory.h"

#include <stdbool.h>
#include <stdlib.h>

enum { LANES = 8, ORIGINS_AT_ONCE = 16 };
#define UNREACHED (INT32_MAX / 2) /* 12 days; two can be added */

struct paths {
    size_t nodes, width; /* rows are padded to whole lanes */
    int32_t *given;
    /* For each origin in hand: the best times, and those last built on. */
    int32_t *best, *used;
    size_t origins[ORIGINS_AT_ONCE], origin_count;
};

static void try_stop(int32_t *restrict best, const int32_t *restrict onward,
                     int32_t to_stop, size_t width)
{
    for (size_t first = 0; first < width; first += LANES)
        for (size_t lane = 0; lane < LANES; lane++) {
            const int32_t time = to_stop + onward[first + lane];
            const int32_t known = best[first + lane];

            best[first + lane] = time < known ? time : known;
        }
}

/* False once there is nothing new to build on. */
static bool try_every_stop(const struct paths *paths)
{
    const size_t width = paths->width;
    bool tried = false;

    for (size_t stop = 0; stop < paths->nodes; stop++)
        for (size_t i = 0; i < paths->origin_count; i++) {
            int32_t *best = paths->best + i * width;
            int32_t *used = paths->used + i * width;

            if (best[stop] == used[stop])
                continue;
            used[stop] = best[stop];
            try_stop(best, paths->given + stop * width, best[stop], width);
            tried = true;
        }
    return tried;
}

static void fill_origins(struct paths *paths, uint32_t milliseconds[])
{
    const size_t width = paths->width;

    for (size_t i = 0; i < paths->origin_count * width; i++) {
        paths->best[i] =
            paths->given[paths->origins[i / width] * width + i % width];
        paths->used[i] = UNREACHED;
    }
    while (try_every_stop(paths))
        continue;
    for (size_t i = 0; i < paths->origin_count; i++) {
        uint32_t *row = milliseconds + paths->origins[i] * paths->nodes;
        const int32_t *best = paths->best + i * width;

        for (size_t to = 0; to < paths->nodes; to++)
            if (row[to] == NO_ROUTE && best[to] < UNREACHED)
                row[to] = (uint32_t)best[to];
    }
    paths->origin_count = 0;
}

void fill_gaps(uint32_t milliseconds[], uint32_t nodes)
{
    const size_t width = ((size_t)nodes + LANES - 1) / LANES * LANES;
    struct paths paths = {
        .nodes = nodes,
        .width = width,
        .given = allocate(nodes * width, sizeof *paths.given),
        .best = allocate(ORIGINS_AT_ONCE * width, sizeof *paths.best),
        .used = allocate(ORIGINS_AT_ONCE * width, sizeof *paths.used),
    };
    bool *is_entered = allocate(nodes, sizeof *is_entered);

    for (size_t from = 0; from < nodes; from++)
        for (size_t to = 0; to < nodes; to++) {
            const uint32_t time = milliseconds[from * nodes + to];

            paths.given[from * width + to] =
                time == NO_ROUTE ? UNREACHED : (int32_t)time;
            is_entered[to] |= from != to && time != NO_ROUTE;
        }
    for (size_t from = 0; from < nodes; from++) {
        bool has_gap = false;

        for (size_t to = 0; to < nodes; to++)
            has_gap |=
                is_entered[to] && milliseconds[from * nodes + to] == NO_ROUTE;
        if (has_gap)
            paths.origins[paths.origin_count++] = from;
        if (paths.origin_count == ORIGINS_AT_ONCE || from + 1 == nodes)
            fill_origins(&paths, milliseconds);
    }
    free(is_entered);
    free(paths.given);
    free(paths.best);
    free(paths.used);
}
