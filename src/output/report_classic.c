/* A timeline of the classic models, for teaching. */
#include "config.h"

#include "output/report.h"

#include "base/memory.h"
#include "base/order.h"
#include "output/page.h"

enum { ROW_HEIGHT = 26 };

void chronicle_add(struct chronicle *chronicle, struct classic_event event)
{
    chronicle->all_events++;
    chronicle->trips += event.action == DROP_OFF;
    chronicle->last_time = event.time;
    if (event.taxi < CHRONICLE_TAXIS && chronicle->count < CHRONICLE_EVENTS)
        chronicle->events[chronicle->count++] = event;
}

static void chart_chronicle(FILE *out, const struct chronicle *chronicle)
{
    static const struct key keys[] = {{"carrying a passenger", INK_BLUE, false},
                                      {"looking for one", INK_ORANGE, false},
                                      {"going home", INK_PALE, false}};
    const struct classic_event *events = chronicle->events;
    const struct classic_event *last[CHRONICLE_TAXIS] = {0};
    struct chart chart = {out,
                          "Each taxi's timeline",
                          {.kind = AXIS_WHOLE,
                           .low = (double)events[0].time,
                           .high = (double)events[chronicle->count - 1].time,
                           .title = "simulated minutes"},
                          {0},
                          0};

    for (size_t i = 0; i < chronicle->count; i++)
        chart.y.high = larger(chart.y.high, events[i].taxi + 1);
    chart.height = ROW_HEIGHT * (int)chart.y.high;
    chart_begin(&chart, keys, COUNT_OF(keys));
    /* The extra turns close what each taxi was doing when time ran out. */
    for (size_t i = 0; i < chronicle->count + (size_t)chart.y.high; i++) {
        const struct classic_event now =
            i < chronicle->count
                ? events[i]
                : (struct classic_event){(int64_t)chart.x.high,
                                         (int32_t)(i - chronicle->count),
                                         PICK_UP};
        const struct classic_event *before = last[now.taxi];
        const double row = chart.y.high - now.taxi;

        if (before && before->action != GO_HOME)
            chart_box(
                &chart, (struct point){(double)before->time, row - 0.85},
                (struct point){(double)now.time, row - 0.15},
                keys[before->action == PICK_UP ? 0
                                               : 1 + (now.action == GO_HOME)]
                    .ink);
        if (i < chronicle->count)
            last[now.taxi] = &events[i];
        else
            chart_label(&chart, (struct point){chart.x.low, row - 0.5},
                        LABEL_ROW, say("taxi %d", (int)now.taxi).text);
    }
    chart_end(&chart, chronicle->count < chronicle->all_events
                          ? "Each change of colour is one event. Only the "
                            "first taxis and events are drawn."
                          : "Each change of colour is one event of the trace.");
}

void put_classic_report(FILE *out, const struct chronicle *chronicle,
                        const struct classic_settings *settings,
                        struct classic_ending ending, const char *command)
{
    struct record shown = {0};

    page_begin(
        out,
        say("By minute %s, %s made %s; %s.",
            say_count((double)chronicle->last_time).text,
            say_many(settings->taxis, "taxi").text,
            say_many((double)chronicle->trips, "trip").text,
            ending.pending
                ? say("%s not yet home", say_count(ending.pending).text).text
                : "all are home")
            .text,
        "Each taxi is a process. It runs until it has to wait, and the "
        "scheduler resumes whichever is due first.");
    if (chronicle->count > 0)
        chart_chronicle(out, chronicle);
    record_text(&shown, "model",
                settings->model == MODEL_UNIFORM ? "uniform" : "exponential");
    record_text(&shown, "seed", settings->seed);
    record_text(&shown, "end time", say_count(settings->end_time).text);
    page_end(out, command, &shown, NULL);
    record_clear(&shown);
}
