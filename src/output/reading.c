/* Tells how the input was read. */
#include "config.h"

#include "output/reading.h"

#include "output/words.h"

#include <inttypes.h>

static void note_flaws(struct record *notes, struct record *facts,
                       const struct demand *demand)
{
    static const char *const keys[FLAW_COUNT] = {
        "repaired_unknown_place",    "skipped_no_time",
        "skipped_ride_not_positive", "skipped_ride_too_long",
        "skipped_no_place_or_ride",  "skipped_stray_date"};
    const bool one_file = demand->origins[0].file ==
                          demand->origins[demand->origin_count - 1].file;

    for (enum flaw flaw = 0; flaw < FLAW_COUNT; flaw++) {
        const double count = (double)demand->flaw_counts[flaw];
        const struct flawed_row *first = demand->flawed;

        record_number(facts, keys[flaw], count);
        if (count == 0)
            continue;
        while (first->flaw != flaw)
            first++;

        const struct row_origin origin = demand_locate(demand, first->row);
        record_clause(notes, flaw == REPAIRED_PLACE ? "Repaired" : "Set aside",
                      "%s: %s (%s), first at %s%s%" PRIu64, flaw_names[flaw],
                      say_many(count, "row").text,
                      say_percent(count / (double)demand->rows).text,
                      one_file ? "line" : origin.file, one_file ? " " : ":",
                      origin.line);
    }
}

void note_input(struct record *notes, struct record *facts,
                const struct demand *demand, const char *source)
{
    const double repaired = (double)demand->flaw_counts[REPAIRED_PLACE];
    const struct words rows =
        say_many((double)demand->rows, source ? "row" : "trip");

    record_clause(notes, source ? "Read" : "Demand", "%s of %s%s", rows.text,
                  source ? source : "the built-in city",
                  source && demand->flawed_count == 0 ? ", none set aside"
                                                      : "");
    record_number(facts, "rows", (double)demand->rows);
    record_number(facts, "rows_repaired", repaired);
    record_number(facts, "rows_skipped",
                  (double)demand->flawed_count - repaired);
    note_flaws(notes, facts, demand);
}
