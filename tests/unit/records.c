/* What a trip file records beside its trips, and zones' outlines. */
#include "test.h"

#include "base/memory.h"
#include "input/demand.h"

#include <stdlib.h>
#include <unistd.h>

static struct demand read_text(const char *text)
{
    char path[] = "records-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    struct demand demand = {0};
    struct failure failure = {0};

    fputs(text, file);
    fclose(file);
    if (demand_read(&demand, (const char *[]){path}, 1,
                    &(struct trip_options){0}, &failure))
        demand_clean(&demand, 3 * HOUR, &failure);
    unlink(path);
    ck_assert_str_eq(failure.message, "");
    return demand;
}

START_TEST(a_wait_runs_to_the_arrival_where_the_file_has_one)
{
    struct demand demand = read_text(
        "request_time,on_scene_time,pickup_time,duration,origin,destination\n"
        "23:58,00:01,00:05,600,a,b\n"
        "10:00,,10:05,600,a,b\n"
        "11:00,10:59,11:02,600,a,b\n");

    ck_assert_double_eq(demand_recorded_wait(&demand, 0), 180);
    ck_assert_double_eq(demand_recorded_boarding(&demand, 0), 240);
    ck_assert_double_nan(demand_recorded_wait(&demand, 1));
    ck_assert_double_nan(demand_recorded_boarding(&demand, 1));
    ck_assert_double_nan(demand_recorded_wait(&demand, 2));
    ck_assert_double_eq(demand_recorded_boarding(&demand, 2), 180);
    demand_free(&demand);

    demand = read_text(
        "request_time,pickup_time,duration,origin,destination\n5,95,600,a,b\n");
    ck_assert_double_eq(demand_recorded_wait(&demand, 0), 90);
    ck_assert_double_nan(demand_recorded_metres(&demand, 0));
    ck_assert_double_eq(demand.trips[0].time, FIRST_MIDNIGHT + 5);
    ck_assert_ptr_null(demand.boardings.values);
    demand_free(&demand);
}
END_TEST

START_TEST(a_booking_stands_at_its_earliest_pickup)
{
    struct demand demand = read_text(
        "request_time,earliest_pickup,pickup_time,dropoff_time,origin,"
        "destination,Passenger Count,wheelchair\n"
        "06:00,,07:00,07:10,a,b,0,N\n"
        "06:00,,08:00,08:10,a,b,,\n"
        "06:00,09:00,09:05,09:15,a,b,3.0,Yes\n"
        "17:00,08:00,08:05,08:15,a,b,1,1\n");
    static const double hours[] = {6, 8, 9, 32};
    static const double notices[] = {0, 2, 3, 15};

    for (uint32_t row = 0; row < 4; row++) {
        ck_assert_double_eq(demand.trips[row].time,
                            FIRST_MIDNIGHT + hours[row] * HOUR);
        ck_assert_double_eq(demand.trips[row].ride, 600);
        ck_assert_double_eq(demand_notice(&demand, row), notices[row] * HOUR);
        ck_assert(!isnan(demand_recorded_wait(&demand, row)) == (row == 0));
        ck_assert_uint_eq(demand_passengers(&demand, row), row == 2 ? 3 : 1);
        ck_assert((demand_wheelchairs(&demand, row) > 0) == (row >= 2));
    }
    ck_assert_double_eq(demand.longest_notice, 15 * HOUR);
    demand_free(&demand);
}
END_TEST

/* The straight line is 4 km. */
START_TEST(a_bare_distance_takes_the_unit_that_fits)
{
    static const struct {
        const char *cell;
        double metres;
    } cases[] = {{"5200", 5200},
                 {"5.2", 5200},
                 {"4.0", 4000},
                 {"3.2", 5149.9},
                 {"17000", 5181.6}};
    char text[100];

    snprintf(text, sizeof text,
             "time,origin_x,origin_y,dest_x,dest_y,distance\n0,0,0,4000,0,%s\n",
             cases[_i].cell);

    struct demand demand = read_text(text);
    ck_assert_double_eq_tol(demand_recorded_metres(&demand, 0),
                            cases[_i].metres, 0.1);
    demand_free(&demand);
}
END_TEST

static const struct zone *dest_of(const struct demand *demand, size_t trip)
{
    return &demand->zones.items[demand->trips[trip].dest.x];
}

