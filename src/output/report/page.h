/* The frame of a report, and the parts of it that are not charts. */
#ifndef OUTPUT_REPORT_PAGE_H
#define OUTPUT_REPORT_PAGE_H

#include "output/record.h"
#include "output/words.h"

/* `rest` may be null. */
void page_begin(FILE *out, const char *answer, const char *rest);
void page_heading(FILE *out, const char *text);
void page_paragraph(FILE *out, const char *text);
void page_notes(FILE *out, const struct record *notes);
/* The first row opens the table; a row of no cells closes it. */
void page_row(FILE *out, const struct words cells[], size_t count,
              bool is_header);
/* `notes` and `settings` may be null. */
void page_end(FILE *out, const char *command, const struct record *settings,
              const struct record *notes);

#endif
