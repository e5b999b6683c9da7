/* Scripts count CSV columns, so a released one never moves. */
#ifndef OUTPUT_CSV_ORDER_H
#define OUTPUT_CSV_ORDER_H

#include "output/record.h"

void put_new_columns_last(struct record *record);

#endif
