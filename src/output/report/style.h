/* How a report looks. */
#ifndef OUTPUT_REPORT_STYLE_H
#define OUTPUT_REPORT_STYLE_H

#include <stdio.h>

/* Colours are classes of the style sheet: "i" and the number. */
enum ink {
#define INK(id, colour) id,
#include "output/report/inks.def"
#undef INK
    INK_COUNT
};

enum { SERIES_INKS = INK_COUNT - INK_SERIES };

void put_style(FILE *out);

#endif
