/* Plain callbacks: scheduled in any order, run in order of time. */
#include <stdio.h>
#include <taxisim.h>

static void show_clock(ts_sim *sim, void *arg)
{
    (void)arg;
    printf("Current time: %g\n", ts_now(sim));
}

static void announce(ts_sim *sim, void *arg)
{
    (void)arg;
    printf("Event at time %g\n", ts_now(sim));
}

static void show_and_announce(ts_sim *sim, void *arg)
{
    show_clock(sim, arg);
    announce(sim, arg);
}

int main(void)
{
    ts_sim *sim = ts_new(0);

    ts_at(sim, 5, show_and_announce, NULL);
    ts_at(sim, 15, show_and_announce, NULL);

    /* An event does the same with several actions, and can be cancelled. */
    ts_event *event = ts_event_new(sim);
    ts_event_on(event, show_clock, NULL);
    ts_event_on(event, announce, NULL);
    ts_event_schedule(event, 10);

    const ts_status status = ts_run(sim, INFINITY);
    ts_free(sim);
    return status != TS_FINISHED;
}
