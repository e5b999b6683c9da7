#include "config.h"

#include "fleet/energy.h"

/* Sums of powers come and go, and leave a trace of this size. */
#define KW_ROUNDING 1e-6

static void advance(struct energy_books *books, double now)
{
    if (now <= books->noted_at)
        return;
    if (now > counting_starts(books->ledger))
        books->peak_kw = larger(books->peak_kw, books->kw);

    const double kwh = books->kw * (now - books->noted_at) / HOUR;
    books->stored += kwh;
    books->charged_since_request += kwh;
    books->noted_at = now;
}

static void tell_observers(const struct energy_books *books)
{
    for (const struct observer *observer = books->ledger->observers; observer;
         observer = observer->next)
        if (observer->supply)
            observer->supply(observer->context,
                             &(struct supply){books->noted_at, books->stored,
                                              books->capacity, books->kw});
}

void books_draw(struct energy_books *books, double now, double kwh)
{
    advance(books, now);
    books->stored -= kwh;
    tell_observers(books);
}

void books_add_power(struct energy_books *books, double now, double kw)
{
    advance(books, now);
    books->kw = round((books->kw + kw) / KW_ROUNDING) * KW_ROUNDING;
    tell_observers(books);
}

void books_request(struct energy_books *books, double now)
{
    advance(books, now);
    if (books->ledger->requests == 1)
        books->at_first_request = books->stored;
    books->at_last_request = books->stored;
    books->charged_since_request = 0;
}

static double seconds_in_period(const struct ledger *ledger, double from,
                                double to)
{
    const struct period *period = &ledger->scenario->period;

    return seconds_on_weekdays(period, larger(from, ledger->start),
                               smaller(to, period_closes(period)));
}

void book_wait(const struct energy_books *books, struct site_use *use,
               double from, double to)
{
    use->mean_queue += seconds_in_period(books->ledger, from, to);
    if (to < counting_starts(books->ledger))
        return;
    use->visits++;
    use->waited +=
        seconds_on_weekdays(&books->ledger->scenario->period, from, to);
}

double book_charge(const struct energy_books *books, struct site_use *use,
                   double from, double to, double kw)
{
    const double counted =
        larger(to - larger(from, counting_starts(books->ledger)), 0);

    use->mean_plugged += seconds_in_period(books->ledger, from, to);
    use->kwh += kw * counted / HOUR;
    return kw * counted / HOUR;
}

void books_close(const struct energy_books *books, struct site_use uses[],
                 size_t count, double metrics[])
{
    const struct ledger *ledger = books->ledger;
    const double length = seconds_in_period(ledger, -INFINITY, INFINITY);
    const double drop = books->at_first_request - books->at_last_request;
    const double repaid = clamp(drop, 0, books->overnight);
    double visits = 0;
    double waited = 0;
    double charged = books->off_duty.kwh;

    for (struct site_use *use = uses; use < uses + count; use++) {
        use->mean_plugged /= length;
        use->mean_queue /= length;
        visits += use->visits;
        waited += use->waited;
        charged += use->kwh;
        for (const struct observer *observer = ledger->observers; observer;
             observer = observer->next)
            if (observer->site)
                observer->site(observer->context, use);
    }
    metrics[METRIC_ENERGY_USED] = ledger->kwh_used;
    metrics[METRIC_ENERGY_CHARGED] = charged;
    metrics[METRIC_ENERGY_CHARGED_AFTER] = books->charged_since_request;
    metrics[METRIC_ENERGY_OFF_DUTY] = books->off_duty.kwh;
    metrics[METRIC_ENERGY_OVERNIGHT] = repaid;
    metrics[METRIC_ENERGY_BORROWED] = drop - repaid;
    metrics[METRIC_CHARGER_WAIT_MEAN] = waited / visits;
    metrics[METRIC_PEAK_POWER] = books->peak_kw;
    metrics[METRIC_LOST_OUT_OF_RANGE] = books->lost_out_of_range;
}
