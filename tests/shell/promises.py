"""Checks from riders.csv and events.csv alone that shared rides could be driven
and kept every promise.

Usage: promises.py SPEED|LINKS SEATS BOARDING PATIENCE MAX_DETOUR MAX_DELAY
"""
import csv
import math
import sys
from collections import defaultdict

ROUNDING = 0.01


def rows(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file))


def shortest_ways(path):
    ways = defaultdict(lambda: math.inf)
    for link in rows(path):
        ways[link["origin"], link["destination"]] = float(link["seconds"])
    nodes = {node for pair in ways for node in pair}
    for node in nodes:
        ways[node, node] = 0
    for via in nodes:
        for a in nodes:
            for b in nodes:
                ways[a, b] = min(ways[a, b], ways[a, via] + ways[via, b])
    return ways


in_plane = not sys.argv[1].endswith(".csv")
ways = None if in_plane else shortest_ways(sys.argv[1])
seats, boarding, patience, max_detour, max_delay = map(float, sys.argv[2:])


def place(row, end=""):
    return (float(row[end + "x"]), float(row[end + "y"])) if in_plane else row[end + "zone"]


def drive(a, b):
    return math.dist(a, b) / float(sys.argv[1]) if in_plane else ways[a, b]


stops = defaultdict(list)
shared = 0
for rider in rows("riders.csv"):
    if rider["status"] != "served":
        continue
    origin, dest = place(rider, "origin_"), place(rider, "dest_")
    wait, ride = float(rider["wait_s"]), float(rider["ride_s"])
    direct = drive(origin, dest) + boarding
    assert abs(float(rider["direct_s"]) - direct) < ROUNDING, rider
    assert 0 <= wait <= patience + ROUNDING, rider
    assert -ROUNDING <= ride - direct <= max_detour + ROUNDING, rider
    assert wait + ride - direct <= max_delay + ROUNDING, rider
    pickup, party = float(rider["request_time"]) + wait, int(rider["passengers"])
    stops[rider["taxi"]] += [(pickup, party, origin), (pickup + ride, -party, dest)]
    shared += rider["shared"] == "1"
assert shared > 0

loads = defaultdict(set)
for taxi, route in stops.items():
    route.sort(key=lambda stop: stop[0] + (ROUNDING if stop[1] > 0 else 0))
    aboard = 0
    for last, (time, party, at) in zip([None] + route, route):
        aboard += party
        assert 0 <= aboard <= seats, (taxi, time)
        loads[taxi].add(aboard)
        if last:
            leaves = last[0] + (boarding if last[1] > 0 else 0)
            assert leaves + drive(last[2], at) <= time + ROUNDING, (taxi, time)

last_seen = {}
for event in rows("events.csv"):
    taxi, time, aboard = event["taxi"], float(event["time"]), int(event["passengers"])
    assert (aboard > 0) == (event["state"] == "occupied"), event
    assert aboard <= max(loads[taxi], default=0), event
    if in_plane and taxi in last_seen:
        then, there = last_seen[taxi]
        assert then + drive(there, place(event)) <= time + ROUNDING, event
    last_seen[taxi] = time, place(event)