START_TEST(the_tlc_has_a_zone_outside_and_one_unknown)
{
    struct demand demand = read_text("time,duration,PULocationID,DOLocationID\n"
                                     "0,600,9,265\n"
                                     "1,600,7,265\n"
                                     "2,600,7,264\n"
                                     "3,600,7,9\n");

    ck_assert_str_eq(dest_of(&demand, 0)->name, "outside from 9");
    ck_assert_int_eq(dest_of(&demand, 1)->outside_of, demand.trips[1].origin.x);
    ck_assert_uint_eq(dest_of(&demand, 3)->outside_of, NO_INDEX);
    ck_assert_uint_eq(demand.left_city, 2);
    ck_assert(demand_repaired(&demand, 2) && demand.flawed_count == 1);
    demand_free(&demand);
}
END_TEST

START_TEST(chicago_has_tracts_and_centred_ticks)
{
    char *text = NULL;

    append_text(
        &text,
        "Trip Start Timestamp,Trip Seconds,Pickup Census Tract,Pickup "
        "Community Area,Dropoff Community Area,"
        "Pickup Centroid Latitude,Pickup Centroid Longitude,Dropoff Centroid "
        "Latitude,Dropoff Centroid Longitude\n");
    for (int i = 0; i < 10; i++)
        append_text(&text, "05/16/2022 08:%d:00,600,%s,8,,41.9,-87.%d,,\n",
                    i < 5 ? 15 : 30, i < 2 ? "170310" : "", 61 + i);

    struct demand demand = read_text(text);
    ck_assert(demand.tick == 15 * MINUTE && demand.tick_is_centred);
    ck_assert_str_eq(dest_of(&demand, 0)->name, "outside from 8");
    /* Tracts are numbered from the west, not as they came. */
    ck_assert(demand.trips[0].origin.y == 2 && demand.trips[1].origin.y == 1 &&
              demand.trips[2].origin.y == 0);
    ck_assert_double_eq(demand.zones.tracts[1].x, -87.61);
    demand_free(&demand);
    free(text);
}
END_TEST

START_TEST(thin_days_at_the_ends_are_stray)
{
    char *text = NULL;

    append_text(&text, "time,duration,origin,destination\n"
                       "2023-09-09 10:00,600,a,b\n"
                       "2023-09-10 23:58,600,a,b\n"
                       "2023-09-15 09:00,600,a,b\n");
    for (int i = 0; i < 4 * 288; i++)
        append_text(&text, "2023-09-%d %02d:%02d,600,a,b\n", 11 + i / 288,
                    i % 288 / 12, i % 12 * 5);

    struct demand demand = read_text(text);
    ck_assert_uint_eq(demand.flaw_counts[STRAY_DATE], 2);
    ck_assert(demand.flawed[0].row == 0 && demand.flawed[1].row == 2);
    demand_free(&demand);
    free(text);
}
END_TEST

/* A 4 by 4 square less a unit hole at its corner, and a unit square apart. */
START_TEST(an_outline_has_the_centroid_of_its_area)
{
    static const char *const spellings[] = {
        "MULTIPOLYGON(((0 0,4 0,4 4,0 4,0 0),(0 0,1 0,1 1,0 1,0 0)),((9 0,10 "
        "0,10 1,9 1,9 0)))",
        "SRID=1;MultiPolygon Z (((0 0 7, 0 4 7, 4 4 7, 4 0 7), (0 0 7, 1 0 7,"
        " 1 1 7, 0 1 7)),\n"
        " ((9 0 7, 9 1 7, 1e1 1 7, 10 0 7)))"};
    struct outline outline = {0};

    ck_assert(parse_wkt_polygon(cell_of(spellings[_i]), 1, &outline));
    ck_assert(outline.ring_count == 3 && outline.ring_ends[2] == 12);
    ck_assert_double_eq_tol(outline.area, 16, 1e-9);
    ck_assert_double_eq_tol(outline.moment.x, 16 * 2 - 0.5 + 9.5, 1e-9);
    ck_assert_double_eq_tol(outline.moment.y, 16 * 2 - 0.5 + 0.5, 1e-9);
    ck_assert(
        !parse_wkt_polygon(cell_of("POLYGON ((0 0, 1 0, 1 1"), 1, &outline));
    ck_assert_double_nan(parse_wkt_point(cell_of("POINT (1 2) and more")).x);
    outline_free(&outline);
}
END_TEST

void add_records_tests(TCase *tests)
{
    tcase_add_test(tests, a_wait_runs_to_the_arrival_where_the_file_has_one);
    tcase_add_test(tests, a_booking_stands_at_its_earliest_pickup);
    tcase_add_loop_test(tests, a_bare_distance_takes_the_unit_that_fits, 0, 5);
    tcase_add_test(tests, the_tlc_has_a_zone_outside_and_one_unknown);
    tcase_add_test(tests, chicago_has_tracts_and_centred_ticks);
    tcase_add_test(tests, thin_days_at_the_ends_are_stray);
    tcase_add_loop_test(tests, an_outline_has_the_centroid_of_its_area, 0, 2);
}
