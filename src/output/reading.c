#include "config.h"

#include "output/reading.h"

#include "base/words.h"
#include "output/column_notes.h"

#include <inttypes.h>
#include <stdlib.h>

static void note_flaws(struct record *notes, struct record *facts,
                       const struct demand *demand)
{
    static const char *const keys[FLAW_COUNT] = {
        "repaired_unknown_place",    "skipped_no_time",
        "skipped_ride_not_positive", "skipped_ride_too_long",
        "skipped_no_place_or_ride",  "skipped_stray_date",
        "skipped_unknown_place",     "skipped_voided",
        "skipped_reversal",          "skipped_repeat"};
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
        if (flaw == VOIDED && demand->publisher != NEW_YORK_TLC)
            record_clause(notes, "Set aside",
                          "--column status=none keeps them");
    }
}

/* A wall clock's times are as the file has them, and need no word. */
static void note_clock(struct record *notes, struct record *facts,
                       const struct demand *demand)
{
    const bool in_utc = demand->zoned && !demand->offset_changes &&
                        demand->utc_offset == 0 && !demand->timezone;
    const int minutes = abs(demand->utc_offset) / MINUTE;

    record_text(facts, "timezone", in_utc ? "UTC" : demand->timezone);
    if (in_utc)
        record_clause(notes, "Read",
                      "times are in UTC (--timezone gives the local clock)");
    else if (demand->timezone && (demand->zoned || demand->timezone_is_given))
        record_clause(notes, "Read", "times are those of %s", demand->timezone);
    else if (demand->zoned && !demand->offset_changes)
        record_clause(notes, "Read", "times are in UTC%c%02d:%02d",
                      demand->utc_offset < 0 ? '-' : '+', minutes / 60,
                      minutes % 60);
}

const char *warning_in(const struct record *facts)
{
    const char *warning = record_find(facts, "warning");

    return warning && *warning ? warning : NULL;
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
    if (demand->left_city > 0)
        record_clause(notes, "Read", "%s leave%s the city",
                      say_count((double)demand->left_city).text,
                      demand->left_city == 1 ? "s" : "");
    if (demand->assumes_notice)
        record_clause(
            notes, "Read",
            "bookings with no time of call are taken as known a day before "
            "(--column request_time=NAME gives it)");
    record_number(facts, "rows", (double)demand->rows);
    record_number(facts, "rows_repaired", repaired);
    record_number(facts, "rows_skipped",
                  (double)demand->flawed_count - repaired);
    record_number(facts, "rows_leaving_city", (double)demand->left_city);
    record_text(facts, "warning", NULL);
    if (demand->lacks_afternoons)
        record_clause(
            facts, "warning",
            "every hour is from 1 to 12, so the times may have lost their AM "
            "and PM, which would make these figures wrong");
    if (demand->odd_speed > 0)
        record_clause(facts, "warning",
                      "the usual recorded ride goes at %s, so a unit may be "
                      "misread (see --unit)",
                      say_speed(demand->odd_speed).text);
    note_clock(notes, facts, demand);
    note_columns(notes, facts, demand);
    note_flaws(notes, facts, demand);
}
