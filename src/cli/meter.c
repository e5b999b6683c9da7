#include "config.h"

#include "cli/meter.h"

#include "base/order.h"

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { BAR_WIDTH = 36, REDRAWS_A_SECOND = 8, QUIET_REDRAWS = 5 };

static bool is_capable_terminal(FILE *stream)
{
    const char *kind = getenv("TERM");

    return isatty(fileno(stream)) && !(kind && strcmp(kind, "dumb") == 0);
}

struct terminal describe_terminal(FILE *out)
{
    const char *no_colour = getenv("NO_COLOR");
    struct terminal terminal = {.out = out};

    if (!is_capable_terminal(out))
        return terminal;
    terminal.colour = !no_colour || !*no_colour;

    /* Only asked: the program itself stays in the C locale. */
    locale_t locale = newlocale(LC_CTYPE_MASK, "", (locale_t)0);
    if (locale) {
        terminal.unicode = strcmp(nl_langinfo_l(CODESET, locale), "UTF-8") == 0;
        freelocale(locale);
    }
    return terminal;
}

void meter_clear(void)
{
    if (is_capable_terminal(stderr))
        fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
}

static void draw(const struct progress *progress, double elapsed, bool unicode)
{
    const double share = smaller(
        (double)progress->done / larger((double)progress->total, 1), 0.99);
    char bar[4 * BAR_WIDTH];
    char *end = bar;

    for (int i = 0; i < BAR_WIDTH; i++)
        end = stpcpy(end, i + 0.5 >= share * BAR_WIDTH ? " "
                          : unicode                    ? "\u2588"
                                                       : "#");
    fprintf(
        stderr, "\r%-10s [%s] %3.0f%%  %-22s", progress->task, bar, 100 * share,
        share > 0 ? say("%s left",
                        say_duration(ceil(elapsed * (1 - share) / share)).text)
                        .text
                  : "");
}

static void *tick(void *arg)
{
    struct meter *meter = arg;
    const bool unicode = describe_terminal(stderr).unicode;
    const char *task = NULL;
    long redraws = 0;
    long task_began = 0;

    pthread_mutex_lock(&meter->lock);
    for (; !meter->stopped; redraws++) {
        struct timespec until;

        if (meter->progress.task != task) {
            task = meter->progress.task;
            task_began = redraws - 1;
        }
        if (task && redraws >= QUIET_REDRAWS)
            draw(&meter->progress,
                 (double)(redraws - task_began) / REDRAWS_A_SECOND, unicode);
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_nsec += 1000000000 / REDRAWS_A_SECOND;
        until.tv_sec += until.tv_nsec / 1000000000;
        until.tv_nsec %= 1000000000;
        pthread_cond_timedwait(&meter->stopping, &meter->lock, &until);
    }
    pthread_mutex_unlock(&meter->lock);
    if (redraws > QUIET_REDRAWS)
        meter_clear();
    return NULL;
}

struct progress *meter_start(struct meter *meter)
{
    *meter = (struct meter){.lock = PTHREAD_MUTEX_INITIALIZER,
                            .stopping = PTHREAD_COND_INITIALIZER};
    meter->running = is_capable_terminal(stderr) &&
                     pthread_create(&meter->thread, NULL, tick, meter) == 0;
    return meter->running ? &meter->progress : NULL;
}

void meter_stop(struct meter *meter)
{
    if (!meter->running)
        return;
    pthread_mutex_lock(&meter->lock);
    meter->stopped = true;
    pthread_cond_signal(&meter->stopping);
    pthread_mutex_unlock(&meter->lock);
    pthread_join(meter->thread, NULL);
    meter->running = false;
}
