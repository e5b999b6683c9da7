/* The areas that are served worst, by share of late riders and by count. */
#include "config.h"

#include "output/report/map.h"

#include "base/memory.h"
#include "output/report/page.h"

char letter_of(const struct worst *worst, const struct ranked_area *area)
{
    for (size_t i = 0; i < worst->pin_count; i++)
        if (worst->pinned[i] == area)
            return (char)('A' + i);
    return 0;
}

static void pin(struct worst *worst, const struct listing *listing)
{
    for (size_t i = 0; i < listing->count; i++)
        if (!letter_of(worst, listing->areas[i]))
            worst->pinned[worst->pin_count++] = listing->areas[i];
}

struct worst find_worst(const struct area_ranking *ranking)
{
    struct worst worst = {0};

    for (const struct ranked_area *area = ranking->items;
         area < ranking->items + ranking->count &&
         badly_served(&area->service) > 0;
         area++) {
        if (worst.by_count.count < WORST_LISTED)
            worst.by_count.areas[worst.by_count.count++] = area;
        if (area->rank_by_share > 0 && area->rank_by_share <= WORST_LISTED) {
            worst.by_share.areas[area->rank_by_share - 1] = area;
            worst.by_share.count++;
        }
    }
    pin(&worst, &worst.by_share);
    pin(&worst, &worst.by_count);
    return worst;
}

static void put_listing(FILE *out, const struct worst *worst,
                        const struct listing *listing,
                        const struct demand *demand)
{
    const struct words header[] = {
        {"place"}, {"late or lost"}, {"share"}, {"mean wait"}};

    page_row(out, header, COUNT_OF(header), true);
    for (size_t i = 0; i < listing->count; i++) {
        const struct ranked_area *area = listing->areas[i];
        const struct service *service = &area->service;
        const struct words cells[] = {
            say("%c. %s", letter_of(worst, area),
                say_area(demand, &area->area).text),
            say("%s of %s", say_count(badly_served(service)).text,
                say_count(service->requests).text),
            say_percent(1 - level_of_service(service)),
            say_duration(mean_wait(service))};

        page_row(out, cells, COUNT_OF(cells), false);
    }
    page_end_table(out);
}

void put_worst(FILE *out, const struct worst *worst,
               const struct breakdown *breakdown)
{
    const struct demand *demand = breakdown->scenario->demand;

    if (worst->pin_count == 0) {
        page_paragraph(out, "No rider anywhere was late or lost.");
        return;
    }
    if (worst->by_share.count > 0) {
        page_heading(out, "Worst places, by share of riders late or lost");
        page_aside(
            out,
            say("Of those with %d requests or more.", FEWEST_TO_JUDGE).text);
        put_listing(out, worst, &worst->by_share, demand);
    }
    page_heading(out, "Worst places, by number of riders late or lost");
    put_listing(out, worst, &worst->by_count, demand);
    if (breakdown->replications > 1)
        page_aside(out, "The counts are means over the replications, rounded.");
}
