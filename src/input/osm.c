#include "config.h"

#include "input/osm.h"

#include "base/keymap.h"
#include "base/memory.h"
#include "input/values.h"

#include <stdlib.h>
#include <sys/stat.h>

enum {
    MOST_NODES = 50000000, /* of all kinds: most outline buildings */
    MOST_WAYPOINTS = 15000000,
    /* A file this large has more nodes than that, so it need not be read. */
    MOST_PACKED_MIB = 1024,
    MOST_XML_MIB = 16 * 1024,
    STEPS_A_DEGREE = 10000000
};

/* Ways may come before their nodes, so every node is kept until the end. */
struct osm_node {
    uint64_t id;
    int32_t x, y;
};

struct extract {
    struct street_map ways; /* whole, and with no points yet */
    struct keymap point_of; /* by a node's id */
    struct keymap barriers;
    struct osm_node *nodes;
    size_t node_count, node_capacity;
};

/* A line of OPL is fields with a letter each: "n7 Tbarrier=gate x8.5 y47.3". */
static struct cell field(struct cell line, char letter)
{
    while (line.length > 0) {
        const struct cell part = next_part(&line, ' ');

        if (part.length > 0 && *part.text == letter)
            return (struct cell){part.text + 1, part.length - 1};
    }
    return line;
}

/* Of "n7" or "n-7". Editors give new nodes negative ids. */
static uint64_t id_of(struct cell name)
{
    const bool negative = name.length > 1 && name.text[1] == '-';
    uint64_t id = 0;

    for (size_t i = 1U + negative; i < name.length && is_digit(name.text[i]);
         i++)
        id = 10 * id + (uint64_t)(name.text[i] - '0');
    return negative ? -id : id;
}

static void add_node(struct extract *extract, uint64_t id, struct cell x,
                     struct cell y)
{
    struct dialect dialect = {.decimal_mark = '.'};
    const double longitude = parse_degrees(x, &dialect);
    const double latitude = parse_degrees(y, &dialect);

    if (!(fabs(longitude) <= 180 && fabs(latitude) <= 90))
        return;
    RESERVE(extract->nodes, extract->node_capacity, extract->node_count + 1);
    extract->nodes[extract->node_count++] =
        (struct osm_node){id, (int32_t)lround(longitude * STEPS_A_DEGREE),
                          (int32_t)lround(latitude * STEPS_A_DEGREE)};
}

static void read_node(struct extract *extract, struct cell line)
{
    add_node(extract, id_of(line), field(line, 'x'), field(line, 'y'));
    if (node_blocks(field(line, 'T')))
        keymap_add(&extract->barriers, id_of(line));
}

static void begin_street(struct street_map *map, struct way_rules rules)
{
    RESERVE(map->streets, map->capacity, map->count + 1);
    map->streets[map->count++] = (struct street){map->waypoint_count, 0, rules};
}

static void extend_street(struct street_map *map, uint32_t point)
{
    RESERVE(map->waypoints, map->waypoint_capacity, map->waypoint_count + 1);
    map->waypoints[map->waypoint_count++] = point;
    map->streets[map->count - 1].count++;
}

/* Forgets a street that has no length. */
static void end_street(struct street_map *map)
{
    if (map->streets[map->count - 1].count < 2)
        map->waypoint_count = map->streets[--map->count].first;
}

/* Some files give the nodes' places in the way: "Nn7x8.5y47.3,n9xy". */
static void read_way(struct extract *extract, struct cell line)
{
    struct way_rules rules;

    if (!way_rules_of(field(line, 'T'), &rules))
        return;
    begin_street(&extract->ways, rules);
    for (struct cell rest = field(line, 'N'); rest.length > 0;) {
        struct cell place = next_part(&rest, ',');
        const uint64_t id = id_of(next_part(&place, 'x'));
        const struct cell x = next_part(&place, 'y');

        if (x.length > 0)
            add_node(extract, id, x, place);
        extend_street(&extract->ways, keymap_add(&extract->point_of, id));
    }
    end_street(&extract->ways);
}

/* Gives which points are barriers. One that the file lacks is left NaN. */
static bool *place_points(struct street_map *map, const struct extract *extract)
{
    bool *blocks = allocate(extract->point_of.count, sizeof *blocks);

    map->point_count = extract->point_of.count;
    RESERVE(map->points, map->point_capacity, map->point_count);
    for (size_t i = 0; i < map->point_count; i++)
        map->points[i] = (struct point){NAN, NAN};
    for (size_t i = 0; i < extract->node_count; i++) {
        const struct osm_node node = extract->nodes[i];
        const uint32_t point = keymap_find(&extract->point_of, node.id);

        if (point == NO_INDEX)
            continue;
        map->points[point] = (struct point){(double)node.x / STEPS_A_DEGREE,
                                            (double)node.y / STEPS_A_DEGREE};
        blocks[point] = keymap_find(&extract->barriers, node.id) != NO_INDEX;
    }
    return blocks;
}

