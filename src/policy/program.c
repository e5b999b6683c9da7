/* Leaves dispatch to the user's own program. taxisim(7) gives the protocol. */
#include "config.h"

#include "policy/rules.h"

#include "base/memory.h"
#include "policy/candidates.h"
#include "policy/program_link.h"
#include "policy/program_reply.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { PROTOCOL_VERSION = 1, QUOTED_BYTES = 60 };

/* A rider is known to the program by its `number`, since ids are used again. */
struct program {
    struct fleet *fleet;
    struct link link;
    struct rows news; /* held back until the next decision */
    uint64_t lines;   /* that it has written */

    uint32_t *ids; /* by number; NO_INDEX once assigned or gone */
    size_t capacity;
    uint32_t riders, oldest;

    /* What the decision is about is not yet in the fleet's indexes. */
    uint32_t new_taxi, new_rider;
    double last_news, wake_at;
    struct match matches[LONGEST_SHORTLIST + 1];
};

static void add_place(struct program *program, const struct spot *spot)
{
    const char *zone = fleet_zone_name(program->fleet, spot);
    struct rows *news = &program->news;

    rows_add(news, ",%.0f,%.0f,", spot->point.x, spot->point.y);
    if (!strpbrk(zone, ",\"\r\n")) {
        rows_add(news, "%s", zone);
        return;
    }
    rows_add(news, "\"");
    for (; *zone; zone++) {
        if (*zone == '"')
            rows_add(news, "\"");
        rows_add(news, "%c", *zone);
    }
    rows_add(news, "\"");
}

static void add_ends_and_load(struct program *program, const struct spot *from,
                              const struct spot *to, struct load load)
{
    add_place(program, from);
    add_place(program, to);
    rows_add(&program->news, ",%d,%d\n", load.passengers, load.wheelchairs);
}

/* Riders give up oldest first. */
static void add_riders_gone(struct program *program)
{
    for (; program->oldest < program->riders; program->oldest++) {
        const uint32_t id = program->ids[program->oldest];

        if (id == NO_INDEX)
            continue;

        const struct rider *rider = &fleet_riders(program->fleet)[id];
        if (rider->number == program->oldest &&
            (rider->state == RIDER_CALLING || rider->state == RIDER_WAITING))
            return;
        program->ids[program->oldest] = NO_INDEX;
        rows_add(&program->news, "gone,%" PRIu32 "\n", program->oldest + 1);
    }
}

/* Null if the taxi is on its way. */
static const char *assign(struct program *program, const struct reply *reply)
{
    static const char *const reasons[] = {
        [ACCEPTED] = NULL,
        [TAXI_NOT_AVAILABLE] = "the taxi has a rider, or is off duty",
        [RIDER_NOT_WAITING] = "the rider has a taxi already, or is gone",
        [STOPS_OUT_OF_ORDER] = "the stops are out of order",
        [NO_SEAT] = "the taxi has no room for the party or its wheelchair",
        [NO_ROUTE_TO_STOP] = "the taxi has no route to the rider",
        [TOO_LATE] = "the taxi would come after the rider's deadline",
        [PROMISE_BROKEN] = "the taxi would break a promise",
        [BOOKING_AT_RISK] = "the taxi would be late for a booking",
        [MUST_CHARGE] = "the taxi must charge first",
        [OUT_OF_RANGE] =
            ("the taxi has too little charge for the ride and then "
             "the drive to a charger"),
    };
    const uint32_t id = program->ids[reply->rider - 1];
    const enum refusal refusal =
        id == NO_INDEX ? RIDER_NOT_WAITING
                       : try_to_send(program->fleet, reply->taxi - 1, id);

    program->ids[reply->rider - 1] = NO_INDEX;
    return reasons[refusal];
}

static const char *set_wake(struct program *program, double time)
{
    const double now = fleet_now(program->fleet);
    const bool is_awoken =
        program->new_taxi == NO_INDEX && program->new_rider == NO_INDEX;

    if (time < now || (time == now && is_awoken))
        return "that time has passed";
    if (time != program->wake_at)
        fleet_set_alarm(program->fleet, &program_rule, time);
    program->wake_at = time;
    return NULL;
}

