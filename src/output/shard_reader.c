#include "config.h"

#include "output/shard.h"

#include "base/memory.h"
#include "input/csv.h"
#include "output/shard_format.h"
#include "policy/rules.h"

#include <inttypes.h>
#include <stdlib.h>

/* Version 1 gave rules and figures by their positions in these lists. */
static const char *const version_1_rules[SETTING_COUNT][3] = {
    [SETTING_DISPATCH] = {"nearest", "fifo", "batch"},
    [SETTING_REPOSITION] = {"demand", "stay"},
};
static const enum metric version_1_figures[] = {
    METRIC_REQUESTS,         METRIC_SERVED,         METRIC_LOST,
    METRIC_SERVICE_LEVEL,    METRIC_SERVED_SHARE,   METRIC_WAIT_MEAN,
    METRIC_WAIT_P50,         METRIC_WAIT_P90,       METRIC_WAIT_P99,
    METRIC_WAIT_MAX,         METRIC_OCCUPIED_SHARE, METRIC_PICKUP_SHARE,
    METRIC_REPOSITION_SHARE, METRIC_IDLE_SHARE,     METRIC_EMPTY_SHARE,
    METRIC_TAXI_HOURS,       METRIC_REVENUE};

struct reader {
    struct csv csv;
    struct merged *merged;
    struct words study;   /* the first file's fingerprint */
    const char *first;    /* and its name */
    const char **holders; /* of each part */
    struct shard shard;
    size_t next_run;
    bool leads; /* the settings come from the first file */
    bool is_version_1;
    enum metric figures[METRIC_COUNT]; /* of a run, in the file's order */
    size_t figure_count;
};

static struct words cell_text(const struct reader *reader, size_t index)
{
    return index < reader->csv.count
               ? say("%.*s", SHOW_CELL(reader->csv.cells[index]))
               : say("nan");
}

static double cell_number(const struct reader *reader, size_t index)
{
    return strtod(cell_text(reader, index).text, NULL);
}

static bool is_count(double value, double most)
{
    return value >= 1 && value <= most && value == floor(value);
}

static bool fail_damaged(const struct reader *reader)
{
    return FAIL(reader->csv.failure,
                "%s:%" PRIu64
                ": the shard is cut short or damaged; run that part again",
                reader->csv.source.name, reader->csv.line);
}

static bool read_header(struct reader *reader)
{
    struct failure *failure = reader->csv.failure;
    const char *name = reader->csv.source.name;
    const double part = cell_number(reader, 3);
    const double parts = cell_number(reader, 4);

    if (!cell_is(reader->csv.cells[0], MAGIC))
        return FAIL(
            failure,
            "%s is not a shard; make shards with: taxisim sweep --shard I/N",
            name);
    if (cell_number(reader, 1) > FORMAT_VERSION)
        return FAIL(failure,
                    "%s has format version %s, which needs a newer taxisim",
                    name, cell_text(reader, 1).text);
    if (!is_count(parts, MOST_RUNS) || !is_count(part, parts) ||
        !is_count(cell_number(reader, 5), MOST_RUNS))
        return fail_damaged(reader);
    if (reader->leads) {
        reader->study = cell_text(reader, 2);
        reader->first = name;
        reader->shard.count = (size_t)parts;
        reader->holders =
            allocate(reader->shard.count, sizeof *reader->holders);
        reader->merged->grid.replications = (size_t)cell_number(reader, 5);
    }
    if (strcmp(reader->study.text, cell_text(reader, 2).text) != 0 ||
        (size_t)parts != reader->shard.count)
        return FAIL(failure,
                    "%s is from another study than %s: the input, settings, "
                    "number of parts or taxisim version differ",
                    name, reader->first);
    reader->is_version_1 = cell_number(reader, 1) == 1;
    reader->figure_count =
        reader->is_version_1 ? COUNT_OF(version_1_figures) : 0;
    memcpy(reader->figures, version_1_figures, sizeof version_1_figures);
    reader->next_run = reader->shard.index = (size_t)part - 1;
    if (reader->holders[reader->shard.index])
        return FAIL(failure, "part %.0f/%.0f is repeated: %s and %s", part,
                    parts, reader->holders[reader->shard.index], name);
    reader->holders[reader->shard.index] = name;
    return true;
}

