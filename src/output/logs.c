#include "config.h"

#include "output/logs.h"

#include "base/memory.h"
#include "output/digits.h"
#include "output/escape.h"
#include "output/words.h"

#include <inttypes.h>
#include <stdlib.h>

enum { LINE_SIZE = 20 * LONGEST_DIGITS };

/* Writes a request's id. Text goes straight out, after the line so far. */
static char *write_id(FILE *out, char *line, char *end,
                      const struct demand *demand, uint32_t row)
{
    const char *id = demand_id(demand, row);

    if (!id)
        return write_digits(end, row + 1, 1);
    fwrite(line, 1, (size_t)(end - line), out);
    put_csv(out, id);
    return line;
}

static char *write_repaired(char *end, const struct demand *demand,
                            const struct trip *trip)
{
    return stpcpy(end,
                  trip && demand_repaired(demand, trip->row) ? ",1" : ",0");
}

/* After a comma. A zone's name goes straight out, as an id does. */
static char *write_place(FILE *out, char *line, char *end,
                         const struct demand *demand, const struct spot *spot)
{
    if (demand->place_kind == LAT_LON) {
        const struct point degrees =
            unproject(&demand->projection, spot->point);

        end = write_fixed(comma(end), degrees.y, 6);
        return write_fixed(comma(end), degrees.x, 6);
    }
    if (demand->place_kind == METRES) {
        end = write_fixed(comma(end), spot->point.x, 3);
        return write_fixed(comma(end), spot->point.y, 3);
    }
    fwrite(line, 1, (size_t)(comma(end) - line), out);
    put_csv(out, demand->zones.items[spot->zone].name);
    return line;
}

static void put_rider(const struct rider_log *log,
                      const struct outcome *outcome)
{
    const struct request *request = &outcome->request;
    char line[LINE_SIZE];
    char *end = write_id(log->out, line, line, log->demand, outcome->trip->row);

    end = stpcpy(end, outcome->taxi ? ",served," : ",lost,");
    if (outcome->taxi)
        end = write_digits(end, outcome->taxi, 1);
    end = write_seconds(comma(end), outcome->wait);
    end = write_seconds(comma(end), outcome->ride);
    end =
        write_moment(comma(end), log->demand, request->time - request->notice);
    end = write_digits(comma(end), request->copy, 1);
    end = write_digits(comma(end), request->load.passengers, 1);
    end = write_seconds(comma(end), outcome->direct);
    end = write_place(log->out, line, end, log->demand, &request->origin);
    end = write_place(log->out, line, end, log->demand, &request->dest);
    end = write_fixed(comma(end), outcome->fare, 2);
    end = comma(write_repaired(end, log->demand, outcome->trip));
    if (request->notice > 0)
        end = write_moment(end, log->demand, request->time);
    end = write_digits(comma(end), request->load.wheelchairs, 1);
    put_line(log->out, line, write_digits(comma(end), outcome->has_shared, 1));
}

static void widen_ring(struct rider_log *log)
{
    const size_t size = log->size ? 2 * log->size : 1024;
    struct outcome *ring = allocate(size, sizeof *ring);

    for (size_t i = log->next; i < log->next + log->size; i++)
        ring[i & (size - 1)] = log->ring[i & (log->size - 1)];
    free(log->ring);
    log->ring = ring;
    log->size = size;
}

static void log_rider(void *context, const struct outcome *outcome)
{
    struct rider_log *log = context;

    while (outcome->request.number >= log->next + log->size)
        widen_ring(log);
    log->ring[outcome->request.number & (log->size - 1)] = *outcome;
    for (;; log->next++) {
        struct outcome *first = &log->ring[log->next & (log->size - 1)];

        if (!first->trip)
            return;
        put_rider(log, first);
        first->trip = NULL;
    }
}

struct observer rider_log_begin(struct rider_log *log, FILE *out,
                                const struct demand *demand)
{
    static const char *const places[] = {
        [LAT_LON] = "origin_lat,origin_lon,dest_lat,dest_lon",
        [METRES] = "origin_x,origin_y,dest_x,dest_y",
        [ZONE_IDS] = "origin_zone,dest_zone"};

    *log = (struct rider_log){.out = out, .demand = demand};
    fprintf(out,
            "id,status,taxi,wait_s,ride_s,request_time,copy,passengers,"
            "direct_s,%s,fare,repaired,earliest_pickup,wheelchair,shared\n",
            places[demand->place_kind]);
    return (struct observer){.outcome = log_rider, .context = log};
}

void rider_log_free(struct rider_log *log)
{
    free(log->ring);
}

static void log_event(void *context, const struct state_change *change)
{
    const struct event_log *log = context;
    const struct demand *demand = log->demand;
    char line[LINE_SIZE];
    char *end = write_moment(line, demand, change->time);

    end = write_digits(comma(end), change->taxi, 1);
    end = comma(stpcpy(comma(end), state_kinds[change->state].name));
    if (change->trip)
        end = write_id(log->out, line, end, demand, change->trip->row);
    end = write_place(log->out, line, end, demand, &change->spot);
    end = write_repaired(end, demand, change->trip);
    end = write_digits(comma(end), change->passengers, 1);
    put_line(log->out, line, write_fixed(comma(end), change->charge, 6));
}

struct observer event_log_begin(struct event_log *log, FILE *out,
                                const struct demand *demand)
{
    *log = (struct event_log){out, demand};
    fprintf(out, "time,taxi,state,id,%s,repaired,passengers,charge\n",
            place_columns(demand));
    return (struct observer){.change = log_event, .context = log};
}

void put_flawed_rows(FILE *out, const struct demand *demand)
{
    fputs("file,line,row,action,reason\n", out);
    for (size_t i = 0; i < demand->flawed_count; i++) {
        const struct flawed_row *flawed = &demand->flawed[i];
        const struct row_origin origin = demand_locate(demand, flawed->row);

        put_csv(out, origin.file);
        fprintf(out, ",%" PRIu64 ",%" PRIu32 ",%s,%s\n", origin.line,
                flawed->row + 1,
                flawed->flaw == REPAIRED_PLACE ? "repaired" : "skipped",
                flaw_names[flawed->flaw]);
    }
}

void put_city(FILE *out, const struct city *city)
{
    struct city_walk walk = city_begin(city);

    fputs("id,request_time,duration,origin_x,origin_y,dest_x,dest_y,fare\n",
          out);
    for (struct trip trip; city_next(&walk, &trip) && !ferror(out);) {
        const int32_t millimetres[] = {trip.origin.x, trip.origin.y,
                                       trip.dest.x, trip.dest.y};
        char line[LINE_SIZE];
        char *end = write_digits(line, trip.row + 1, 1);

        end = write_seconds(comma(end), trip.time);
        end = write_fixed(comma(end), trip.ride, 1);
        for (size_t i = 0; i < COUNT_OF(millimetres); i++)
            end = write_integer(comma(end), millimetres[i] / 1000, 1);
        put_line(out, line, write_fixed(comma(end), trip.fare, 2));
    }
}
