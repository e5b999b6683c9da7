/* Rows that a trip file itself says were no demand. */
#include "config.h"

#include "input/trip_reader.h"

#include "input/names.h"

/* How words of a status begin. A rider let down is still demand. */
#define CARRIED "complete performed finished done"
#define CALLED_OFF                                                             \
    "cancel latecancel cxl canx noshow didnotshow void abort nojob nofare "    \
    "storn annul anul geannul"
#define LET_DOWN                                                               \
    "denied denial unserved unmet nodriver nocar nocab notaxi novehicle "      \
    "nocapacity nosupply unabletocover drivernotfound driverunavail "          \
    "vehicleunavail drivernoshow taxinoshow vehiclenoshow providernoshow "     \
    "noshowbydriver"

void status_begin(struct trip_reader *reader)
{
    struct table *table = &reader->table;
    const struct columns *columns = &table->columns;

    if (columns->publisher != NEW_YORK_TLC)
        table_drop(table, ROLE_PAYMENT, NULL);
    if (columns->chosen[ROLE_STATUS]) {
        table_drop(table, ROLE_CANCELLED, NULL);
        table_drop(table, ROLE_NO_SHOW, NULL);
    }
    reader->has_status = has_role(columns, ROLE_STATUS) ||
                         has_role(columns, ROLE_CANCELLED) ||
                         has_role(columns, ROLE_NO_SHOW);
    if (!reader->has_status)
        table_drop(table, ROLE_REASON, NULL);
}

static bool starts_with_any(struct cell text, const char *phrases)
{
    const struct column_name letters = reduce_name(text);

    for (struct cell rest = cell_of(phrases); rest.length > 0;) {
        const struct cell phrase = next_part(&rest, ' ');

        if (strncmp(letters.text, phrase.text, phrase.length) == 0)
            return true;
    }
    return false;
}

/* At the start of a word, so that "avoided" is not void. */
static bool says_any(struct cell text, const char *phrases)
{
    for (size_t i = 0; i < text.length; i++)
        if (is_letter(text.text[i]) && starts_word(text, i) &&
            starts_with_any((struct cell){text.text + i, text.length - i},
                            phrases))
            return true;
    return false;
}

static enum status parse_status(struct cell cell)
{
    const struct column_name letters = reduce_name(cell);

    if (says_any(cell, LET_DOWN) ||
        is_one_of(cell_of(letters.text), "lost,noshowdriver"))
        return UNMET;
    if (starts_with_any(cell, CARRIED) || says_any(cell, "notcancel"))
        return OTHER_STATUS;
    return says_any(cell, CALLED_OFF) ||
                   is_one_of(cell, "ns,cx,취소,取消,已取消,キャンセル")
               ? NO_DEMAND
               : OTHER_STATUS;
}

static enum status read_status(struct trip_reader *reader, int role)
{
    const struct cell cell = reader->table.cells[role];
    const uint64_t key = hash_bytes(0, cell.text, cell.length);
    const uint32_t index = keymap_find(&reader->status_index, key);

    reader->table.tallies[role].read += cell.length > 0;
    if (index != NO_INDEX)
        return reader->statuses[index];

    const enum status status = parse_status(cell);
    if (reader->status_index.count < MOST_STATUSES)
        reader->statuses[keymap_add(&reader->status_index, key)] = status;
    return status;
}

/*
 * By a yes, or by the time at which it was. But another driver may have taken
 * the ride, and a system's first or last date stands for none.
 */
static bool is_cancelled(struct table *table)
{
    const double last_date = 200 * 365.0 * DAY; /* from 1970 */
    const struct cell *cells = table->cells;
    const struct moment time =
        parse_moment(cells[ROLE_CANCELLED], &(struct dialect){0});

    if (isnan(time.seconds) || time.kind == PLAIN_SECONDS)
        return table_count(table, ROLE_CANCELLED) > 0;
    table->tallies[ROLE_CANCELLED].read++;
    if (!is_missing(cells[ROLE_DROPOFF_TIME]) ||
        parse_duration(cells[ROLE_DURATION], 1, &(struct dialect){0}) > 0)
        return false;
    return time.seconds > (time.kind == CALENDAR_TIME ? DAY : 0) &&
           time.seconds < last_date;
}

enum status status_read(struct trip_reader *reader)
{
    const enum status status = read_status(reader, ROLE_STATUS);
    const bool is_called_off = is_cancelled(&reader->table);
    const bool is_no_show = table_count(&reader->table, ROLE_NO_SHOW) > 0;

    if (status == UNMET || read_status(reader, ROLE_REASON) == UNMET)
        return UNMET;
    return is_called_off || is_no_show ? NO_DEMAND : status;
}
