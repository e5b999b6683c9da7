/* Numbers, durations and times. Epoch values are from date(1). */
#include "test.h"

#include "base/calendar.h"
#include "input/values.h"

struct reading {
    const char *text;
    double value;
};

static void check_value(const char *text, double found, double wanted)
{
    ck_assert_msg(found == wanted || (isnan(found) && isnan(wanted)),
                  "'%s' gave %.17g", text, found);
}

static const struct reading numbers[] = {
    {"12", 12},
    {"-0.5", -0.5},
    {".79", 0.79},
    {"+3.", 3},
    {"$8.75", 8.75},
    {"-$8.75", -8.75},
    {"($8.75)", -8.75},
    {"8,75 €", 8.75},
    {"EUR 8,75", 8.75},
    {"1,234.50", 1234.5},
    {"1.234,50", 1234.5},
    {"1 234,5", 1234.5},
    {"1'234.5", 1234.5},
    {"1,234,567", 1234567},
    {"0,125", 0.125},
    {"1234,567", 1234.567},
    {"1.5E+03", 1500},
    {"−73.9", -73.9},
    {"73.9-", -73.9},
    {"１2", NAN},
    {"8.9000000000000004", 8.9},
    {"", NAN},
    {"-", NAN},
    {"NA", NAN},
    {"nan", NAN},
    {"inf", NAN},
    {"1e999", NAN},
    {"0x10", NAN},
    {"1.2.3", NAN},
    {"12 apples", NAN},
    {"1-2", NAN},
    {"10分", NAN},
    {"5万", NAN},
    {"12 30", NAN},
    {"40°45'", NAN},
    {"40.75°", 40.75},
    {"₹120", 120},
    {"--5", NAN},
    {"0.123456789012", 0.123456789012},
    {"0.1234567x", NAN},
};

START_TEST(reads_numbers)
{
    struct dialect dialect = {0};

    check_value(numbers[_i].text,
                parse_number(cell_of(numbers[_i].text), &dialect),
                numbers[_i].value);
    ck_assert(!dialect.unsure_of_number);
}
END_TEST

START_TEST(three_digits_after_a_mark_depend_on_the_file)
{
    struct dialect dialect = {0};

    parse_number(cell_of("1,234"), &dialect);
    ck_assert(dialect.unsure_of_number);
    ck_assert_double_eq(parse_degrees(cell_of("40,773"), &dialect), 40.773);
    ck_assert_double_eq(parse_number(cell_of("1,234"), &dialect), 1.234);
    ck_assert_double_eq(parse_number(cell_of("1.234"), &dialect), 1234);
}
END_TEST

static const struct reading durations[] = {
    {"90", 90},
    {"90s", 90},
    {"1h30m", 5400},
    {"1.5 hours", 5400},
    {"0:12:30", 750},
    {"0 days 00:12:30", 750},
    {"12:30", NAN},
    {"1h30", NAN},
    {"5x", NAN},
    {"m", NAN},
    {"PT1H2M3.5S", 3723.5},
    {"P1DT0M", 86400},
    {"P1M", NAN},
    {"PT", NAN},
    {"1 hr 5 mins", 3900},
};

START_TEST(reads_durations)
{
    check_value(
        durations[_i].text,
        parse_duration(cell_of(durations[_i].text), 1, &(struct dialect){0}),
        durations[_i].value);
}
END_TEST

#define MOMENT 1490475343.0 /* 2017-03-25 20:55:43 UTC */

static const struct reading moments[] = {
    {"2017-03-25 20:55:43", MOMENT},
    {"2017-03-25T20:55:43.250", MOMENT + 0.25},
    {"2017-03-25T20:55:43Z", MOMENT},
    {"2017-03-25 16:55:43-04:00", MOMENT},
    {"2017-03-26T02:25:43+0530", MOMENT},
    {"2017-03-25 20:55:43 UTC", MOMENT},
    {"2017/3/25 20:55:43", MOMENT},
    {"03/25/2017 8:55:43 PM", MOMENT},
    {"25/03/2017 20:55:43", MOMENT},
    {"25.03.17 20:55:43", MOMENT},
    {"25-Mar-2017 20:55:43", MOMENT},
    {"March 25th, 2017 8:55:43 p.m.", MOMENT},
    {"Sat, 25 Mar 2017 20:55:43 GMT", MOMENT},
    {"2017 Mar 25 08:55:43 PM", MOMENT},
    {"20170325T205543", MOMENT},
    {"20170325205543", MOMENT},
    {"1490475343", MOMENT},
    {"1490475343000", MOMENT},
    {"3/25/2017 20:55", MOMENT - 43},
    {"3/25/2017 12:00 AM", 1490400000},
    {"3/25/2017 12:00 PM", 1490443200},
    {"2017-03-25", 1490400000},
    {"2016-02-29 00:00:00", 1456704000},
    {"08:30", 30600},
    {"12.5", 12.5},
    {"2017-02-29 00:00:00", NAN},
    {"2017-03-25 25:00:00", NAN},
    {"2017-03-25 20:61", NAN},
    {"2017-03-25 20", NAN},
    {"13/13/2017", NAN},
    {"soon", NAN},
    {"2017-03-25 오후 8:55:43", MOMENT},
    {"2017. 3. 25. 오전 8:55:43", MOMENT - 43200},
    {"2017年3月25日 下午8:55:43", MOMENT},
    {"25/03/2017 8:55:43 p.\u00a0m.", MOMENT},
    {"3/25/17, 8:55:43\u202fPM", MOMENT},
    {"201703252055", MOMENT - 43},
    {"2017-03-25 20:55:42.999999", MOMENT},
    {"1899-12-30 08:30:00", 30600},
    {"8 pm", 72000},
    {"2017-03-25 вечер 8:55:43", NAN},
    {"2017-03-25 8:55:43 amber", NAN},
    {"2017-03-25 8:55:43 Zagreb", NAN},
    {"2017-03-25 8:55:43-", NAN},
    {"25 Market 2017", NAN},
    {"2017-03-25 20:5x:43", NAN},
    {"2017-03-25 20:55:4:", NAN},
    {"55:43.0", NAN},
    {"170325205543", NAN},
};

START_TEST(reads_times)
{
    struct dialect dialect = {0};
    const struct moment moment =
        parse_moment(cell_of(moments[_i].text), &dialect);

    check_value(moments[_i].text, moment.seconds - moment.offset,
                moments[_i].value);
    ck_assert(!dialect.unsure_of_date);
}
END_TEST

/* seconds_to_date() calls gmtime_r(), so a round trip checks the way back. */
START_TEST(dates_agree_with_the_c_library)
{
    for (int day = -30000; day < 60000; day += 7) {
        const struct date date = seconds_to_date((double)day * DAY);

        if (date_to_seconds(date.year, date.month, date.day) !=
            (double)day * DAY)
            ck_abort_msg("day %d", day);
    }
}
END_TEST

void add_values_tests(TCase *tests)
{
    tcase_add_loop_test(tests, reads_numbers, 0, CASES(numbers));
    tcase_add_test(tests, three_digits_after_a_mark_depend_on_the_file);
    tcase_add_loop_test(tests, reads_durations, 0, CASES(durations));
    tcase_add_loop_test(tests, reads_times, 0, CASES(moments));
    tcase_add_test(tests, dates_agree_with_the_c_library);
}
