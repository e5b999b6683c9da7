/* Misuse stops the run, with an error that names the call. */
#include "stage.h"

static const struct {
    const char *script, *diary, *error;
} misuses[] = {
    {"a hold=-1", "", "ts_hold: the delay is negative"},
    {"a hold=nan", "", "ts_hold"},
    {"a idle=0.5 until=0.25", "", "past or NaN (at time 0.5)"},
    {"a wait=0/-1", "", "ts_event_wait"},
    {"a request/nan", "", "ts_resource_request"},
    {"a schedule=0/nan", "", "ts_event_schedule"},
    {"a release", "", "does not hold"},
    {"a request release release", "0:a.request.ok", "does not hold"},
    {"a draw=2", "", "ts_level_get"},
    {"a join=1", "", "is the caller"},
    {"a run", "", "already running"},
    {"a free", "", "ts_free"},
    {"a discard=1", "", "a process waits"},
    {"@a hold=1", "0:@a.hold.misused", "not a callback"},
    {"@a get", "0:@a.get.misused", "ts_store_get"},
};

START_TEST(stops_the_run)
{
    perform(&(struct play){
        .units = 1,
        .scripts = {"bystander wait=1/1", misuses[_i].script},
        .diary = misuses[_i].diary,
        .status = TS_FAILED,
        .error = misuses[_i].error,
    });
}
END_TEST

void add_misuse_tests(TCase *tests)
{
    tcase_add_loop_test(tests, stops_the_run, 0, CASES(misuses));
}