static bool fail_unknown(const struct reader *reader, size_t cell)
{
    return FAIL(reader->csv.failure,
                "%s:%" PRIu64 ": '%s' is not known here; the shard is damaged, "
                "or needs a newer taxisim",
                reader->csv.source.name, reader->csv.line,
                cell_text(reader, cell).text);
}

/* NaN if there is no such choice. */
static double read_choice(const struct reader *reader, enum setting setting)
{
    if (!reader->is_version_1)
        return choice_value(setting, cell_text(reader, 2).text);

    const char *const *names = version_1_rules[setting];
    const double position = cell_number(reader, 2);
    const size_t most = COUNT_OF(*version_1_rules);
    if (!is_count(position + 1, (double)most) || !names[(size_t)position])
        return NAN;
    return choice_value(setting, names[(size_t)position]);
}

static bool add_value(const struct reader *reader, enum setting setting)
{
    const struct domain *domain = &setting_kinds[setting].domain;
    struct setting_list *list = &reader->merged->grid.lists[setting];
    const double value = is_choice(setting) ? read_choice(reader, setting)
                                            : cell_number(reader, 2);

    if (isnan(value))
        return fail_unknown(reader, 2);
    if (reader->is_version_1 && value < domain->least) /* 0 for not given */
        return true;
    list->values =
        reallocate(list->values, list->count + 1, sizeof *list->values);
    list->values[list->count++] = value;
    return list->count <= MOST_RUNS;
}

static bool read_setting(const struct reader *reader)
{
    const struct words name = cell_text(reader, 1);

    for (enum setting setting = 0; setting < SETTING_COUNT; setting++) {
        const struct setting_kind *kind = &setting_kinds[setting];

        if (strcmp(name.text,
                   reader->is_version_1 ? kind->key : kind->option) == 0)
            return setting != SETTING_FLEET && !reader->merged->sweep.results &&
                   add_value(reader, setting);
    }
    return fail_unknown(reader, 1);
}

static bool read_fleet(const struct reader *reader)
{
    struct grid *grid = &reader->merged->grid;

    if (reader->csv.count != 3 || reader->merged->sweep.results ||
        grid->fleet_count == MOST_FLEETS)
        return false;

    const struct cell cell = reader->csv.cells[1];
    char *name = format_text("%.*s", (int)cell.length, cell.text);
    grid_add_fleet(grid, name, cell_number(reader, 2));
    free(name);
    return true;
}

static bool read_figures(struct reader *reader)
{
    reader->figure_count = 0;
    for (size_t cell = 1; cell < reader->csv.count; cell++) {
        enum metric metric = 0;

        while (metric < METRIC_COUNT &&
               !cell_is(reader->csv.cells[cell], metric_kinds[metric].key))
            metric++;
        if (metric == METRIC_COUNT || reader->figure_count == METRIC_COUNT)
            return fail_unknown(reader, cell);
        reader->figures[reader->figure_count++] = metric;
    }
    return true;
}

static bool read_field(const struct reader *reader, struct record *record)
{
    const struct cell *cells = reader->csv.cells;

    if (reader->csv.count != 4)
        return false;

    char *value = format_text("%.*s", (int)cells[3].length, cells[3].text);
    record_add(record, cell_text(reader, 1).text, value,
               cell_is(cells[2], "text"));
    free(value);
    return true;
}

