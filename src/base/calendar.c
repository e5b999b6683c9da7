#include "config.h"

#include "base/calendar.h"

#include <stdbool.h>
#include <time.h>

double date_to_seconds(int year, int month, int day)
{
    static const short days_before[] = {0,   31,  59,  90,  120, 151, 181,
                                        212, 243, 273, 304, 334, 365};
    enum { DAYS_BEFORE_1970 = 719162 };

    if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1)
        return NAN;

    const bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    const int day_of_year = days_before[month - 1] + (leap && month > 2) + day;
    if (day_of_year > days_before[month] + (leap && month >= 2))
        return NAN;

    const int past = year - 1;
    const int days = 365 * past + past / 4 - past / 100 + past / 400 +
                     day_of_year - 1 - DAYS_BEFORE_1970;
    return (double)days * DAY;
}

struct date seconds_to_date(double seconds)
{
    const time_t whole = (time_t)floor(seconds);
    struct tm parts = {0};

    gmtime_r(&whole, &parts);
    return (struct date){parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday,
                         parts.tm_wday};
}
