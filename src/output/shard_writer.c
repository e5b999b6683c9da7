#include "config.h"

#include "output/shard.h"

#include "base/memory.h"
#include "output/shard_format.h"
#include "policy/rules.h"

#include <inttypes.h>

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
    for (; *text; text++) {
        if (*text == '"')
            putc('"', writer->out);
        putc(*text, writer->out);
    }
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

static void put_settings(struct writer *writer, const struct grid *grid)
{
    for (size_t i = 0; i < grid->fleet_count; i++) {
        put_cell(writer, "fleet", ',');
        put_cell(writer, grid->fleets[i].name, ',');
        put_number(writer, grid->fleets[i].taxis, '\n');
    }
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++) {
        const struct setting_kind *kind = &setting_kinds[setting];
        const struct setting_list *list = &grid->lists[setting];

        if (setting == SETTING_FLEET)
            continue;
        for (size_t i = 0; i < list->count && !isnan(list->values[i]); i++) {
            put_cell(writer, "setting", ',');
            put_cell(writer, kind->option, ',');
            if (is_choice(setting))
                put_cell(writer,
                         choice_name(setting, (size_t)list->values[i]).text,
                         '\n');
            else
                put_number(writer, list->values[i], '\n');
        }
    }
}

static uint64_t fingerprint(const struct findings *findings, uint64_t hash)
{
    const char *const settings[] = {
        PACKAGE_VERSION, record_find(&findings->setup->facts, "seed"),
        record_find(&findings->setup->facts, "rows")};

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
    put_settings(&writer, grid);
    put_fields(&writer, "note", &findings->setup->notes);
    put_fields(&writer, "fact", &findings->setup->facts);
    put_cell(&writer, "figures", ',');
    for (size_t i = 0; i < METRIC_COUNT; i++)
        put_cell(&writer, metric_kinds[i].key,
                 i + 1 < METRIC_COUNT ? ',' : '\n');
    for (size_t run = shard.index; run < grid_runs(grid); run += shard.count) {
        put_cell(&writer, "run", ',');
        put_number(&writer, (double)run, ',');
        for (size_t i = 0; i < METRIC_COUNT; i++)
            put_number(&writer, findings->sweep->results[run].metrics[i],
                       i + 1 < METRIC_COUNT ? ',' : '\n');
    }
    fprintf(out, "end,%016" PRIx64 "\n", writer.checksum);
}