/* A taxi can drive up to a barrier from each side, so each has its own end. */
static uint32_t copy_point(struct street_map *map, uint32_t point)
{
    RESERVE(map->points, map->point_capacity, map->point_count + 1);
    map->points[map->point_count] = map->points[point];
    return (uint32_t)map->point_count++;
}

static void break_way(struct street_map *map, struct street way,
                      const uint32_t waypoints[], const bool blocks[])
{
    begin_street(map, way.rules);
    for (size_t i = way.first; i < way.first + way.count; i++) {
        const uint32_t point = waypoints[i];

        if (!blocks[point] && !isnan(map->points[point].x)) {
            extend_street(map, point);
            continue;
        }
        if (blocks[point])
            extend_street(map, copy_point(map, point));
        end_street(map);
        begin_street(map, way.rules);
        if (blocks[point])
            extend_street(map, copy_point(map, point));
    }
    end_street(map);
}

static bool fail_too_large(const char *name, struct failure *failure)
{
    return FAIL(failure,
                "%s is too large: an extract may have %d million nodes, and "
                "%d million along its roads.\n" HOW_TO_CUT,
                name, MOST_NODES / 1000000, MOST_WAYPOINTS / 1000000);
}

static bool read_objects(struct extract *extract, struct csv *lines)
{
    struct cell line;

    while (csv_next_line(lines, &line)) {
        if (line.length > 0 && *line.text == 'n')
            read_node(extract, line);
        else if (line.length > 0 && *line.text == 'w')
            read_way(extract, line);
        if (extract->node_count > MOST_NODES ||
            extract->ways.waypoint_count > MOST_WAYPOINTS)
            return fail_too_large(lines->source.name, lines->failure);
    }
    return !has_failed(lines->failure);
}

bool osm_read_lines(struct street_map *map, struct csv *lines)
{
    struct extract extract = {0};

    map->name = lines->source.name;
    if (read_objects(&extract, lines)) {
        bool *blocks = place_points(map, &extract);

        for (size_t i = 0; i < extract.ways.count; i++)
            break_way(map, extract.ways.streets[i], extract.ways.waypoints,
                      blocks);
        free(blocks);
    }
    if (map->count == 0)
        record_failure(lines->failure,
                       extract.ways.count > 0
                           ? "%s has roads, but not the nodes that place them"
                           : "%s has no roads that a car may use",
                       lines->source.name);
    street_map_free(&extract.ways);
    free(extract.point_of.slots);
    free(extract.barriers.slots);
    free(extract.nodes);
    return !has_failed(lines->failure);
}

static bool head_has(const struct source *source, const char *text)
{
    return memmem(source->head, source->head_size, text, strlen(text)) != NULL;
}

static bool has_osm_name(const struct source *source)
{
    static const char *const endings[] = {".osm", ".pbf", ".opl", ".o5m",
                                          ".xml"};

    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (strstr(source->name, endings[i]))
            return true;
    return false;
}

static bool start_osmium(struct source *source, struct failure *failure)
{
    struct converter osmium = {
        "an OpenStreetMap extract",
        "osmium-tool",
        {"osmium", "cat", THE_FILE, "--no-progress", "--object-type=node",
         "--object-type=way",
         "--output-format=opl,add_metadata=false,locations_on_ways=true"}};
    const char **last = osmium.command;
    const bool is_xml = head_has(source, "<osm ") || head_has(source, "<osm>");
    struct stat status;

    if (fstat(source->fd, &status) == 0 &&
        status.st_size >> 20 >= (is_xml ? MOST_XML_MIB : MOST_PACKED_MIB))
        return fail_too_large(source->name, failure);

    /* osmium goes by the name, which a pipe or a download may not have. */
    while (*last)
        last++;
    if (is_xml)
        *last = "--input-format=osm";
    else if (head_has(source, "OSMHeader"))
        *last = "--input-format=pbf";
    else if (!has_osm_name(source))
        return FAIL(failure,
                    "%s is not an OpenStreetMap extract, or lacks the name of "
                    "one, such as city.osm.pbf or city.osm.gz",
                    source->name);
    return source_convert(source, &osmium, failure);
}

bool osm_read(struct street_map *map, const char *path,
              struct progress *progress, struct failure *failure)
{
    struct source source;
    struct csv lines;

    if (source_open_raw(&source, path, progress, failure))
        start_osmium(&source, failure);
    if (csv_adopt(&lines, &source, failure))
        osm_read_lines(map, &lines);
    csv_close(&lines);
    return !has_failed(failure);
}

void street_map_free(struct street_map *map)
{
    free(map->streets);
    free(map->waypoints);
    free(map->points);
    *map = (struct street_map){0};
}