/* Gives the shortlist's new length. */
static size_t add_newcomer(struct match matches[], size_t count,
                           struct match newcomer)
{
    size_t at = count;

    for (size_t i = 0; i < count; i++)
        if (matches[i].id == newcomer.id)
            return count;
    if (isinf(newcomer.drive))
        return count;
    for (; at > 0 && (matches[at - 1].drive > newcomer.drive ||
                      (matches[at - 1].drive == newcomer.drive &&
                       matches[at - 1].key > newcomer.key));
         at--)
        matches[at] = matches[at - 1];
    matches[at] = newcomer;
    return count + 1;
}

static size_t list_taxis(struct program *program, uint32_t rider, size_t most)
{
    struct fleet *fleet = program->fleet;
    struct match *matches = program->matches;
    const uint32_t taxi = program->new_taxi;

    if (rider == NO_INDEX)
        return 0;

    const size_t found = best_taxis(fleet, rider, NEAREST_FIRST, matches, most);
    if (taxi == NO_INDEX)
        return found;

    /* Other taxis' shifts may be ending at this very instant. */
    size_t count = 0;
    for (size_t i = 0; i < found; i++)
        if (takes_riders(fleet, matches[i].id))
            matches[count++] = matches[i];
    return add_newcomer(
        matches, count,
        (struct match){taxi, taxi, pickup_drive(fleet, taxi, rider)});
}

static size_t list_riders(struct program *program, uint32_t taxi, size_t most)
{
    struct fleet *fleet = program->fleet;
    const uint32_t number = program->new_rider;

    if (!takes_riders(fleet, taxi))
        return 0;

    const size_t count =
        best_riders(fleet, taxi, NEAREST_FIRST, program->matches, most);
    if (number == NO_INDEX || program->ids[number] == NO_INDEX)
        return count;

    const uint32_t id = program->ids[number];
    return add_newcomer(
        program->matches, count,
        (struct match){id, number, pickup_drive(fleet, taxi, id)});
}

/* A match's key is a taxi's index or a rider's number. */
static void answer_with_list(struct program *program, const char *word,
                             size_t count, size_t most)
{
    struct rows *out = &program->link.out;

    rows_add(out, "%s", word);
    for (size_t i = 0; i < count && i < most; i++)
        rows_add(out, ",%" PRIu32 ",%.17g", program->matches[i].key + 1,
                 program->matches[i].drive);
    rows_add(out, "\n");
}

/* Null, or why it cannot be done. */
static const char *obey(struct program *program, const struct reply *reply)
{
    if (reply->taxi > taxi_count(program->fleet))
        return "there is no such taxi";
    if (reply->rider > program->riders)
        return "no such rider has called";

    const uint32_t taxi = reply->taxi - 1;
    const uint32_t rider =
        reply->rider ? program->ids[reply->rider - 1] : NO_INDEX;
    const size_t most = reply->count;

    switch (reply->kind) {
    case REPLY_ASSIGN:
        return assign(program, reply);
    case REPLY_WAKE:
        return set_wake(program, reply->time);
    case REPLY_TAXIS:
        answer_with_list(program, "taxis", list_taxis(program, rider, most),
                         most);
        break;
    case REPLY_RIDERS:
        answer_with_list(program, "riders", list_riders(program, taxi, most),
                         most);
        break;
    case REPLY_DRIVE:
        rows_add(&program->link.out, "drive,%.17g\n",
                 rider == NO_INDEX ? INFINITY
                                   : pickup_drive(program->fleet, taxi, rider));
        break;
    case REPLY_DONE:
        break;
    }
    return NULL;
}

static bool hear_out(struct program *program)
{
    struct link *link = &program->link;
    struct reply reply;

    do {
        size_t length = 0;
        const char *line = link_read(link, &length);

        if (!line)
            return false;
        program->lines++;

        const char *complaint = parse_reply(&reply, line, length);
        if (!complaint)
            complaint = obey(program, &reply);
        if (complaint)
            return FAIL(&link->failure,
                        "line %" PRIu64 " of its output, '%.*s%s': %s",
                        program->lines,
                        length < QUOTED_BYTES ? (int)length : QUOTED_BYTES,
                        line, length > QUOTED_BYTES ? "..." : "", complaint);
    } while (reply.kind != REPLY_DONE);
    return true;
}

