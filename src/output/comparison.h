/* The table that compares settings, shared by the terminal and the report. */
#ifndef OUTPUT_COMPARISON_H
#define OUTPUT_COMPARISON_H

#include "output/findings.h"

enum { MOST_TABLE_COLUMNS = SETTING_COUNT + 10 };

/* Row 0 is the header, then a row a variant. Gives the number of cells. */
size_t table_row(const struct findings *findings, size_t number,
                 struct words cells[MOST_TABLE_COLUMNS]);

#endif
