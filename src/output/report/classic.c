/* A timeline of the classic models, for teaching. */
#include "config.h"

#include "output/report/report.h"

#include "base/memory.h"
#include "base/order.h"
#include "output/report/page.h"

enum { ROW_HEIGHT = 26 };

void excerpt_add(struct excerpt *excerpt, struct classic_event event)
{
    excerpt->all_events++;
    excerpt->trips += event.action == DROP_OFF;
    excerpt->last_time = event.time;
    if (event.taxi < EXCERPT_TAXIS && excerpt->count < EXCERPT_EVENTS)
        excerpt->events[excerpt->count++] = event;
}

static void draw_spell(const struct chart *chart,
                       const struct classic_event *from, double until,
                       bool ends_at_home)
{
    const double row = chart->y.high - from->taxi;
    const enum ink empty = ends_at_home ? INK_IDLE : INK_REPOSITIONING;

    chart_box(chart, (struct point){(double)from->time, row - 0.85},
              (struct point){until, row - 0.15},
              from->action == PICK_UP ? INK_OCCUPIED : empty);
}

static void chart_excerpt(FILE *out, const struct excerpt *excerpt)
{
    static const struct key keys[] = {
        {"carrying a passenger", INK_OCCUPIED, false},
        {"looking for one", INK_REPOSITIONING, false},
        {"going home", INK_IDLE, false}};
    const struct classic_event *events = excerpt->events;
    const struct classic_event *last[EXCERPT_TAXIS] = {0};
    struct chart chart = {.out = out,
                          .title = "Each taxi's timeline",
                          .x = {.kind = AXIS_WHOLE,
                                .low = (double)events[0].time,
                                .high = (double)events[excerpt->count - 1].time,
                                .title = "simulated minutes"}};

    for (size_t i = 0; i < excerpt->count; i++)
        chart.y.high = larger(chart.y.high, events[i].taxi + 1);
    chart.height = ROW_HEIGHT * (int)chart.y.high;
    chart_begin(&chart, keys, COUNT_OF(keys));
    for (const struct classic_event *event = events;
         event < events + excerpt->count; event++) {
        if (last[event->taxi])
            draw_spell(&chart, last[event->taxi], (double)event->time,
                       event->action == GO_HOME);
        last[event->taxi] = event;
    }
    for (int taxi = 0; taxi < chart.y.high; taxi++) {
        /* What it was doing when time ran out. */
        if (last[taxi] && last[taxi]->action != GO_HOME)
            draw_spell(&chart, last[taxi], chart.x.high, false);
        chart_label(&chart,
                    (struct point){chart.x.low, chart.y.high - taxi - 0.5},
                    LABEL_ROW, say("taxi %d", taxi).text);
    }
    chart_end(&chart, excerpt->count < excerpt->all_events
                          ? "Each change of colour is one event. Only the "
                            "first taxis and events are drawn."
                          : "Each change of colour is one event of the trace.");
}

void put_classic_report(FILE *out, const struct excerpt *excerpt,
                        const struct classic_settings *settings,
                        struct classic_ending ending, const char *command)
{
    struct record shown = {0};

    page_begin(
        out, NULL,
        say("By minute %s, %s made %s; %s.",
            say_count((double)excerpt->last_time).text,
            say_many(settings->taxis, "taxi").text,
            say_many((double)excerpt->trips, "trip").text,
            ending.pending
                ? say("%s not yet home", say_count(ending.pending).text).text
                : "all are home")
            .text);
    page_paragraph(
        out, "Each taxi is a process. It runs until it has to wait, and the "
             "scheduler resumes whichever is due first.");
    if (excerpt->count > 0)
        chart_excerpt(out, excerpt);
    record_text(&shown, "model",
                settings->model == MODEL_UNIFORM ? "uniform" : "exponential");
    record_text(&shown, "seed", settings->seed);
    record_text(&shown, "end time", say_count(settings->end_time).text);
    page_end(out, command, &shown, NULL);
    record_clear(&shown);
}
