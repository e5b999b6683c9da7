/* Rows that a trip file itself says were no demand. */
#include "config.h"

#include "input/trip_reader.h"

/* Parts of a status, in its letters alone. A rider let down is still demand. */
#define CALLED_OFF "cancel cxl canx noshow void"
#define LET_DOWN                                                               \
    "denied denial unserved unmet lost nodriver nocar nocab notaxi novehicle " \
    "nocapacity nosupply drivernotfound driverunavail vehicleunavail "         \
    "drivernoshow taxinoshow vehiclenoshow noshowdriver noshowbydriver "       \
    "notcancel"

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
}

static enum status parse_status(struct cell cell)
{
    if (mentions(cell, LET_DOWN))
        return UNMET;
    return mentions(cell, CALLED_OFF) || cell_is(cell, "ns") ? NO_DEMAND
                                                             : OTHER_STATUS;
}

static enum status read_status(struct trip_reader *reader)
{
    const struct cell cell = reader->table.cells[ROLE_STATUS];
    const uint64_t key = hash_bytes(0, cell.text, cell.length);
    const uint32_t index = keymap_find(&reader->status_index, key);

    reader->table.tallies[ROLE_STATUS].read += cell.length > 0;
    if (index != NO_INDEX)
        return reader->statuses[index];

    const enum status status = parse_status(cell);
    if (reader->status_index.count < MOST_STATUSES)
        reader->statuses[keymap_add(&reader->status_index, key)] = status;
    return status;
}

bool status_is_void(struct trip_reader *reader)
{
    const enum status status = read_status(reader);
    const bool is_cancelled = table_count(&reader->table, ROLE_CANCELLED) > 0;
    const bool is_no_show = table_count(&reader->table, ROLE_NO_SHOW) > 0;

    return status == NO_DEMAND ||
           (status != UNMET && (is_cancelled || is_no_show));
}
