/* libFuzzer's entry: the bytes as osmium's lines, taken as far as a router. */
#include "config.h"

#include "travel/roads/learn.h"

#include <stdlib.h>

enum { MOST_ROUTED_NODES = 2000 };

/* Every node must reach every other, and some node must be nearest. */
static void check_roads(const struct roadmap *roadmap)
{
    const uint32_t node =
        finder_nearest(&roadmap->finder, (struct point){0, 0}).node;
    struct router router;
    double overhead = 0;

    if (node >= roadmap->nodes ||
        !learn_roads(&router, &overhead, roadmap, NULL, 0, true))
        abort();
    for (uint32_t other = 0; other < roadmap->nodes; other++)
        if (router_weight(&router, node, other) == NO_WAY ||
            router_weight(&router, other, node) == NO_WAY)
            abort();
    router_free(&router);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct projection projection = projection_at((struct point){30, 0});
    FILE *file = tmpfile();
    struct failure failure = {0};
    struct street_map map = {0};
    struct roadmap roadmap = {0};
    struct source source;
    struct csv lines;
    char path[32];

    if (!file)
        return 0;
    fwrite(data, 1, size, file);
    rewind(file);
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    source_open_raw(&source, path, NULL, &failure);
    if (csv_adopt(&lines, &source, &failure) && osm_read_lines(&map, &lines) &&
        roadmap_build(&roadmap, &map, &projection, &failure) &&
        roadmap.nodes <= MOST_ROUTED_NODES)
        check_roads(&roadmap);
    roadmap_free(&roadmap);
    street_map_free(&map);
    csv_close(&lines);
    fclose(file);
    return 0;
}
