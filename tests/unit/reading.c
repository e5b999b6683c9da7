/* Trip files: spellings of one table, cleaning, and what is refused. */
#include "world.h"

#include <stdlib.h>

static struct world *load(const char *text)
{
    struct world *world = world_new();

    fputs(text, world->trips);
    world_load(world);
    return world;
}

/* The same two trips in each: 2 and 13 March 2020, of 1,234 s and 600 s. */
static const char *const spellings[] = {
    "request_time,duration,origin_lat,origin_lon,dest_lat,dest_lon,fare\n"
    "2020-03-02 08:00:00,1234,40.75,-73.99,40.7,-74.01,8.5\n"
    "2020-03-13 23:55:00,600,40.7,-74.01,40.75,-73.99,9\n",

    "\xef\xbb\xbf\"Trip Start Timestamp\",\"Trip Seconds\",Start_Lat,"
    "Start_Lon,End_Lat,End_Lon,Fare\r\n"
    "03/02/2020 08:00:00 AM,\"1,234\",40.75,-73.99,40.7,-74.01,$8.50\r\n"
    "03/13/2020 11:55:00 PM,600,40.7,-74.01,40.75,-73.99,$9.00",

    "Fahrten \"M\xe4rz;;;;;;\n"
    ";;;;;;\n"
    "PICKUP TIME;TRIP DURATION;o_lat;o_lon;d_lat;d_lon;fare amount\n\n"
    "02/03/2020 08:00;1.234;40,75;-73,99;40,7;-74,01;8,50 \x80\n"
    ";;;;;;\n"
    "13/03/2020 23:55;600;40,7;-74,01;40,75;-73,99;9\n",

    "\t tpep_pickup_datetime \ttpep_dropoff_datetime\tnote\t"
    "pickup_latitude\tpickup_longitude\tdropoff_latitude\t"
    "dropoff_longitude\tfare_amount\r"
    "1\t2020-03-13T23:55:00-05:00\t2020-03-14T05:05:00Z\t\"two\n"
    "lines, \"\"quoted\"\"\"\t40.7\t-74.01\t40.75\t-73.99\t9\textra\r"
    "0\t2020-03-02T08:00:00-05:00\t2020-03-02T08:20:34-05:00\t\t40.75\t"
    "-73.99\t40.7\t-74.01\t8.5\r",

    "treq|trip_time|lat_from|lng_from|lat_to|lng_to|price\n"
    "1583136000|0:20:34|40.75|-73.99|40.7|-74.01|8.5\n"
    "1584143700|10m|40.7|-74.01|40.75|-73.99|9\n"
    "Total|1834|81.45|-148|81.45|-148|17.5\n",

    "date,time,end_time,pickup_lat,pickup_lng,dropoff_lat,dropoff_lng,"
    "fare\n"
    "2020-03-02,08:00,08:20:34,40.75,-73.99,40.7,-74.01,8.5\n"
    "2020-03-13,23:55,00:05,40.7,-74.01,40.75,-73.99,9\n",
};

START_TEST(equivalent_spellings_give_one_table)
{
    struct world *world = load(spellings[_i]);
    const struct trip *trips = world->demand.trips;

    ck_assert_str_eq(world->failure.message, "");
    ck_assert_uint_eq(world->demand.rows, 2);
    ck_assert_uint_eq(world->demand.flawed_count, 0);
    ck_assert_double_eq(world->demand.epoch + trips[0].time, 1583136000);
    ck_assert_double_eq(world->demand.epoch + trips[1].time, 1584143700);
    ck_assert(trips[0].ride == 1234 && trips[1].ride == 600 &&
              trips[0].fare == 8.5F);
    ck_assert(trips[0].origin.x == -739900000 &&
              trips[0].origin.y == 407500000);
    ck_assert(trips[0].dest.x == -740100000 && trips[1].origin.y == 407000000);
    world_free(world);
}
END_TEST

#define HEADER "request_time,duration,origin,destination\n"

static const struct {
    const char *text, *complaint;
} refusals[] = {
    {"", "the file is empty"},
    {HEADER, "no trips"},
    {"when,origin,destination\n1,a,b\n",
     ":1: no column for request_time or pickup_time.\n"
     "Columns found: when, origin, destination"},
    {"request_time,origin_x,origin_y,dest_x\n", "--column dest_y=NAME"},
    {HEADER "01/02/2020 08:00,60,a,b\n02/02/2020 08:00,60,a,b\n",
     ":2: the date '01/02/2020 08:00' is ambiguous"},
    {HEADER "13/02/2020 08:00,60,a,b\n02/13/2020 08:00,60,a,b\n",
     ":3: the date"},
    {"request_time;duration;origin;destination\n5;1,234;a;b\n", "--decimal"},
    {HEADER "1,12:30,a,b\n", ":2: the duration '12:30' is ambiguous"},
    {HEADER "1,60,\"a,b\n2,60,a,b\n3,60,\"a\",b\n", ":2: a quote is left open"},
    {HEADER "1,0,a,b\n2,0,a,b\n3,60,a,b\n", "more than half"},
    {HEADER "43892.33333,60,a,b\n43892.41667,60,a,b\n",
     "spreadsheet's day numbers"},
    {"request_time,origin,destination\n1,a,b\n", "--travel-times"},
    {"\xff\xfer", "iconv"},
    {"\xd0\xcf\x11\xe0", "workbook"},
    {"version https://git-lfs.github.com/spec/v1\n", "Git LFS"},
};

