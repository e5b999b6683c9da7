/* Machines that break down, and one repairer who has other work too. */
#include <stdio.h>
#include <taxisim.h>

enum { MACHINES = 3, URGENT = 1, ROUTINE = 2 };
static const double repair_time = 7.013, chore_time = 11.17, shift = 480;

struct machine {
    int number;
    double part_time, time_to_failure;
    bool broken;
    ts_process process;
    ts_resource *repairer;
};

static void say(const ts_sim *sim, const struct machine *machine,
                const char *what)
{
    printf("%7.3f machine %d %s\n", ts_now(sim), machine->number, what);
}

static void get_repaired(ts_sim *sim, struct machine *machine)
{
    say(sim, machine, "breaks");
    machine->broken = true;
    ts_resource_preempt(machine->repairer, URGENT, INFINITY);
    ts_hold(sim, repair_time);
    ts_resource_release(machine->repairer);
    machine->broken = false;
    say(sim, machine, "is repaired");
}

static void make_parts(ts_sim *sim, void *arg)
{
    struct machine *machine = arg;

    for (;;) {
        double done = ts_now(sim) + machine->part_time;

        while (ts_hold_until(sim, done) == TS_INTERRUPTED) {
            const double left = done - ts_now(sim);

            get_repaired(sim, machine);
            done = ts_now(sim) + left;
        }
        say(sim, machine, "makes a part");
    }
}

static void wear_out(ts_sim *sim, void *arg)
{
    const struct machine *machine = arg;

    for (;;) {
        ts_hold(sim, machine->time_to_failure);
        if (!machine->broken)
            ts_interrupt(machine->process, NULL);
    }
}

static void do_chores(ts_sim *sim, void *repairer)
{
    double left = chore_time;

    for (;;) {
        ts_resource_request(repairer, ROUTINE, INFINITY);

        const double start = ts_now(sim);
        if (ts_hold(sim, left) == TS_PREEMPTED) {
            left -= ts_now(sim) - start;
            printf("%7.3f repairer is called away\n", ts_now(sim));
            continue;
        }
        printf("%7.3f repairer finishes a chore\n", ts_now(sim));
        left = chore_time;
        ts_resource_release(repairer);
    }
}

int main(void)
{
    ts_sim *sim = ts_new(0);
    ts_resource *repairer = ts_resource_new(sim, 1);
    struct machine machines[MACHINES];

    for (int i = 0; i < MACHINES; i++) {
        machines[i] = (struct machine){
            .number = i,
            .part_time = 9.1 + 2.31 * i,
            .time_to_failure = 31.07 + 6.9 * i,
            .process = ts_spawn(sim, 0, 0, make_parts, &machines[i]),
            .repairer = repairer,
        };
        ts_spawn(sim, 0, 0, wear_out, &machines[i]);
    }
    ts_spawn(sim, 0, 0, do_chores, repairer);

    const ts_status status = ts_run(sim, shift);
    ts_free(sim);
    return status != TS_PAUSED;
}
