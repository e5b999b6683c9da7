/* Sets of days of the week, as people write them. */
#ifndef INPUT_WEEKDAYS_H
#define INPUT_WEEKDAYS_H

#include "input/cell.h"

enum { DAYS_A_WEEK = 7, EVERY_WEEKDAY = 0x7f };

/* "mon-fri" or "Sat, Sunday" as a bit a day, from Sunday; 0 if unreadable. */
unsigned parse_weekdays(struct cell cell);

#endif
