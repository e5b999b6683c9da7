// Processes that block while they handle exceptions, and while those unwind.
#include <cstdio>
#include <cstring>
#include <exception>
#include <stdexcept>
#include <taxisim.h>

namespace
{

struct Part {
    const char *name;
    double delay;
};

struct SlowToLeave {
    ts_sim *sim;
    ~SlowToLeave()
    {
        ts_hold(sim, 1);
    }
};

void handle(ts_sim *sim, void *arg)
{
    const auto *part = static_cast<const Part *>(arg);

    try {
        try {
            [[maybe_unused]] const SlowToLeave local{sim};
            throw std::runtime_error(part->name);
        } catch (...) {
            ts_hold(sim, part->delay);
            throw;
        }
    } catch (const std::exception &error) {
        std::printf("%s:%s ", part->name, error.what());
    }
}

void look(ts_sim * /*sim*/, void * /*arg*/)
{
    const bool busy =
        std::uncaught_exceptions() > 0 || std::current_exception();

    std::printf(busy ? "busy " : "clear ");
}

void escape(ts_sim * /*sim*/, void * /*arg*/)
{
    throw std::runtime_error("escaped");
}

} // namespace

int main(int argc, char *argv[])
{
    ts_sim *sim = ts_new(0);
    Part first{"a", 2};
    Part second{"b", 3};

    ts_spawn(sim, 0, 0, handle, &first);
    ts_spawn(sim, 0, 0, handle, &second);
    ts_spawn(sim, 0.5, 0, look, nullptr);
    ts_at(sim, 2, look, nullptr);
    if (std::strcmp(argv[argc - 1], "process") == 0)
        ts_spawn(sim, 9, 0, escape, nullptr);
    if (std::strcmp(argv[argc - 1], "callback") == 0)
        ts_at(sim, 9, escape, nullptr);
    try {
        ts_run(sim, INFINITY);
        ts_free(sim);
    } catch (const std::exception &error) {
        std::printf("main:%s", error.what());
    }
}
