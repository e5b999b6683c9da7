#include "config.h"

#include "travel/plane.h"

#include "base/memory.h"
#include "base/order.h"
#include "base/words.h"
#include "travel/locator.h"

struct cost plane_drive(const struct travel *travel, const struct spot *from,
                        const struct spot *to, double speed)
{
    const double length = distance(from->point, to->point);

    return (struct cost){length / speed,
                         travel->model->in_metres ? length : NAN};
}

struct position plane_position(const struct travel *travel, struct leg *leg,
                               double now)
{
    const double done = (now - leg->start) / (leg->end - leg->start);
    const struct point from = leg->from.point;
    const struct point to = leg->to.point;

    (void)travel;
    return (struct position){
        .spot = {.point = {from.x + done * (to.x - from.x),
                           from.y + done * (to.y - from.y)},
                 .zone = done < 0.5 ? leg->from.zone : leg->to.zone}};
}

uint64_t plane_district(const struct travel *travel, const struct spot *spot)
{
    return square_key(
        square_at(spot->point, DISTRICT_DRIVE * travel->usual_speed));
}

void plane_search(const struct locator *locator, struct search *search)
{
    search_node(locator, 0, search, 0);
}

char *plane_describe(const struct travel *travel, const char *speed)
{
    const struct words usual = say_speed(travel->usual_speed);
    double slowest = INFINITY;
    double fastest = 0;

    if (speed)
        return format_text("%s in a straight line, as given", speed);
    if (travel->fit.rides == 0)
        return format_text("%s in a straight line is assumed, as no ride shows "
                           "a speed; set it with --speed",
                           usual.text);
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++) {
        slowest = smaller(slowest, travel->speeds[hour]);
        fastest = larger(fastest, travel->speeds[hour]);
    }

    const struct words range =
        say(" (%.3g to %.3g by hour)", slowest * 3.6, fastest * 3.6);
    return format_text(
        "%s in a straight line%s, fitted to the rides; median error %.0f%%",
        usual.text, slowest < fastest ? range.text : "",
        100 * travel->fit.error);
}
