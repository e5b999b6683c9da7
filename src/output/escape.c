#include "config.h"

#include "output/escape.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static uint32_t next_character(const char **text)
{
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    const int extra =
        (bytes[0] >= 0xc0) + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t code = bytes[0] & (0x7fU >> extra);

    for (int i = 1; i <= extra; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return bytes[0];
        code = code << 6 | (bytes[i] & 0x3f);
    }
    if (extra == 0 || code < least[extra] || code > 0x10ffff ||
        (code >= 0xd800 && code <= 0xdfff))
        return bytes[0];
    *text += extra;
    return code;
}

static void put_character(FILE *out, uint32_t code)
{
    static const unsigned leads[] = {0, 0xc0, 0xe0, 0xf0};
    int extra = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);

    putc_unlocked((int)(leads[extra] | code >> 6 * extra), out);
    while (extra-- > 0)
        putc_unlocked((int)(0x80 | (code >> 6 * extra & 0x3f)), out);
}

static bool is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7f && code < 0xa0);
}

void put_json(FILE *out, const char *text)
{
    putc('"', out);
    while (*text) {
        const uint32_t code = next_character(&text);

        if (code == '"' || code == '\\')
            putc('\\', out);
        if (is_control(code))
            fprintf(out, "\\u%04x", (unsigned)code);
        else
            put_character(out, code);
    }
    putc('"', out);
}

void put_csv(FILE *out, const char *text)
{
    /* Spreadsheets also split at semicolons and tabs. */
    const bool quoted = strpbrk(text, "\",;\t\r\n") != NULL;
    const char first = text[strspn(text, " ")];

    if (quoted)
        putc('"', out);
    if (first && strchr("=+-@\t\r\n", first))
        putc('\'', out);
    while (*text) {
        const uint32_t code = next_character(&text);

        if (code == '"')
            putc('"', out);
        put_character(out, code);
    }
    if (quoted)
        putc('"', out);
}

void put_html(FILE *out, const char *text)
{
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;",
                                           "&#39;"};

    while (*text) {
        const uint32_t code = next_character(&text);
        const char *found = code < 0x80 ? strchr(special, (int)code) : NULL;

        if (found)
            fputs(entities[found - special], out);
        else
            put_character(out, is_control(code) ? ' ' : code);
    }
}

void put_plain(FILE *out, const char *text)
{
    while (*text) {
        const uint32_t code = next_character(&text);

        put_character(out, is_control(code) && code != '\n' ? '?' : code);
    }
}
