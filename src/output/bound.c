#include "config.h"

#include "output/bound.h"

#include "base/memory.h"

char *bound_verdict(const struct bound *bound)
{
    return format_text(
        "With every trip known in advance, %s can serve %s, each alone and "
        "with no wait; no fewer can.",
        say_many(bound->taxis, "taxi").text,
        say_many(bound->requests, "request").text);
}

void describe_bound(struct record *notes, const struct bound *bound)
{
    record_clause(notes, "Fleet", "for scale, the peak is %s at once",
                  say_many(bound->peak, "ride").text);
    if (bound->unroutable > 0)
        record_clause(notes, "Fleet", "left out: %s with no route",
                      say_many(bound->unroutable, "request").text);
    record_clause(notes, "Compare",
                  "size can come out lower, since its riders may wait or be "
                  "lost, or higher, since its taxis cannot foresee them");
}

struct record record_of_bound(const struct findings *findings)
{
    const struct bound *bound = findings->bound;
    struct record record = {0};

    record_number(&record, "taxis", bound->taxis);
    record_number(&record, "requests", bound->requests);
    record_number(&record, "requests_unroutable", bound->unroutable);
    record_number(&record, "peak_rides", bound->peak);
    record_append(&record, &findings->setup->facts);
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++)
        if (setting_kinds[setting].shapes_bound &&
            !isnan(bound->settings.values[setting]))
            record_setting(&record, setting, bound->settings.values[setting]);
    return record;
}
