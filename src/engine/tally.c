/* Running statistics, by West's numerically stable weighted update. */
#include "config.h"

#include "taxisim.h"

static void add_weighted(ts_tally *tally, double value, double weight)
{
    const double deviation = value - tally->mean;

    if (tally->count == 0 || value < tally->min)
        tally->min = value;
    if (tally->count == 0 || value > tally->max)
        tally->max = value;
    tally->count++;
    tally->weight += weight;
    tally->mean += deviation * (weight / tally->weight);
    tally->squares += weight * deviation * (value - tally->mean);
}

void ts_tally_add(ts_tally *tally, double value)
{
    add_weighted(tally, value, 1);
}

/* Chan, Golub and LeVeque's pairwise update. */
void ts_tally_merge(ts_tally *tally, const ts_tally *other)
{
    if (other->count == 0)
        return;
    if (tally->count == 0) {
        *tally = *other;
        return;
    }

    const double gap = other->mean - tally->mean;
    const double share = other->weight / (tally->weight + other->weight);
    tally->squares += other->squares + gap * gap * tally->weight * share;
    tally->mean += gap * share;
    tally->weight += other->weight;
    tally->count += other->count;
    tally->min = fmin(tally->min, other->min);
    tally->max = fmax(tally->max, other->max);
}

double ts_tally_variance(const ts_tally *tally)
{
    if (tally->timed)
        return tally->count > 0 ? tally->squares / tally->weight : NAN;
    return tally->count > 1 ? tally->squares / (tally->weight - 1) : NAN;
}

ts_tally ts_gauge_tally(const ts_gauge *gauge, double now)
{
    ts_tally tally = gauge->past;

    if (tally.timed && now > gauge->since)
        add_weighted(&tally, gauge->value, now - gauge->since);
    tally.timed = true;
    return tally;
}

void ts_gauge_set(ts_gauge *gauge, double now, double value)
{
    gauge->past = ts_gauge_tally(gauge, now);
    gauge->value = value;
    gauge->since = now;
}
