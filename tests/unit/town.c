#include "town.h"

#include "base/memory.h"
#include "input/osm.h"

#include <stdlib.h>
#include <unistd.h>

struct point town_junction(double x, double y)
{
    return (struct point){30 + x / 500, y / 500};
}

char *town_streets(ts_rng *rng)
{
    static const char *const tags[] = {"residential", "primary,oneway=yes",
                                       "tertiary,oneway=-1", "footway"};
    char *text = format_text("\n");

    for (int i = 0; i < TOWN_SIDE * TOWN_SIDE; i++) {
        const int x = i % TOWN_SIDE;
        const int y = i / TOWN_SIDE;
        const struct point point = town_junction(x, y);

        append_text(&text, "n%d x%.3f y%.3f\n", i, point.x, point.y);
        if (x > 0)
            append_text(&text, "w%d Thighway=%s Nn%d,n%d\n", 2 * i,
                        tags[rng ? ts_below(rng, 7) % 4 : 0], i - 1, i);
        if (y > 0)
            append_text(&text, "w%d Thighway=residential Nn%d,n%d\n", 2 * i + 1,
                        i - TOWN_SIDE, i);
    }
    return text;
}

void world_load_on(struct world *world, char *streets)
{
    char path[] = "streets-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    struct street_map map = {0};
    struct csv lines;

    ck_assert(file && fputs(streets, file) >= 0 && fclose(file) == 0);
    ck_assert_msg(world_load(world), "%s", world->failure.message);
    travel_free(&world->travel);
    if (csv_open(&lines, path, NULL, &world->failure) &&
        osm_read_lines(&map, &lines))
        travel_build(&world->travel, &world->demand,
                     &(struct travel_input){.streets = &map}, &world->failure);
    csv_close(&lines);
    street_map_free(&map);
    unlink(path);
    free(streets);
    ck_assert_str_eq(world->failure.message, "");
    ck_assert_str_eq(world->travel.model->name, "roads");
}
