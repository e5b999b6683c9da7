#include "stage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct stage {
    struct diary diary;
    ts_process processes[MOST_ACTORS];
    ts_event *events[2];
    ts_resource *resource;
    ts_store *store;
    ts_level *level;
    char tokens[10]; /* their addresses stand for items and causes */
};

struct actor {
    struct stage *stage;
    const char *script;
};

struct step {
    char verb[16];
    double x, timeout;
    int result; /* an item, a cause or an index, if there is one */
};

static bool is(const struct step *step, const char *verb)
{
    return strcmp(step->verb, verb) == 0;
}

/* False if the step is not one of those that never block. */
static bool act(ts_sim *sim, struct stage *stage, const struct step *step)
{
    if (is(step, "release"))
        ts_resource_release(stage->resource);
    else if (is(step, "interrupt"))
        ts_interrupt(stage->processes[(int)step->x],
                     &stage->tokens[(int)step->timeout]);
    else if (is(step, "reschedule"))
        ts_reschedule(stage->processes[(int)step->x], step->timeout);
    else if (is(step, "schedule"))
        ts_event_schedule(stage->events[(int)step->x], step->timeout);
    else if (is(step, "cancel"))
        ts_event_cancel(stage->events[(int)step->x]);
    else if (is(step, "discard"))
        ts_event_free(stage->events[(int)step->x]);
    else if (is(step, "run"))
        ts_run(sim, INFINITY);
    else if (is(step, "free"))
        ts_free(sim);
    else if (is(step, "stop"))
        ts_stop(sim);
    else
        return false;
    return true;
}

static ts_wake share(struct stage *stage, struct step *step)
{
    if (is(step, "request"))
        return ts_resource_request(stage->resource, (int)step->x,
                                   step->timeout);
    if (is(step, "preempt"))
        return ts_resource_preempt(stage->resource, (int)step->x,
                                   step->timeout);
    if (is(step, "fill"))
        return ts_level_put(stage->level, step->x, step->timeout);
    if (is(step, "draw"))
        return ts_level_get(stage->level, step->x, step->timeout);
    if (is(step, "put"))
        return ts_store_put(stage->store, &stage->tokens[(int)step->x],
                            step->timeout);
    ck_assert_str_eq(step->verb, "get");

    void *item = NULL;
    const ts_wake why = ts_store_get(stage->store, &item, step->timeout);
    if (item)
        step->result = (int)((char *)item - stage->tokens);
    return why;
}

static ts_wake block(ts_sim *sim, struct stage *stage, struct step *step)
{
    if (is(step, "hold") || is(step, "idle"))
        return ts_hold(sim, step->x);
    if (is(step, "until"))
        return ts_hold_until(sim, step->x);
    if (is(step, "join"))
        return ts_join(sim, stage->processes[(int)step->x], step->timeout);
    if (is(step, "wait"))
        return ts_event_wait(stage->events[(int)step->x], step->timeout);
    if (!is(step, "any"))
        return share(stage, step);

    size_t first = 9;
    const ts_wake why =
        ts_event_wait_any(sim, stage->events, 2, &first, step->timeout);
    step->result = (int)first;
    return why;
}

static void play_part(ts_sim *sim, void *arg)
{
    const struct actor *actor = arg;
    const int name = (int)strcspn(actor->script, " ");

    for (const char *next = actor->script + name; *next;) {
        struct step step = {.timeout = INFINITY, .result = -1};
        const size_t length = strcspn(++next, "=/ ");
        char *end = NULL;

        memcpy(step.verb, next, length);
        next += length;
        if (*next == '=')
            step.x = strtod(next + 1, &end), next = end;
        if (*next == '/')
            step.timeout = strtod(next + 1, &end), next = end;
        if (act(sim, actor->stage, &step))
            continue;

        const ts_wake why = block(sim, actor->stage, &step);
        if (why == TS_INTERRUPTED)
            step.result = (int)((char *)ts_cause(sim) - actor->stage->tokens);
        if (is(&step, "idle")) /* a hold that the diary leaves out */
            continue;

        char entry[64];
        snprintf(entry, sizeof entry,
                 step.result < 0 ? "%.*s.%s.%s" : "%.*s.%s.%s%d", name,
                 actor->script, step.verb, wake_name(why), step.result);
        note(&actor->stage->diary, sim, entry);
    }
}

void perform(const struct play *play)
{
    ts_sim *sim = ts_new(0);
    struct stage stage = {
        .events = {ts_event_new(sim), ts_event_new(sim)},
        .resource = ts_resource_new(sim, play->units),
        .store = ts_store_new(sim, play->units),
        .level = ts_level_new(sim, (double)play->units, 0),
    };
    struct actor actors[MOST_ACTORS];

    for (int i = 0; i < MOST_ACTORS && play->scripts[i]; i++) {
        actors[i] = (struct actor){&stage, play->scripts[i]};
        if (play->scripts[i][0] == '@')
            ts_at(sim, 0, play_part, &actors[i]);
        else
            stage.processes[i] = ts_spawn(sim, 0, 0, play_part, &actors[i]);
    }

    const ts_status status = ts_run(sim, INFINITY);
    ck_assert_str_eq(stage.diary.text, play->diary);
    ck_assert_int_eq(status, play->status);
    if (play->error) {
        ck_assert_msg(strstr(ts_error(sim), play->error), "%s", ts_error(sim));
        ck_assert_int_eq(ts_run(sim, INFINITY), TS_FAILED);
    } else {
        ck_assert_ptr_null(ts_error(sim));
    }
    ts_free(sim);
}
