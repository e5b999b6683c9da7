/* How far a long job has got. Workers count; another thread may look. */
#ifndef BASE_PROGRESS_H
#define BASE_PROGRESS_H

#include <stdatomic.h>
#include <stdint.h>

struct progress {
    _Atomic(const char *) task;
    _Atomic uint64_t done, total;
};

/* `progress` may be null. */
static inline void progress_begin(struct progress *progress, const char *task,
                                  uint64_t total)
{
    if (!progress)
        return;
    progress->done = 0;
    progress->total = total;
    progress->task = task;
}

#endif
