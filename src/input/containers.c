#include "config.h"

#include "input/containers.h"

#include "base/memory.h"
#include "input/cursor.h"

/* Each of these macros is the fields of a struct converter. */
#define DUCKDB(kind, query)                                                    \
    .what = (kind), .package = "duckdb-cli of conda-forge or PyPI",            \
    .command = {"duckdb", "-init", "/dev/null", "-c",                          \
                ("COPY (" query ") TO '/dev/stdout' (FORMAT csv, HEADER)")}

/* No date matches the formats, so DuckDB leaves every date as it is spelled. */
#define JSON                                                                   \
    DUCKDB(                                                                    \
        "JSON",                                                                \
        "SELECT unnest(json, recursive := true, keep_parent_names := true) "   \
        "FROM read_json('/dev/stdin', records = false, sample_size = -1, "     \
        "dateformat = '#%Y', timestampformat = '#%Y')")

#define ZSTANDARD                                                              \
    .what = "Zstandard data", .package = "zstd",                               \
    .command = {"zstd", "-dcq", "--long=31"}

/* iconv is a program of the C library. */
#define UTF_16                                                                 \
    .what = "UTF-16 text", .package = "libc-bin",                              \
    .command = {"iconv", "-f", "UTF-16", "-t", "UTF-8"}

/* Left to itself, xlsx2csv cuts numbers and times to what the cell shows. */
#define WORKBOOK                                                               \
    .what = "a workbook", .package = "xlsx2csv",                               \
    .command = {"xlsx2csv",                                                    \
                THE_FILE,                                                      \
                "--all",                                                       \
                "-f",                                                          \
                "%Y-%m-%d %H:%M:%S.%f",                                        \
                "-t",                                                          \
                "%H:%M:%S",                                                    \
                "--ignore-formats",                                            \
                "float",                                                       \
                "percentage"}

/* A row for each polygon or point: itself as WKT, and its properties. */
static const char geojson_as_csv[] =
    "def list(f): \"(\" + (map(f) | join(\",\")) + \")\";"
    "def corner: \"\\(.[0]) \\(.[1])\";"
    "def polygon: \"POLYGON\" + list(list(corner));"
    "def shapes: if .type == \"Polygon\" then .coordinates | polygon"
    "  elif .type == \"MultiPolygon\" then .coordinates[] | polygon"
    "  elif .type == \"Point\" then [.coordinates] | \"POINT\" + list(corner)"
    "  elif .type == \"GeometryCollection\" then .geometries[] | shapes"
    "  else .type end;"
    "[inputs | (.features // [.])[] | .properties = (.properties // {})"
    "  + if .id and .properties.id == null then {id} else {} end]"
    "| ([.[].properties | keys[]] | unique) as $keys"
    "| [\"geometry\"] + $keys,"
    "  (.[] | [.properties[$keys[]] | if . == null then . else tostring end]"
    "    as $cells | [.geometry | shapes][] | [.] + $cells)"
    "| @csv";

#define GEOJSON                                                                \
    .what = "GeoJSON", .package = "jq", .command = {"jq", "-nr", geojson_as_csv}

static const struct container containers[] = {
    {"\x1f\x8b", .converter = {"gzip data", "gzip", {"gzip", "-dc"}}},
    {"\x28\xb5\x2f\xfd", .converter = {ZSTANDARD}},
    {"?\x2a\x4d\x18", .converter = {ZSTANDARD}}, /* a skippable frame */
    {"\xfd\x37zXZ", .converter = {"xz data", "xz-utils", {"xz", "-dc"}}},
    {"BZh", .converter = {"bzip2 data", "bzip2", {"bzip2", "-dc"}}},
    {"PAR1",
     .converter = {DUCKDB("Parquet", "FROM read_parquet('/dev/stdin')")}},
    {"\xff\xfe", .converter = {UTF_16}},
    {"\xfe\xff", .converter = {UTF_16}},
    {" { \"", "\"FeatureCollection\"", .converter = {GEOJSON}},
    {" { \"", "\"Feature\"", .converter = {GEOJSON}},
    {" { \"", "\"features\"", .converter = {GEOJSON}},
    {" { \"", .converter = {JSON}},
    {" [ {", .converter = {JSON}},
    {"PK\x03\x04", "opendocument",
     .converter = {.what = "an OpenDocument workbook"},
     .advice = "save it as .xlsx or CSV"},
    {"PK\x03\x04", ".xml", .converter = {WORKBOOK}, .has_sheets = true},
    {"PK\x03\x04", "_rels/", .converter = {WORKBOOK}, .has_sheets = true},
    {"PK\x03\x04", .converter = {"a zip archive", "gzip", {"gzip", "-dc"}}},
    {"\xd0\xcf\x11\xe0", .converter = {.what = "an old Excel workbook (.xls)"},
     .advice = "save it as .xlsx or CSV"},
    {"version https://git-lfs",
     .converter = {.what = "a Git LFS pointer, not the data"},
     .advice = "fetch the data with: git lfs pull"},
};

static bool starts_with(struct cell head, const char *magic)
{
    struct cursor cursor = cursor_on(head);

    take_text(&cursor, "\xef\xbb\xbf");
    for (; *magic; magic++) {
        if (*magic == ' ')
            skip(&cursor, " \t\r\n");
        else if (!at_end(&cursor) && (*magic == '?' || *magic == *cursor.at))
            cursor.at++;
        else
            return false;
    }
    return true;
}

const struct container *identify_container(struct cell head)
{
    for (size_t i = 0; i < COUNT_OF(containers); i++) {
        const char *mark = containers[i].mark;

        if (starts_with(head, containers[i].magic) &&
            (!mark || memmem(head.text, head.length, mark, strlen(mark))))
            return &containers[i];
    }
    return NULL;
}
