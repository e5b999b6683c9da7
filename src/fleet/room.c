#include "config.h"

#include "fleet/room.h"

static bool lists_wheelchairs(const struct roster *roster)
{
    for (size_t i = 0; roster && i < roster->count; i++)
        if (roster->shifts[i].wheelchairs != NOT_GIVEN)
            return true;
    return false;
}

/* Each wheelchair takes a seat too. */
static double places_in(struct load room)
{
    return smaller(room.wheelchairs, room.passengers);
}

static void find_largest(struct rooms *rooms)
{
    rooms->largest = rooms->largest_accessible =
        rooms->roster ? 0 : rooms->seats;
    rooms->most_accessible = (struct load){rooms->largest, !rooms->roster};
    for (uint32_t i = 0; rooms->roster && i < rooms->roster->count; i++) {
        const struct load room = room_in(rooms, i);

        if (room.passengers > rooms->largest)
            rooms->largest = room.passengers;
        if (room.wheelchairs > 0 && room.passengers > rooms->largest_accessible)
            rooms->largest_accessible = room.passengers;
        if (places_in(room) > places_in(rooms->most_accessible))
            rooms->most_accessible = room;
    }
}

struct rooms rooms_of(const struct scenario *scenario,
                      const struct settings *settings)
{
    struct rooms rooms = {
        .roster = roster_for(scenario, settings),
        .seats =
            (uint16_t)smaller(settings->values[SETTING_SEATS], NO_SEAT_LIMIT),
        .accessible = settings->values[SETTING_ACCESSIBLE],
    };

    if (isnan(rooms.accessible))
        rooms.accessible = lists_wheelchairs(rooms.roster) ? 0 : 1;
    find_largest(&rooms);
    return rooms;
}

/* Rounds up, but not for the last digit of a product such as 0.28 * 25. */
double accessible_among(double taxis, double share)
{
    return ceil(taxis * share * (1 - 1e-12));
}

/* Accessible taxis are spread evenly, so that any fleet has its share. */
struct load room_in(const struct rooms *rooms, uint32_t taxi)
{
    const struct shift *given =
        rooms->roster ? &rooms->roster->shifts[taxi] : NULL;
    struct load room = {rooms->seats,
                        accessible_among(taxi + 1, rooms->accessible) >
                            accessible_among(taxi, rooms->accessible)};

    if (given && given->seats != NOT_GIVEN)
        room.passengers = (uint16_t)smaller(given->seats, NO_SEAT_LIMIT);
    if (given && given->wheelchairs != NOT_GIVEN)
        room.wheelchairs = (uint16_t)smaller(given->wheelchairs, UINT16_MAX);
    return room;
}

struct load first_part(const struct rooms *rooms, struct load party)
{
    struct load room = {rooms->largest, 0};

    if (party.wheelchairs > 1 && places_in(rooms->most_accessible) > 1)
        room = rooms->most_accessible;
    else if (party.wheelchairs > 0)
        room = (struct load){rooms->largest_accessible, 1};
    if (room.passengers == 0)
        return party;

    const double taken = smaller(party.wheelchairs, places_in(room));
    const double others = party.passengers - party.wheelchairs;
    return (struct load){(uint16_t)smaller(taken + others, room.passengers),
                         (uint16_t)taken};
}
