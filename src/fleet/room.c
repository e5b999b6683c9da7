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
static void note_room(struct rooms *rooms, struct load room)
{
    for (int places = 0; places <= MOST_PLACES && places <= room.wheelchairs &&
                         places <= room.passengers;
         places++)
        if (room.passengers > rooms->seats_with[places])
            rooms->seats_with[places] = room.passengers;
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
    if (!rooms.roster)
        note_room(&rooms, (struct load){rooms.seats, 1});
    for (uint32_t i = 0; rooms.roster && i < rooms.roster->count; i++)
        note_room(&rooms, room_in(&rooms, i));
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
    uint16_t places = (uint16_t)smaller(party.wheelchairs, MOST_PLACES);

    while (places > 1 && rooms->seats_with[places] == 0)
        places--;
    if (rooms->seats_with[places] == 0)
        return party;

    const int on_foot = party.passengers - party.wheelchairs;
    return (struct load){
        (uint16_t)smaller(places + on_foot, rooms->seats_with[places]), places};
}
