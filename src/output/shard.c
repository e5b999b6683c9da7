/* The format is described in taxisim-trips(5). */
#include "config.h"

#include "output/shard.h"

#include "base/memory.h"
#include "input/csv.h"

#include <inttypes.h>
#include <stdlib.h>

#define MAGIC "taxisim-shard"
enum { FORMAT_VERSION = 1 };

/* FNV-1a over the cells, each with a zero byte after it. */
#define FIRST_CHECKSUM UINT64_C(0xcbf29ce484222325)

static uint64_t add_to_checksum(uint64_t sum, struct cell cell)
{
    for (size_t i = 0; i <= cell.length; i++)
        sum = (sum ^ (i < cell.length ? (unsigned char)cell.text[i] : 0U)) *
              UINT64_C(0x100000001b3);
    return sum;
}

struct writer {
    FILE *out;
    uint64_t checksum;
};

/* Bytes go out as they are: only taxisim reads them. */
static void put_cell(struct writer *writer, const char *text, char after)
{
    const bool quoted = strpbrk(text, "\", \r\n") != NULL;

    writer->checksum = add_to_checksum(writer->checksum, cell_of(text));
    fputs(quoted ? "\"" : "", writer->out);
    for (; *text; text++)
        fprintf(writer->out, *text == '"' ? "\"%c" : "%c", *text);
    fprintf(writer->out, "%s%c", quoted ? "\"" : "", after);
}

static void put_number(struct writer *writer, double value, char after)
{
    put_cell(writer, isnan(value) ? "nan" : say("%.17g", value).text, after);
}

static void put_fields(struct writer *writer, const char *kind,
                       const struct record *record)
{
    for (size_t i = 0; i < record->count; i++) {
        put_cell(writer, kind, ',');
        put_cell(writer, record->fields[i].key, ',');
        put_cell(writer, record->fields[i].is_text ? "text" : "value", ',');
        put_cell(writer, record->fields[i].value, '\n');
    }
}

static uint64_t fingerprint(const struct findings *findings, uint64_t hash)
{
    const char *const settings[] = {
        PACKAGE_VERSION, record_find(&findings->briefing->facts, "seed"),
        record_find(&findings->briefing->facts, "rows")};

    for (size_t i = 0; i < COUNT_OF(settings); i++)
        hash = add_to_checksum(hash, cell_of(settings[i]));
    for (const struct setting_list *list = findings->grid->lists;
         list < findings->grid->lists + SETTING_COUNT; list++)
        hash = hash_bytes(hash_word(hash, list->count), list->values,
                          list->count * sizeof *list->values);
    return hash_word(hash, findings->grid->replications);
}

void put_shard(FILE *out, const struct findings *findings, struct shard shard,
               uint64_t scenario_print)
{
    const struct grid *grid = findings->grid;
    struct writer writer = {out, FIRST_CHECKSUM};

    put_cell(&writer, MAGIC, ',');
    put_number(&writer, FORMAT_VERSION, ',');
    put_cell(&writer,
             say("%016" PRIx64, fingerprint(findings, scenario_print)).text,
             ',');
    put_number(&writer, (double)shard.index + 1, ',');
    put_number(&writer, (double)shard.count, ',');
    put_number(&writer, (double)grid->replications, '\n');
    for (size_t setting = 0; setting < SETTING_COUNT; setting++)
        for (size_t i = 0; i < grid->lists[setting].count; i++) {
            put_cell(&writer, "setting", ',');
            put_cell(&writer, setting_fields[setting].key, ',');
            put_number(&writer, grid->lists[setting].values[i], '\n');
        }
    put_fields(&writer, "note", &findings->briefing->notes);
    put_fields(&writer, "fact", &findings->briefing->facts);
    for (size_t run = shard.index; run < grid_size(grid) * grid->replications;
         run += shard.count) {
        put_cell(&writer, "run", ',');
        put_number(&writer, (double)run, ',');
        for (size_t i = 0; i < METRIC_COUNT; i++)
            put_number(&writer, findings->sweep->results[run].metrics[i],
                       i + 1 < METRIC_COUNT ? ',' : '\n');
    }
    fprintf(out, "end,%016" PRIx64 "\n", writer.checksum);
}

