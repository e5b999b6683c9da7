/* Daily shifts that cover hourly needs, against a search by another method. */
#include "test.h"

#include "study/cover.h"

/*
 * Whether `total` shifts can do. Each need bounds a difference of two running
 * totals of starts, and such bounds are feasible unless they keep rising.
 */
static bool total_can_cover(const uint32_t needs[], int span, long total)
{
    long before[HOURS_A_DAY + 1] = {0};

    for (int pass = 0; pass < 4 * HOURS_A_DAY; pass++) {
        bool rose = false;

        for (int hour = 0; hour < HOURS_A_DAY; hour++) {
            const int first = hour + 1 - span;
            const long earlier = first >= 0
                                     ? before[first]
                                     : before[first + HOURS_A_DAY] - total;
            long least = earlier + needs[hour];

            if (before[hour] > least)
                least = before[hour];
            if (least > before[hour + 1]) {
                before[hour + 1] = least;
                rose = true;
            }
        }
        if (before[HOURS_A_DAY] - total > before[0]) {
            before[0] = before[HOURS_A_DAY] - total;
            rose = true;
        }
        if (before[0] + total > before[HOURS_A_DAY]) {
            before[HOURS_A_DAY] = before[0] + total;
            rose = true;
        }
        if (!rose)
            return true;
    }
    return false;
}

static void draw_needs(uint32_t needs[], uint64_t most, int number)
{
    ts_rng rng;

    ts_rng_seed(&rng, 11, (uint64_t)number);
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
        needs[hour] = (uint32_t)ts_below(&rng, most + 1);
}

static double cover_with(struct timetable *timetable, const uint32_t needs[])
{
    cover_needs(timetable, needs);
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
        ck_assert_uint_ge(on_duty_in(timetable, hour), needs[hour]);
    return hours_a_day(timetable);
}

START_TEST(one_length_is_covered_with_the_fewest_shifts)
{
    const int span = 1 + _i % HOURS_A_DAY;
    struct timetable timetable = {{span * HOUR}, 1, {{0}}};
    uint32_t needs[HOURS_A_DAY];

    draw_needs(needs, _i < 2 * HOURS_A_DAY ? 4 : 10000, _i);
    cover_with(&timetable, needs);
    ck_assert(total_can_cover(needs, span, shifts_a_day(&timetable)));
    ck_assert(!total_can_cover(needs, span, shifts_a_day(&timetable) - 1L));
}
END_TEST

/* The needs are those of some plan with no slack, so nothing is cheaper. */
START_TEST(mixed_lengths_come_within_a_shift_of_each)
{
    struct timetable timetable = {{4 * HOUR, 7 * HOUR, 10 * HOUR}, 3, {{0}}};
    uint32_t needs[HOURS_A_DAY];

    for (int i = 0; i < 3; i++)
        draw_needs(timetable.starts[i], 50, 3 * _i + i);
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
        needs[hour] = on_duty_in(&timetable, hour);

    const double least = hours_a_day(&timetable);
    ck_assert_double_le(cover_with(&timetable, needs), least + 4 + 7 + 10);
}
END_TEST

/* Each taxi needs three shifts for eleven hours, and none need overlap. */
START_TEST(spare_hours_are_not_stacked)
{
    struct timetable timetable = {{4 * HOUR, 8 * HOUR}, 1 + _i % 2, {{0}}};
    uint32_t needs[HOURS_A_DAY] = {0};

    for (int i = 0; i < 11; i++)
        needs[(_i / 2 + i) % HOURS_A_DAY] = 3;
    ck_assert_double_eq(cover_with(&timetable, needs), 36);
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
        ck_assert_uint_le(on_duty_in(&timetable, hour), 3);
}
END_TEST

/* Seventeen hours take three shifts, and the third may as well be of use. */
START_TEST(shifts_keep_out_of_a_closed_night)
{
    struct timetable timetable = {{8 * HOUR}, 1, {{0}}};
    uint32_t needs[HOURS_A_DAY] = {0};

    for (int i = 0; i < 17; i++)
        needs[(_i + i) % HOURS_A_DAY] = 3;
    ck_assert_double_eq(cover_with(&timetable, needs), 72);
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
        if (needs[hour] == 0)
            ck_assert_uint_eq(on_duty_in(&timetable, hour), 0);
}
END_TEST

void add_cover_tests(TCase *tests)
{
    tcase_add_loop_test(tests, one_length_is_covered_with_the_fewest_shifts, 0,
                        3 * HOURS_A_DAY);
    tcase_add_loop_test(tests, mixed_lengths_come_within_a_shift_of_each, 0,
                        20);
    tcase_add_loop_test(tests, spare_hours_are_not_stacked, 0, 2 * HOURS_A_DAY);
    tcase_add_loop_test(tests, shifts_keep_out_of_a_closed_night, 0,
                        HOURS_A_DAY);
}
