#include "config.h"

#include "travel/roads/sketch.h"

#include "base/memory.h"
#include "base/order.h"
#include "travel/centres.h"
#include "travel/roads/roads.h"

#include <stdlib.h>

#define SHARPEST_TURN 0.7 /* the cosine, so about 45 degrees */

struct tracer {
    const struct roads *roads;
    const struct point *points; /* by node, or NaN */
    bool *is_drawn;             /* by position among the forward steps */
    struct sketch sketch;
};

static bool *drawn_mark(const struct tracer *tracer, const struct step *step)
{
    return &tracer->is_drawn[step - tracer->roads->router.graph.steps[FORWARD]];
}

static unsigned char class_of(const struct tracer *tracer,
                              const struct step *step)
{
    return tracer->roads->classes ? tracer->roads->classes[step->edge] : 0;
}

static bool can_draw(const struct tracer *tracer, const struct step *step)
{
    return !*drawn_mark(tracer, step) && !isnan(tracer->points[step->node].x);
}

/*
 * Goes along a step, and gives the straightest that continues it, or null. The
 * way back counts as drawn too.
 */
static const struct step *follow(const struct tracer *tracer, uint32_t from,
                                 const struct step *step)
{
    const struct steps steps =
        steps_from(&tracer->roads->router.graph, step->node, FORWARD);
    const struct point a = tracer->points[from];
    const struct point b = tracer->points[step->node];
    const struct step *best = NULL;
    double straightest = SHARPEST_TURN;

    *drawn_mark(tracer, step) = true;
    for (const struct step *next = steps.begin; next < steps.end; next++) {
        const struct point c = tracer->points[next->node];
        const double cosine =
            ((b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y)) /
            (distance(a, b) * distance(b, c));

        if (next->node == from)
            *drawn_mark(tracer, next) = true;
        if (can_draw(tracer, next) && cosine > straightest &&
            class_of(tracer, next) == class_of(tracer, step)) {
            straightest = cosine;
            best = next;
        }
    }
    return best;
}

static void add_point(struct sketch *sketch, struct point point)
{
    RESERVE(sketch->points, sketch->point_capacity, sketch->point_count + 1);
    sketch->points[sketch->point_count++] = point;
}

static void trace(struct tracer *tracer, uint32_t from, const struct step *step)
{
    struct sketch *sketch = &tracer->sketch;
    struct stroke stroke = {.first = sketch->point_count,
                            .class = class_of(tracer, step)};

    add_point(sketch, tracer->points[from]);
    while (step) {
        const uint32_t to = step->node;

        add_point(sketch, tracer->points[to]);
        stroke.metres += distance(tracer->points[from], tracer->points[to]);
        step = follow(tracer, from, step);
        from = to;
    }
    stroke.count = sketch->point_count - stroke.first;
    RESERVE(sketch->strokes, sketch->capacity, sketch->count + 1);
    sketch->strokes[sketch->count++] = stroke;
}

static int compare_strokes(const void *left, const void *right)
{
    const struct stroke *a = left;
    const struct stroke *b = right;

    if (a->class != b->class)
        return COMPARE(b->class, a->class);
    return a->metres != b->metres ? COMPARE(b->metres, a->metres)
                                  : COMPARE(a->first, b->first);
}

struct sketch sketch_of(const struct travel *travel)
{
    if (!travel->model->has_roads)
        return (struct sketch){0};

    const struct roads *roads = travel->state;
    const struct digraph *graph = &roads->router.graph;
    /* Where trips name the nodes, the model keeps no points of its own. */
    struct point *centres = roads->zone_of && !roads->scatters
                                ? zone_centres(&travel->demand->zones)
                                : NULL;
    struct tracer tracer = {
        roads,
        centres ? centres : roads->points,
        allocate(graph->first[FORWARD][graph->nodes], sizeof(bool)),
        {.is_openstreetmap = roads->classes != NULL}};

    for (uint32_t node = 0; node < graph->nodes; node++) {
        const struct steps steps = steps_from(graph, node, FORWARD);

        for (const struct step *step = steps.begin; step < steps.end; step++)
            if (!isnan(tracer.points[node].x) && can_draw(&tracer, step))
                trace(&tracer, node, step);
    }
    if (tracer.sketch.count > 0)
        qsort(tracer.sketch.strokes, tracer.sketch.count,
              sizeof *tracer.sketch.strokes, compare_strokes);
    free(tracer.is_drawn);
    free(centres);
    return tracer.sketch;
}

void sketch_free(struct sketch *sketch)
{
    free(sketch->strokes);
    free(sketch->points);
}
