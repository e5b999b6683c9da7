"""Checks from events.csv alone that an electric run was possible, and that
result.json adds up to it. Every taxi has the battery of --battery.

Usage: batteries.py [straight], if every drive is as long as its straight line
"""
import csv
import json
import math
import sys
from collections import defaultdict

with open("result.json") as file:
    result = json.load(file)
with open("events.csv", newline="") as file:
    events = list(csv.DictReader(file))
capacity, target = result["battery_kwh"], result["charge_to"]
kwh_a_metre = result["consumption_kwh_100km"] / 1e5
is_straight = sys.argv[1:] == ["straight"]
ROUNDING = 1e-5  # of a charge


def place(row):
    keys = ("zone",) if "zone" in row else ("x", "y") if "x" in row else ("lat", "lon")
    return tuple(row[key] if key == "zone" else round(float(row[key]), 5) for key in keys)


def steps(low, high, kw):
    """The seconds and the power of each part of a charge."""
    for bottom, top, rate in (0, 0.5, 1.75), (0.5, 0.75, 1.25), (0.75, 1, 0.5):
        gain, power = min(high, top) - max(low, bottom), min(kw, rate * capacity)
        if gain > 0:
            yield gain * capacity / power * 3600, power


sites = {place(site): site for site in result["by_charger"]}
assert len(sites) == len(result["by_charger"])
plugged, queues, given = defaultdict(set), defaultdict(list), defaultdict(float)
used, waits, power_changes, last = 0, [], [], {}
for event in events:
    taxi, state, here = event["taxi"], event["state"], place(event)
    time, charge = float(event["time"]), float(event["charge"])
    was, since, there, held = last.get(taxi, ("off", time, here, charge))
    last[taxi] = state, time, here, charge
    assert 0 <= charge <= 1, event

    if was == "charging":
        assert held <= charge <= target + ROUNDING, event
        if result["charging"] == "threshold" and state != "off":
            assert charge > target - ROUNDING, event
        for seconds, power in steps(held, charge, sites[here]["kw"]):
            power_changes += [(since + 0.1, power), (since + seconds - 0.1, -power)] * (seconds > 0.2)
            since += seconds
        assert abs(since - time) < 0.1, event
        plugged[here].remove(taxi)
        given[here] += (charge - held) * capacity
    elif was in ("idle", "queued", "off"):
        assert charge == held, event
    else:
        assert charge <= held, event
        used += (held - charge) * capacity
        if is_straight:
            need = math.dist(there, here) * kwh_a_metre / capacity
            assert abs(held - charge - need) < ROUNDING, event

    if was == "queued":
        assert state != "charging" or queues[here][0] == taxi, event
        assert state in ("charging", "off") or result["charging"] == "lull", event
        queues[here].remove(taxi)
        waits.append(time - since)
    if was == "to_charger":
        assert state in ("queued", "charging"), event
    if state == "queued":
        assert queues[here] or len(plugged[here]) == sites[here]["plugs"], event
        queues[here].append(taxi)
    if state == "charging":
        plugged[here].add(taxi)
        assert len(plugged[here]) <= sites[here]["plugs"], event
        waits += [0] * (was == "to_charger")
    if state == "pickup" and was in ("idle", "reposition"):
        assert held >= result["charge_at"], event
    if state == "idle" and is_straight:
        nearest = min(math.dist(here, site) for site in sites)
        assert charge + ROUNDING >= nearest * kwh_a_metre / capacity, event

assert not any(plugged.values()) and not any(queues.values())
assert len(waits) >= 20 and max(waits) > 0, "the case shows too little"

power = peak = 0
for _, change in sorted(power_changes):
    power += change
    peak = max(peak, power)
km = sum(result[kind + "_km"] or 0 for kind in ("occupied", "pickup", "reposition", "charger"))
shares = sum(result[kind + "_share"] for kind in ("occupied", "pickup", "reposition", "idle", "charging"))
for found, wanted in [
    (result["energy_used_kwh"], used),
    (result["energy_used_kwh"], used if result["pickup_km"] is None else km * 1000 * kwh_a_metre),
    (result["energy_charged_kwh"], sum(given.values())),
    (result["charger_wait_mean_s"], sum(waits) / len(waits)),
    (result["peak_kw"], peak),
    (result["served"] + result["lost"], result["requests"]),
    (shares, 1),
] + [(site["energy_charged_kwh"], given[at]) for at, site in sites.items()]:
    assert math.isclose(found, wanted, rel_tol=1e-4, abs_tol=1e-3), (found, wanted)
