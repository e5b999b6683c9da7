#include "config.h"

#include "output/report/page.h"

#include "base/ascii.h"
#include "base/memory.h"
#include "output/escape.h"
#include "output/report/style.h"

#include <stdlib.h>
#include <string.h>

/* What is longer is no figure, and must be free to wrap. */
enum { LONGEST_FIGURE = 24 };

/* Each of these gives the end of what it names, or `text` if that is absent. */
static const char *past_number(const char *text)
{
    while (is_digit(*text))
        text += 1 + (text[1] && strchr(",.:", text[1]) && is_digit(text[2]));
    return text + (*text == '%');
}

static const char *past_unit(const char *text)
{
    if (text[0] != ' ' || !is_letter(text[1]))
        return text;
    text++;
    while (is_letter(*text) || *text == '/' || *text == '-')
        text++;
    if (text[-1] == '/' && is_digit(*text)) /* as in kWh/100 km */
        return past_unit(past_number(text));
    return text;
}

/* Such as "866 taxis", "827 to 866", "4 min 10 s" or "40.7, -73.9)". */
static const char *past_figure(const char *text)
{
    const char *end = past_number(text);

    if (strncmp(end, ", ", 2) == 0) {
        const char *pair = past_number(end + 2 + (end[2] == '-'));

        if (*pair != ')')
            return end;

        const char *unit = past_unit(pair + 1);
        return unit - pair <= (int)strlen(") km") ? unit : pair;
    }
    if (strncmp(end, " to ", 4) == 0 && is_digit(end[4]))
        end = past_number(end + 4);
    if (end[-1] == '%')
        return end;

    const bool has_parts =
        strncmp(end, " h ", 3) == 0 || strncmp(end, " min ", 5) == 0;
    end = past_unit(end);
    return has_parts && is_digit(end[1]) ? past_unit(past_number(end + 1))
                                         : end;
}

static void put_part(FILE *out, const char *from, const char *to)
{
    char *part = format_text("%.*s", (int)(to - from), from);

    put_html(out, part);
    free(part);
}

void put_prose(FILE *out, const char *text)
{
    const char *done = text;

    for (const char *at = text; *at; at++) {
        if (at < done || !is_digit(*at) ||
            (at > text && !strchr(" (<>+-", at[-1])))
            continue;

        const char *end = past_figure(at);
        if (end - at > LONGEST_FIGURE || !memchr(at, ' ', (size_t)(end - at)))
            continue;
        put_part(out, done, at);
        fputs("<span class=\"n\">", out);
        put_part(out, at, end);
        fputs("</span>", out);
        done = end;
    }
    put_html(out, done);
}

static void put_element(FILE *out, const char *tag, const char *text)
{
    fprintf(out, "<%s>", tag);
    put_prose(out, text);
    fprintf(out, "</%s>\n", tag);
}

void page_begin(FILE *out, const struct record *studied, const char *answer)
{
    const char *stop = strstr(answer, ". ");
    char *headline = stop ? format_text("%.*s.", (int)(stop - answer), answer)
                          : format_text("%s", answer);

    fputs("<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" "
          "content=\"width=device-width,initial-scale=1\">\n<title>",
          out);
    put_html(out, headline);
    fputs("</title>\n", out);
    put_style(out);
    fputs("</head>\n<body>", out);
    if (studied) {
        fputs("<header>", out);
        page_notes(out, studied);
        fputs("</header>\n", out);
    }
    fputs("<main>\n", out);
    put_element(out, "h1", headline);
    if (stop)
        page_paragraph(out, stop + 2);
    free(headline);
}

void page_heading(FILE *out, const char *text)
{
    put_element(out, "h2", text);
}

void page_paragraph(FILE *out, const char *text)
{
    put_element(out, "p", text);
}

void page_aside(FILE *out, const char *text)
{
    fputs("<p class=\"aside\">", out);
    put_prose(out, text);
    fputs("</p>\n", out);
}

void page_warning(FILE *out, const char *text)
{
    fputs("<p class=\"warning\">Warning: ", out);
    put_prose(out, text);
    fputs(".</p>\n", out);
}

void page_notes(FILE *out, const struct record *notes)
{
    fputs("<dl>\n", out);
    for (size_t i = 0; i < notes->count; i++) {
        put_element(out, "dt", notes->fields[i].key);
        put_element(out, "dd", notes->fields[i].value);
    }
    fputs("</dl>\n", out);
}

void page_figures(FILE *out, const struct key_figure figures[], size_t count)
{
    fputs("<ul class=\"figures\">\n", out);
    for (size_t i = 0; i < count; i++) {
        fputs("<li><strong>", out);
        put_html(out, figures[i].value.text);
        fputs("</strong> ", out);
        put_prose(out, figures[i].label.text);
        putc(' ', out);
        put_element(out, "small", figures[i].remark.text);
        fputs("</li>\n", out);
    }
    fputs("</ul>\n", out);
}

/* A figure's interval is set small, below it. */
static void put_figure(FILE *out, const char *text)
{
    const char *interval = strstr(text, " (");

    put_part(out, text, interval ? interval + 1 : text + strlen(text));
    if (interval)
        put_element(out, "small", interval + 1);
}

void page_card(FILE *out, const struct words cells[],
               const struct words labels[], size_t count)
{
    fputs("<tr>", out);
    for (size_t i = 0; i < count; i++) {
        fputs("<td", out);
        if (labels) {
            fputs(" data-label=\"", out);
            put_html(out, labels[i].text);
            putc('"', out);
        }
        putc('>', out);
        if (i == 0)
            put_prose(out, cells[i].text);
        else
            put_figure(out, cells[i].text);
        fputs("</td>", out);
    }
    fputs("</tr>\n", out);
}

static void begin_table(FILE *out, const char *classes,
                        const struct words header[], size_t count)
{
    fprintf(out, "<div class=\"%s\"><table>\n<tr>", classes);
    for (size_t i = 0; i < count; i++)
        put_element(out, "th", header[i].text);
    fputs("</tr>\n", out);
}

void page_row(FILE *out, const struct words cells[], size_t count,
              bool is_header)
{
    if (is_header)
        begin_table(out, "table", cells, count);
    else
        page_card(out, cells, NULL, count);
}

void page_begin_cards(FILE *out, const struct words header[], size_t count)
{
    begin_table(out, "table cards", header, count);
}

void page_end_table(FILE *out)
{
    fputs("</table></div>\n", out);
}

void page_end(FILE *out, const char *command, const struct record *settings,
              const struct record *notes)
{
    fputs("</main><footer>\n", out);
    if (notes) {
        page_heading(out, "Input and method");
        page_notes(out, notes);
    }
    page_heading(out, "Settings");
    page_notes(out, settings);
    page_heading(out, "Command");
    fputs("<pre>", out);
    put_html(out, command);
    fputs("</pre>\n<p>" PACKAGE_STRING "</p></footer></body></html>\n", out);
}