/* Makes room for the runs, once every setting has been read. */
static bool begin_runs(struct merged *merged)
{
    struct grid *grid = &merged->grid;

    if (merged->sweep.results)
        return true;
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++)
        if (grid->lists[setting].count == 0)
            grid->lists[setting] = list_of_one(NAN);
    if (grid_runs(grid) > MOST_RUNS)
        return false;
    merged->sweep = (struct sweep){
        grid, allocate((size_t)grid_runs(grid), sizeof(struct result))};
    return true;
}

static bool read_run(struct reader *reader)
{
    struct merged *merged = reader->merged;
    const size_t run = reader->next_run;

    if (!begin_runs(merged) || run >= grid_runs(&merged->grid) ||
        cell_number(reader, 1) != (double)run ||
        reader->csv.count != 2 + reader->figure_count)
        return false;

    double *metrics = merged->sweep.results[run].metrics;
    for (size_t i = 0; i < METRIC_COUNT; i++)
        metrics[i] = NAN;
    for (size_t i = 0; i < reader->figure_count; i++)
        metrics[reader->figures[i]] = cell_number(reader, 2 + i);
    reader->next_run += reader->shard.count;
    return true;
}

static bool read_line(struct reader *reader)
{
    const struct cell kind = reader->csv.cells[0];
    struct setup *setup = &reader->merged->setup;

    if (cell_is(kind, "run"))
        return read_run(reader);
    if (cell_is(kind, "figures"))
        return read_figures(reader);
    if (cell_is(kind, "setting"))
        return !reader->leads || read_setting(reader);
    if (cell_is(kind, "fleet"))
        return !reader->leads || read_fleet(reader);
    /* Notes name files, which can differ by machine; part 1's are kept. */
    return reader->shard.index > 0 ||
           read_field(reader,
                      cell_is(kind, "note") ? &setup->notes : &setup->facts);
}

static bool read_end(struct reader *reader, uint64_t checksum)
{
    return strcmp(cell_text(reader, 1).text,
                  say("%016" PRIx64, checksum).text) == 0 &&
           begin_runs(reader->merged) &&
           reader->next_run >= grid_runs(&reader->merged->grid) &&
           !csv_next(&reader->csv);
}

/* A failure that names no cause of its own is damage. */
static bool read_shard(struct reader *reader)
{
    struct csv *csv = &reader->csv;
    uint64_t checksum = FIRST_CHECKSUM;

    for (bool first = true; csv_next(csv); first = false) {
        if (!first && cell_is(csv->cells[0], "end"))
            return read_end(reader, checksum) || fail_damaged(reader);
        if (!(first ? read_header(reader) : read_line(reader)))
            break;
        for (size_t i = 0; i < csv->count; i++)
            checksum = add_to_checksum(checksum, csv->cells[i]);
    }
    return fail_damaged(reader);
}

static bool check_complete(const struct reader *reader, struct failure *failure)
{
    char *missing = NULL;
    size_t count = 0;

    for (size_t i = 0; i < reader->shard.count; i++)
        if (!reader->holders[i] && count++ < 8)
            append_text(&missing, "%s%zu/%zu", missing ? ", " : "", i + 1,
                        reader->shard.count);
    if (count > 0)
        record_failure(failure, "%s missing: %s%s",
                       count > 1 ? say("%zu shards are", count).text
                                 : "a shard is",
                       missing, count > 8 ? " and more" : "");
    free(missing);
    return count == 0;
}

bool merge_shards(struct merged *merged, const char *const paths[],
                  size_t count, struct failure *failure)
{
    struct reader reader = {.merged = merged};

    for (size_t i = 0; i < count && !has_failed(failure); i++) {
        reader.leads = i == 0;
        if (csv_open(&reader.csv, paths[i], NULL, failure))
            read_shard(&reader);
        csv_close(&reader.csv);
    }

    const bool ok = !has_failed(failure) && reader.holders &&
                    check_complete(&reader, failure);
    free(reader.holders);
    return ok;
}

void merged_free(struct merged *merged)
{
    setup_free(&merged->setup);
    grid_free(&merged->grid);
    free(merged->sweep.results);
}
