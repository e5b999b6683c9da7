// The workloads of engine.c on SystemC, with the same random generator.
#define SC_INCLUDE_DYNAMIC_PROCESSES
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <deque>
#include <string>
#include <systemc>
#include <taxisim.h>

using namespace sc_core;

namespace
{
struct Bench {
    ts_rng rng{};
    char delays = 'e';
    long warm_up = 0, left = 0;
    std::clock_t start = 0, end = 0;

    sc_time delay(double scale = 1)
    {
        const double draw = ts_exponential(&rng, 1);
        double value = draw;

        if (delays == 's')
            value = draw * draw * draw * draw;
        else if (delays == 'c')
            value = floor(draw) + 1;
        return {value * scale, SC_MS};
    }

    void count()
    {
        if (warm_up > 0 && --warm_up == 0) {
            start = std::clock();
        } else if (warm_up == 0 && --left == 0) {
            end = std::clock();
            sc_pause();
        }
    }
};
} // namespace

int sc_main(int argc, char *argv[])
{
    if (argc != 5)
        return 2;

    const std::string model = argv[1];
    const long size = std::strtol(argv[2], nullptr, 10);
    const long events = std::strtol(argv[4], nullptr, 10);
    Bench bench;
    std::deque<void *> queue;
    sc_event arrival;
    sc_spawn_options thread;
    sc_spawn_options method;

    bench.delays = argv[3][0];
    bench.warm_up = 2 * size;
    bench.left = events;
    ts_rng_seed(&bench.rng, 1, 0);
    thread.set_stack_size(64 * 1024);
    method.spawn_method();

    const auto source = [&] {
        for (;;) {
            wait(bench.delay(1 / 0.9));
            queue.push_back(&bench);
            arrival.notify();
        }
    };
    const auto server = [&] {
        for (;;) {
            while (queue.empty())
                wait(arrival);
            queue.pop_front();
            wait(bench.delay());
            bench.count();
        }
    };
    const auto visitor = [&] {
        wait(bench.delay(static_cast<double>(size)));
        bench.count();
    };
    const auto spawner = [&] {
        for (;;) {
            wait(bench.delay());
            sc_spawn(visitor, nullptr, &thread);
        }
    };
    const auto holder = [&] {
        for (;;) {
            wait(bench.delay());
            bench.count();
        }
    };
    const auto callback = [&] {
        next_trigger(bench.delay());
        bench.count();
    };

    if (model == "mm1") {
        sc_spawn(source, nullptr, &thread);
        sc_spawn(server, nullptr, &thread);
    } else if (model == "churn") {
        sc_spawn(spawner, nullptr, &thread);
    } else {
        for (long i = 0; i < size; i++)
            if (model == "hold")
                sc_spawn(holder, nullptr, &thread);
            else
                sc_spawn(callback, nullptr, &method);
    }

    sc_start();
    std::printf("%.1f\n", static_cast<double>(bench.end - bench.start) * 1e9 /
                              CLOCKS_PER_SEC / static_cast<double>(events));
    return 0;
}
