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
    ts_want wants[6];
    size_t want_count;
    double threshold; /* of its condition */
};

struct step {
    char verb[16];
    double x, timeout;
    int result; /* an item, a cause or an index, if there is one */
};

void note(struct diary *diary, const ts_sim *sim, const char *word)
{
    const size_t used = strlen(diary->text);

    snprintf(diary->text + used, sizeof diary->text - used, "%s%g:%s",
             used ? " " : "", ts_now(sim), word);
}

const char *wake_name(ts_wake why)
{
    static const char *const names[] = {"ok", "timeout", "interrupted",
                                        "preempted", "misused"};

    return names[why];
}

static bool is(const struct step *step, const char *verb)
{
    return strcmp(step->verb, verb) == 0;
}

/* False if the step is not one of those that never block. */
static bool act(ts_sim *sim, struct stage *stage, const struct step *step)
{
    if (is(step, "release") && step->x > 0)
        ts_resource_release_units(stage->resource, (size_t)step->x);
    else if (is(step, "release"))
        ts_resource_release(stage->resource);
    else if (is(step, "kill"))
        ts_kill(stage->processes[(int)step->x]);
    else if (is(step, "latch"))
        ts_event_latch(stage->events[(int)step->x], step->timeout, NULL);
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

static bool is_same(const void *item, void *wanted)
{
    return item == wanted;
}

static bool is_above(const ts_sim *sim, void *arg)
{
    const struct actor *actor = arg;

    (void)sim;
    return ts_level_amount(actor->stage->level) > actor->threshold;
}

static ts_want want_of(struct actor *actor, const struct step *step)
{
    struct stage *stage = actor->stage;
    const int x = (int)step->x;

    if (is(step, "+event"))
        return (ts_want){.event = stage->events[x]};
    if (is(step, "+end"))
        return (ts_want){.process = stage->processes[x]};
    if (is(step, "+units") || is(step, "+seize"))
        return (ts_want){.resource = stage->resource,
                         .units = x,
                         .preempt = is(step, "+seize")};
    if (is(step, "+put"))
        return (ts_want){
            .store = stage->store, .put = true, .item = &stage->tokens[x]};
    if (is(step, "+get"))
        return (ts_want){.store = stage->store,
                         .filter = x ? is_same : NULL,
                         .arg = &stage->tokens[x]};
    if (is(step, "+draw"))
        return (ts_want){.level = stage->level, .amount = x};
    if (is(step, "+nothing"))
        return (ts_want){0};
    actor->threshold = x;
    return (ts_want){.event = is(step, "+signalled") ? stage->events[0] : NULL,
                     .test = is_above,
                     .arg = actor};
}

/* False if the step has nothing to do with wants. */
static bool pursue(ts_sim *sim, struct actor *actor, const struct step *step)
{
    if (step->verb[0] == '+') {
        ts_want *want = &actor->wants[actor->want_count++];

        *want = want_of(actor, step);
        want->priority = isinf(step->timeout) ? 0 : step->timeout;
        return true;
    }
    if (!is(step, "first") && !is(step, "all"))
        return false;

    const ts_wake why = (is(step, "all") ? ts_wait_all : ts_wait_any)(
        sim, actor->wants, actor->want_count, step->timeout);
    char entry[64];
    int length = snprintf(entry, sizeof entry, "%.*s.%s.%s",
                          (int)strcspn(actor->script, " "), actor->script,
                          step->verb, wake_name(why));
    for (size_t i = 0; i < actor->want_count; i++) {
        const ts_want *want = &actor->wants[i];

        length += sprintf(entry + length, "%td",
                          want->met && want->store
                              ? (char *)want->item - actor->stage->tokens
                              : want->met);
    }
    actor->want_count = 0;
    note(&actor->stage->diary, sim, entry);
    return true;
}

/* Reads the step after the space at `*next`, and moves past it. */
static struct step read_step(const char **next)
{
    struct step step = {.timeout = INFINITY, .result = -1};
    const char *verb = *next + 1;
    const size_t length = strcspn(verb, "=/ ");
    char *end = NULL;

    memcpy(step.verb, verb, length);
    *next = verb + length;
    if (**next == '=') {
        step.x = strtod(*next + 1, &end);
        *next = end;
    }
    if (**next == '/') {
        step.timeout = strtod(*next + 1, &end);
        *next = end;
    }
    return step;
}

static void play_part(ts_sim *sim, void *arg)
{
    struct actor *actor = arg;
    const int name = (int)strcspn(actor->script, " ");

    for (const char *next = actor->script + name; *next;) {
        struct step step = read_step(&next);

        if (act(sim, actor->stage, &step) || pursue(sim, actor, &step))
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
        actors[i] = (struct actor){.stage = &stage, .script = play->scripts[i]};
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
