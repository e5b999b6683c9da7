/* A progress bar on standard error, if that is a terminal and work lasts. */
#ifndef CLI_METER_H
#define CLI_METER_H

#include "base/progress.h"
#include "output/terminal.h"

#include <pthread.h>

struct meter {
    struct progress progress;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t stopping;
    bool running, stopped;
};

/* Gives null if there is to be no bar. */
struct progress *meter_start(struct meter *meter);
void meter_stop(struct meter *meter);
/* Wipes the bar's line, before a message. */
void meter_clear(void);

/* What a stream can show. Anything but a terminal gets plain ASCII. */
struct terminal describe_terminal(FILE *out);

#endif
