/*
 * The worst areas' letters and names, placed so as not to cover each other.
 * Text keeps its size while the map shrinks, so a phone gets its own layout.
 */
#include "config.h"

#include "output/report/map.h"

#include "output/escape.h"

#include <string.h>

/* In pixels. The widths are the least at which each layout is shown. */
enum { WIDE_MAP = 560, NARROW_MAP = 320, LINE = 14, PIN = 3, FARTHEST = 3 };

struct frame {
    struct point low, high;
};

struct layout {
    struct point size;
    struct frame taken[4 * WORST_LISTED]; /* the pins, and then their labels */
    size_t count;
};

/* On the safe side, for bold type of 12 pixels. */
static double width_of(const char *text)
{
    double width = 0;

    for (; *text; text++)
        width += strchr(" .,'/()fijlrtI", *text) ? 5
                 : strchr("mwMW", *text)         ? 13
                 : *text >= 'A' && *text <= 'Z'  ? 9.5
                                                 : 8.5;
    return width;
}

static bool is_free(const struct layout *layout, struct frame frame)
{
    for (size_t i = 0; i < layout->count; i++) {
        const struct frame *other = &layout->taken[i];

        if (frame.low.x < other->high.x && other->low.x < frame.high.x &&
            frame.low.y < other->high.y && other->low.y < frame.high.y)
            return false;
    }
    return frame.low.x > 0 && frame.low.y > 0 &&
           frame.high.x < layout->size.x && frame.high.y < layout->size.y;
}

/* From a pin to the middle of its label's near edge; x gives the side. */
static struct frame frame_at(struct point pin, struct point offset,
                             double width)
{
    const double left = pin.x + offset.x - (offset.x < 0 ? width : 0);
    const double top = pin.y + offset.y - LINE / 2.0;

    return (struct frame){{left, top}, {left + width, top + LINE}};
}

/* Tries each side, ever farther up and down. False if there is no room. */
static bool find_room(const struct layout *layout, struct point pin,
                      const char *text, struct point *offset)
{
    for (int rows = 0; rows <= 2 * FARTHEST; rows++) {
        for (int corner = 0; corner < 4; corner++) {
            *offset = (struct point){(corner % 2 ? -1 : 1) * (6.0 + 3 * rows),
                                     (corner / 2 ? 0.5 : -0.5) * rows * LINE};
            if (is_free(layout, frame_at(pin, *offset, width_of(text))))
                return true;
        }
    }
    return false;
}

static struct point in_pixels(const struct layout *layout, struct point at)
{
    return (struct point){at.x / CANVAS * layout->size.x,
                          at.y / CANVAS * layout->size.y};
}

static void put_label(FILE *out, struct point at, struct point offset,
                      const char *text)
{
    fprintf(out,
            "<svg x=\"%.2f%%\" y=\"%.2f%%\"><path d=\"M0 0L%.0f %.0f\"/>"
            "<circle r=\"2.5\"/><text class=\"note%s\" x=\"%.0f\" y=\"%.0f\">",
            100 * at.x / CANVAS, 100 * at.y / CANVAS, offset.x, offset.y,
            offset.x < 0 ? " row" : "", offset.x, offset.y + 4);
    put_html(out, text);
    fputs("</text></svg>\n", out);
}

static bool is_among(const struct ranked_area *area,
                     const struct listing *listing, size_t first_few)
{
    for (size_t i = 0; i < listing->count && i < first_few; i++)
        if (listing->areas[i] == area)
            return true;
    return false;
}

/* The first `named` of each list get their names, if there is room. */
static void lay_out(const struct chart *chart, const struct worst *worst,
                    const struct demand *demand, double width, size_t named)
{
    struct layout layout = {
        .size = {width, width * (chart->y.high - chart->y.low) /
                            (chart->x.high - chart->x.low)}};

    for (size_t i = 0; i < worst->pin_count; i++) {
        const struct point pin =
            in_pixels(&layout, on_canvas(chart, worst->pinned[i]->area.point));

        layout.taken[layout.count++] = (struct frame){
            {pin.x - PIN, pin.y - PIN}, {pin.x + PIN, pin.y + PIN}};
    }
    for (size_t i = 0; i < worst->pin_count; i++) {
        const struct area *area = &worst->pinned[i]->area;
        const bool is_named =
            is_among(worst->pinned[i], &worst->by_share, named) ||
            is_among(worst->pinned[i], &worst->by_count, named);
        const char *name = is_named ? name_of_area(demand, area) : NULL;
        const struct point at = on_canvas(chart, area->point);
        const struct point pin = in_pixels(&layout, at);
        const char letter = letter_of(worst, worst->pinned[i]);
        struct words text = say("%c. %s", letter, name ? name : "");
        struct point offset;

        if (isnan(at.x))
            continue;
        if (!name || !find_room(&layout, pin, text.text, &offset)) {
            text = say("%c", letter);
            find_room(&layout, pin, text.text, &offset);
        }
        layout.taken[layout.count++] =
            frame_at(pin, offset, width_of(text.text));
        put_label(chart->out, at, offset, text.text);
    }
}

void draw_pins(const struct chart *chart, const struct worst *worst,
               const struct demand *demand)
{
    fputs("<g class=\"pins spare\">", chart->out);
    lay_out(chart, worst, demand, WIDE_MAP, WORST_LISTED);
    fputs("</g><g class=\"pins narrow\">", chart->out);
    lay_out(chart, worst, demand, NARROW_MAP,
            worst->pin_count > WORST_LISTED ? WORST_LISTED / 2 : WORST_LISTED);
    fputs("</g>\n", chart->out);
}
