/* The frame of a report, and the parts of it that are not charts. */
#ifndef OUTPUT_REPORT_PAGE_H
#define OUTPUT_REPORT_PAGE_H

#include "output/record.h"
#include "output/words.h"

/* Escapes the text, and keeps each figure on one line with its unit. */
void put_prose(FILE *out, const char *text);

/*
 * What was studied, which may be null, and then the answer. Its first sentence
 * is the headline.
 */
void page_begin(FILE *out, const struct record *studied, const char *answer);
void page_heading(FILE *out, const char *text);
void page_paragraph(FILE *out, const char *text);
/* A paragraph in small type. */
void page_aside(FILE *out, const char *text);
void page_warning(FILE *out, const char *text);
void page_notes(FILE *out, const struct record *notes);

struct key_figure {
    struct words value, label, remark;
};

void page_figures(FILE *out, const struct key_figure figures[], size_t count);

/* A header opens a table. */
void page_row(FILE *out, const struct words cells[], size_t count,
              bool is_header);
/* A table so wide that a phone shows each row as a card, with the labels. */
void page_begin_cards(FILE *out, const struct words header[], size_t count);
void page_card(FILE *out, const struct words cells[],
               const struct words labels[], size_t count);
void page_end_table(FILE *out);

/* `notes` may be null. */
void page_end(FILE *out, const char *command, const struct record *settings,
              const struct record *notes);

#endif
