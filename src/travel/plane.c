#include "config.h"

#include "travel/plane.h"

#include "base/memory.h"
#include "base/words.h"
#include "travel/locator.h"

struct cost plane_drive(const struct travel *travel, const struct spot *from,
                        const struct spot *to, double speed)
{
    const double length = distance(from->point, to->point);

    return (struct cost){curve_effort(&travel->curve, length) / speed,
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
    const double side =
        curve_length(&travel->curve, DISTRICT_DRIVE * travel->usual_speed);

    return square_key(square_at(spot->point, side));
}

void plane_search(const struct locator *locator, struct search *search)
{
    search_node(locator, 0, search, 0);
}

static struct words say_drive(const struct travel *travel, double metres)
{
    const double seconds =
        curve_effort(&travel->curve, metres) / travel->usual_speed;

    return say_duration(
        seconds < 10 * MINUTE ? seconds : round(seconds / MINUTE) * MINUTE);
}

char *plane_describe(const struct travel *travel, const char *speed)
{
    if (speed)
        return format_text("%s in a straight line, as given", speed);
    if (!travel->is_fitted)
        return format_text("%s in a straight line is assumed, as no ride shows "
                           "a speed; set it with --speed",
                           say_speed(travel->usual_speed).text);
    return format_text("learned from the rides: 500 m in a straight line takes "
                       "%s, and 5 km %s",
                       say_drive(travel, 500).text,
                       say_drive(travel, 5000).text);
}