struct reader {
    struct csv csv;
    struct merged *merged;
    struct words study;   /* the first file's fingerprint */
    const char *first;    /* and its name */
    const char **holders; /* of each part */
    struct shard shard;
    size_t next_run;
    bool leads; /* the settings come from the first file */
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
    reader->next_run = reader->shard.index = (size_t)part - 1;
    if (reader->holders[reader->shard.index])
        return FAIL(failure, "part %.0f/%.0f is repeated: %s and %s", part,
                    parts, reader->holders[reader->shard.index], name);
    reader->holders[reader->shard.index] = name;
    return true;
}

static bool read_setting(const struct reader *reader)
{
    const double value = cell_number(reader, 2);

    for (size_t i = 0; i < SETTING_COUNT && !reader->merged->sweep.results;
         i++) {
        struct setting_list *list = &reader->merged->grid.lists[i];
        size_t choices = 0;

        if (strcmp(cell_text(reader, 1).text, setting_fields[i].key) != 0)
            continue;
        while (setting_fields[i].choices && setting_fields[i].choices[choices])
            choices++;
        list->values =
            reallocate(list->values, list->count + 1, sizeof *list->values);
        list->values[list->count++] = value;
        return list->count <= MOST_RUNS &&
               (!choices || is_count(value + 1, (double)choices));
    }
    return false;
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

/* 0 if the settings are not all there, or make too many runs. */
static size_t count_runs(const struct grid *grid)
{
    const uint64_t runs = (uint64_t)grid_size(grid) * grid->replications;

    return runs <= MOST_RUNS ? (size_t)runs : 0;
}

static bool read_run(struct reader *reader)
{
    struct merged *merged = reader->merged;
    const size_t run = reader->next_run;

    if (run >= count_runs(&merged->grid) ||
        cell_number(reader, 1) != (double)run ||
        reader->csv.count != 2 + METRIC_COUNT)
        return false;
    if (!merged->sweep.results)
        merged->sweep =
            (struct sweep){&merged->grid, allocate(count_runs(&merged->grid),
                                                   sizeof(struct result))};
    for (size_t i = 0; i < METRIC_COUNT; i++)
        merged->sweep.results[run].metrics[i] = cell_number(reader, 2 + i);
    reader->next_run += reader->shard.count;
    return true;
}

static bool read_line(struct reader *reader)
{
    const struct cell kind = reader->csv.cells[0];
    struct briefing *briefing = &reader->merged->briefing;

    if (cell_is(kind, "run"))
        return read_run(reader);
    if (cell_is(kind, "setting"))
        return !reader->leads || read_setting(reader);
    /* Notes name files, which can differ by machine; part 1's are kept. */
    return reader->shard.index > 0 ||
           read_field(reader, cell_is(kind, "note") ? &briefing->notes
                                                    : &briefing->facts);
}

static bool read_shard(struct reader *reader)
{
    struct csv *csv = &reader->csv;
    uint64_t checksum = FIRST_CHECKSUM;

    for (bool first = true; csv_next(csv); first = false) {
        if (!first && cell_is(csv->cells[0], "end")) {
            const size_t runs = count_runs(&reader->merged->grid);

            if (strcmp(cell_text(reader, 1).text,
                       say("%016" PRIx64, checksum).text) != 0 ||
                runs == 0 || reader->next_run < runs)
                break;
            return !csv_next(csv) || fail_damaged(reader);
        }
        if (!(first ? read_header(reader) : read_line(reader)))
            break;
        for (size_t i = 0; i < csv->count; i++)
            checksum = add_to_checksum(checksum, csv->cells[i]);
    }
    return fail_damaged(reader);
}

static bool check_complete(const struct reader *reader, struct failure *failure)
{
    struct words missing = {""};
    size_t count = 0;

    for (size_t i = 0; i < reader->shard.count; i++)
        if (!reader->holders[i] && count++ < 8)
            missing = say("%s%s%zu/%zu", missing.text, count > 1 ? ", " : "",
                          i + 1, reader->shard.count);
    return count == 0 ||
           FAIL(failure, "%s missing: %s%s",
                count > 1 ? say("%zu shards are", count).text : "a shard is",
                missing.text, count > 8 ? " and more" : "");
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
    briefing_free(&merged->briefing);
    grid_free(&merged->grid);
    free(merged->sweep.results);
}
