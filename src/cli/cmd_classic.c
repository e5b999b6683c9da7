#include "config.h"

#include "cli/commands.h"

#include "base/memory.h"
#include "base/order.h"
#include "cli/complain.h"
#include "cli/convert.h"
#include "cli/outfile.h"
#include "output/report/report.h"
#include "output/trace.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>

/* These keep every time below 2^53, where a double is exact. */
#define MOST_CLASSIC_TAXIS 1e9
#define LONGEST_INTERVAL 1e6

struct listeners {
    FILE *out;
    enum trace_format format;
    struct excerpt *excerpt; /* or null */
};

static bool hear(void *context, struct classic_event event)
{
    const struct listeners *listeners = context;

    trace_event(listeners->out, listeners->format, event);
    if (listeners->excerpt)
        excerpt_add(listeners->excerpt, event);
    return !ferror(listeners->out);
}

static double value_or(const struct arguments *arguments, enum option_id id,
                       struct domain domain, double otherwise)
{
    return arguments->values[id] ? option_value(arguments, id, domain)
                                 : otherwise;
}

static struct classic_settings settings_from(const struct arguments *arguments)
{
    const struct domain scale = {NUMBER, ABOVE_ZERO, LONGEST_INTERVAL};
    const bool uniform = option_choice(arguments, OPT_MODEL);
    const char *seed = arguments->values[OPT_CLASSIC_SEED];

    if (seed && !is_python_integer(seed))
        die_of_usage(arguments, "--seed takes a whole number, not '%s'", seed);
    return (struct classic_settings){
        .model = uniform ? MODEL_UNIFORM : MODEL_EXPONENTIAL,
        .seed = seed,
        .end_time = value_or(arguments, OPT_END_TIME,
                             (struct domain){WHOLE, -INFINITY, INFINITY},
                             uniform ? INFINITY : 80),
        .taxis = (int32_t)larger(
            option_value(arguments, OPT_CLASSIC_TAXIS,
                         (struct domain){WHOLE, -INFINITY, MOST_CLASSIC_TAXIS}),
            0),
        .departure_interval = (int64_t)option_value(
            arguments, OPT_DEPARTURE_INTERVAL,
            (struct domain){WHOLE, -LONGEST_INTERVAL, LONGEST_INTERVAL}),
        .max_trips = (int64_t)value_or(arguments, OPT_MAX_TRIPS,
                                       (struct domain){WHOLE, 1, 1e15}, 0),
        .search = value_or(arguments, OPT_MEAN_SEARCH, scale, 0),
        .trip = value_or(arguments, OPT_MEAN_TRIP, scale, 0),
    };
}

static struct words fresh_seed(void)
{
    uint64_t seed = 0;

    if (getentropy(&seed, sizeof seed) != 0)
        die(&(struct failure){
            "the system gives no entropy; choose a seed with -s"});
    return say("%" PRIu64, seed);
}

static int perform(const struct arguments *arguments)
{
    struct classic_settings settings = settings_from(arguments);
    struct words entropy;
    struct listeners listeners = {
        .format = (enum trace_format)option_choice(arguments, OPT_TRACE_FORMAT),
    };
    struct classic_ending ending;
    struct failure failure = {0};
    struct outputs outputs;

    if (!settings.seed) {
        entropy = fresh_seed();
        settings.seed = entropy.text;
    }
    open_outputs(&outputs, arguments);
    listeners.out = outputs.files[MAIN_OUTPUT];
    if (outputs.files[REPORT_OUTPUT])
        listeners.excerpt = allocate(1, sizeof *listeners.excerpt);

    trace_begin(listeners.out, listeners.format);
    if (!classic_run(&settings, hear, &listeners, &ending, &failure))
        die(&failure);
    trace_end(listeners.out, listeners.format, ending);
    if (listeners.excerpt)
        put_classic_report(outputs.files[REPORT_OUTPUT], listeners.excerpt,
                           &settings, ending, arguments->line);
    commit_outputs(&outputs);
    free(listeners.excerpt);
    return EXIT_SUCCESS;
}

const struct command classic_command = {
    .id = CLASSIC,
    .name = "",
    .summary = "print the event trace of a small classic model",
    .example = "taxisim -s 24 -e 160",
    .perform = perform,
};