START_TEST(bad_files_are_refused_with_the_cause)
{
    struct world *world = load(refusals[_i].text);

    ck_assert_msg(strstr(world->failure.message, refusals[_i].complaint),
                  "said: %s", world->failure.message);
    world_free(world);
}
END_TEST

START_TEST(a_ride_over_midnight_settles_the_date_order)
{
    struct world *world = load("pickup,dropoff,origin,destination\n"
                               "01/02/2020 23:50,02/02/2020 00:10,a,b\n");

    ck_assert_double_eq(world->demand.trips[0].ride, 1200);
    ck_assert_double_eq(world->demand.epoch + FIRST_MIDNIGHT, 1580515200);
    world_free(world);
}
END_TEST

START_TEST(each_flaw_is_counted_and_located)
{
    static const char *const flawed[] = {
        [REPAIRED_PLACE] = "2020-03-02 08:30:00,900,0,0,48.8,2.3",
        [NO_TIME] = "never,60,40.7,-74,40.7,-74",
        [RIDE_NOT_POSITIVE] = "2020-03-02 08:30:00,0,40.7,-74,40.7,-74",
        [RIDE_TOO_LONG] = "2020-03-02 08:30:00,10801,40.7,-74,40.7,-74",
        [NO_PLACE_OR_RIDE] = "2020-03-02 08:30:00,,,,40.7,-74",
        [STRAY_DATE] = "2008-12-31 08:30:00,60,40.7,-74,40.7,-74",
    };
    struct world *world = world_new();
    const struct demand *demand = &world->demand;

    fputs("request_time,duration,origin_lat,origin_lon,dest_lat,dest_lon\n",
          world->trips);
    for (int i = 0; i < 20; i++)
        fprintf(world->trips, "2020-03-02 08:00:%02d,%d,40.%d,-74,40.8,-74\n",
                i, 100 * (i + 1), 700 + i);
    for (int i = 0; i <= STRAY_DATE; i++)
        fprintf(world->trips, "\n%s\n", flawed[i]);
    ck_assert(world_load(world));
    ck_assert_uint_eq(demand->count, 21);
    for (uint32_t i = 0; i <= STRAY_DATE; i++) {
        ck_assert_int_eq(demand->flawed[i].flaw, i);
        ck_assert_uint_eq(demand_locate(demand, demand->flawed[i].row).line,
                          23 + 2 * i);
    }
    /* It borrows from the trip whose ride is as long. */
    ck_assert_int_eq(demand->trips[20].origin.y, 407080000);
    world_free(world);
}
END_TEST

START_TEST(only_crowded_calendar_ticks_count_as_rounded)
{
    static const struct {
        const char *format;
        int per_tick;
        double tick;
    } cases[] = {{"2020-03-02 08:%02d:00,60,a,b\n", 8, 900},
                 {"2020-03-02 08:%02d:00,60,a,b\n", 2, 0},
                 {"%d000,60,a,b\n", 8, 0}};
    struct world *world = world_new();

    fputs(HEADER, world->trips);
    for (int i = 0; i < 4 * cases[_i].per_tick; i++)
        fprintf(world->trips, cases[_i].format, i % 4 * 15);
    ck_assert(world_load(world));
    ck_assert_double_eq(world->demand.tick, cases[_i].tick);
    world_free(world);
}
END_TEST

/* Long enough that rows, quotes and line ends straddle the reader's buffer. */
START_TEST(a_long_shuffled_file_comes_out_in_order)
{
    enum { ROWS = 40000 };
    static const char *const ends[] = {"\n", "\r\n", "\r"};
    struct world *world = world_new();
    ts_rng rng;

    ts_rng_seed(&rng, 5, 0);
    fputs("id," HEADER, world->trips);
    /* So many rows differ only in their ids that a short hash would clash. */
    for (int i = 0; i < ROWS; i++) {
        const double time = floor(pow(ts_uniform(&rng), 8) * 1e5);

        fprintf(world->trips, "\"%d,\"\"\",%.0f,60,a,\"b\"%s", i, time,
                ends[ts_below(&rng, 3)]);
    }
    ck_assert(world_load(world));
    ck_assert_uint_eq(world->demand.count, ROWS);
    ck_assert_uint_eq(world->demand.origin_count, 1);
    for (const struct trip *trip = world->demand.trips + 1;
         trip < world->demand.trips + ROWS; trip++) {
        char *rest = NULL;

        if (trip->time < trip[-1].time ||
            (trip->time == trip[-1].time && trip->row <= trip[-1].row) ||
            strtoul(demand_id(&world->demand, trip->row), &rest, 10) !=
                trip->row ||
            strcmp(rest, ",\"") != 0)
            ck_abort_msg("row %u", trip->row);
    }
    world_free(world);
}
END_TEST

void add_reading_tests(TCase *tests)
{
    tcase_add_loop_test(tests, equivalent_spellings_give_one_table, 0,
                        CASES(spellings));
    tcase_add_loop_test(tests, bad_files_are_refused_with_the_cause, 0,
                        CASES(refusals));
    tcase_add_test(tests, a_ride_over_midnight_settles_the_date_order);
    tcase_add_test(tests, each_flaw_is_counted_and_located);
    tcase_add_loop_test(tests, only_crowded_calendar_ticks_count_as_rounded, 0,
                        3);
    tcase_add_test(tests, a_long_shuffled_file_comes_out_in_order);
}
