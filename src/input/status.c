/* Rows that a trip file itself says were no demand. */
#include "config.h"

#include "input/trip_reader.h"

#include "input/names.h"

/* Phrases of a status, in letters alone. A rider let down is still demand. */
#define CARRIED "complete performed finished"
#define CALLED_OFF                                                             \
    "cancel latecancel cxl canx noshow didnotshow void abort nojob nofare"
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
    return says_any(cell, CALLED_OFF) || cell_is(cell, "ns") ? NO_DEMAND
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

enum status status_read(struct trip_reader *reader)
{
    const enum status status = read_status(reader, ROLE_STATUS);
    const bool is_cancelled = table_count(&reader->table, ROLE_CANCELLED) > 0;
    const bool is_no_show = table_count(&reader->table, ROLE_NO_SHOW) > 0;

    if (status == UNMET || read_status(reader, ROLE_REASON) == UNMET)
        return UNMET;
    return is_cancelled || is_no_show ? NO_DEMAND : status;
}