/* `moment` says how far the run had got. */
static void fail_run(const struct program *program, const char *moment)
{
    char *message =
        format_text("dispatch program %s%s: %s", program->link.program->path,
                    moment, program->link.failure.message);

    fleet_fail(program->fleet, message);
    free(message);
}

/* About a free taxi, a new rider's number, or neither. */
static void decide(struct program *program, uint32_t taxi, uint32_t rider)
{
    struct link *link = &program->link;
    const double now = fleet_now(program->fleet);

    if (has_failed(&link->failure))
        return;
    program->new_taxi = taxi;
    program->new_rider = rider;
    add_riders_gone(program);
    rows_add(&program->news, "decide,%.17g,", now);
    if (rider != NO_INDEX)
        rows_add(&program->news, "rider,%" PRIu32 "\n", rider + 1);
    else if (taxi != NO_INDEX)
        rows_add(&program->news, "taxi,%" PRIu32 "\n", taxi + 1);
    else
        rows_add(&program->news, "wake,\n");
    rows_add(&link->out, "%s", program->news.bytes);
    program->news.length = 0;
    link_start_clock(link);
    if (!hear_out(program))
        fail_run(program, say(", at time %.10g with %s", now,
                              say_many(taxi_count(program->fleet), "taxi").text)
                              .text);
}

static void on_request(struct fleet *fleet, void *state, uint32_t rider)
{
    struct program *program = state;
    const struct request *request = &fleet_riders(fleet)[rider].request;
    const uint32_t number = program->riders++;

    assert(fleet_riders(fleet)[rider].number == number);
    RESERVE(program->ids, program->capacity, program->riders);
    program->ids[number] = rider;
    rows_add(&program->news, "rider,%" PRIu32 ",%.17g,%.17g", number + 1,
             request->time, request->deadline);
    add_ends_and_load(program, &request->origin, &request->dest, request->load);
    program->last_news = fleet_now(fleet);
    decide(program, NO_INDEX, number);
}

static void on_free_taxi(struct fleet *fleet, void *state,
                         const struct taxi *taxi)
{
    struct program *program = state;

    program->last_news = fleet_now(fleet);
    if (waiting_count(fleet) > 0)
        decide(program, taxi->index, NO_INDEX);
}

/* A program that always asks to be woken must not keep the run from ending. */
static void on_alarm(struct fleet *fleet, void *state)
{
    struct program *program = state;

    if (fleet_now(fleet) != program->wake_at)
        return;
    program->wake_at = NAN;
    if (waiting_count(fleet) > 0 &&
        fleet_now(fleet) <= program->last_news + DAY)
        decide(program, NO_INDEX, NO_INDEX);
}

static void on_change(struct fleet *fleet, void *state, const struct taxi *taxi,
                      enum taxi_state before)
{
    struct program *program = state;

    (void)before;
    rows_add(&program->news, "taxi,%" PRIu32 ",%.17g,%s", taxi->index + 1,
             fleet_now(fleet), state_kinds[taxi->state].name);
    add_ends_and_load(program, &taxi->spot,
                      has_stops(taxi) ? &taxi->leg.to : &taxi->spot,
                      taxi->room);
}

static void *begin(struct fleet *fleet)
{
    struct program *program = allocate(1, sizeof *program);

    program->fleet = fleet;
    program->wake_at = NAN;
    rows_add(&program->news, "start,%d,%" PRIu32 ",%" PRIu64 "\n",
             PROTOCOL_VERSION, taxi_count(program->fleet),
             fleet_settings(fleet)->seed);
    if (!link_open(&program->link, fleet_program(fleet)))
        fail_run(program, "");
    return program;
}

static void end(void *state)
{
    struct program *program = state;

    if (!link_close(&program->link))
        fail_run(program, ", at the end of a run");
    free(program->news.bytes);
    free(program->ids);
    free(program);
}

const struct rule program_rule = {
    .setting = SETTING_DISPATCH,
    .name = "program",
    .assumption = "dispatch by a program",
    .begin = begin,
    .end = end,
    .on_request = on_request,
    .on_free_taxi = on_free_taxi,
    .on_change = on_change,
    .on_alarm = on_alarm,
};
