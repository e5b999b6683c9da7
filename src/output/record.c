#include "config.h"

#include "output/record.h"

#include "base/memory.h"
#include "output/escape.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static size_t position_of(const struct record *record, const char *key)
{
    size_t at = 0;

    while (at < record->count && strcmp(record->fields[at].key, key) != 0)
        at++;
    return at;
}

const char *record_find(const struct record *record, const char *key)
{
    const size_t at = position_of(record, key);

    return at < record->count ? record->fields[at].value : NULL;
}

void record_add(struct record *record, const char *key, const char *value,
                bool is_text)
{
    const size_t at = position_of(record, key);

    if (at == record->count) {
        RESERVE(record->fields, record->capacity, record->count + 1);
        record->fields[record->count++] =
            (struct field){.key = format_text("%s", key)};
    }
    free(record->fields[at].value);
    record->fields[at].value = format_text("%s", value);
    record->fields[at].is_text = is_text;
}

void record_number(struct record *record, const char *key, double value)
{
    char digits[32] = "";

    if (isfinite(value))
        snprintf(digits, sizeof digits, "%.12g", value + 0.0);
    record_add(record, key, digits, false);
}

void record_clause(struct record *record, const char *key, const char *format,
                   ...)
{
    const char *before = record_find(record, key);
    va_list arguments;

    va_start(arguments, format);
    char *clause = format_list(format, arguments);
    va_end(arguments);

    char *text = format_text("%s%s%s", before ? before : "",
                             before && *before ? "; " : "", clause);
    record_text(record, key, text);
    free(text);
    free(clause);
}

void record_append(struct record *record, const struct record *more)
{
    for (size_t i = 0; i < more->count; i++)
        record_add(record, more->fields[i].key, more->fields[i].value,
                   more->fields[i].is_text);
}

void record_clear(struct record *record)
{
    for (size_t i = 0; i < record->count; i++) {
        free(record->fields[i].key);
        free(record->fields[i].value);
    }
    free(record->fields);
    *record = (struct record){0};
}

void record_put_json(FILE *out, const struct record *record,
                     const char *separator)
{
    for (size_t i = 0; i < record->count; i++) {
        const struct field *field = &record->fields[i];

        fputs(i ? separator : "", out);
        put_json(out, field->key);
        fputs(": ", out);
        if (field->is_text)
            put_json(out, field->value);
        else
            fputs(*field->value ? field->value : "null", out);
    }
}

static bool is_nested(const struct field *field)
{
    return !field->is_text && (*field->value == '{' || *field->value == '[');
}

static void put_csv_row(FILE *out, const struct record *record, bool is_header)
{
    const char *separator = "";

    for (size_t i = 0; i < record->count; i++) {
        const struct field *field = &record->fields[i];

        if (is_nested(field))
            continue;
        fputs(separator, out);
        separator = ",";
        if (is_header)
            put_csv(out, field->key);
        else if (field->is_text)
            put_csv(out, field->value);
        else
            fputs(field->value, out);
    }
    putc('\n', out);
}

void record_put_csv(FILE *out, const struct record *record, bool with_header)
{
    if (with_header)
        put_csv_row(out, record, true);
    put_csv_row(out, record, false);
}
