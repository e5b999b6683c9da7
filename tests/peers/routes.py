"""Times rides on a real network, and compares them with Dijkstra's algorithm.

    routes.py LINKS.csv SECONDS_COLUMN    a --travel-times graph
    routes.py EXTRACT                     one with no tag that closes a road
"""
import collections
import csv
import heapq
import math
import random
import re
import subprocess
import sys

SPEED = 10  # metres a second, on an extract


def read_links(path, column):
    graph = collections.defaultdict(list)
    for row in csv.DictReader(open(path)):
        start, end = list(row.values())[:2]
        graph[start].append((end, round(float(row[column]), 3)))
    return graph


def metres_between(a, b):
    """By the haversine formula."""
    (x1, y1), (x2, y2) = (map(math.radians, point[:2]) for point in (a, b))
    half = math.sin((y2 - y1) / 2) ** 2 + math.cos(y1) * math.cos(y2) * math.sin((x2 - x1) / 2) ** 2
    return 2 * 6371008.8 * math.asin(math.sqrt(half))


def read_extract(path):
    """A graph whose nodes are (longitude, latitude, id), and where its ways start."""
    text = subprocess.check_output(["osmium", "add-locations-to-ways", "-f", "opl,add_metadata=false", path], text=True)
    graph, ends = collections.defaultdict(list), set()
    for way in (line.split() for line in text.splitlines() if line.startswith("w")):
        points = [(float(x), float(y), int(node)) for node, x, y in re.findall(r"n(\d+)x([^y]+)y([^,]+)", way[2])]
        ends.add(points[0])
        for a, b in zip(points, points[1:]):
            graph[a].append((b, metres_between(a, b) / SPEED))
            if not {"oneway=yes", "highway=motorway"} & set(way[1][1:].split(",")):
                graph[b].append((a, metres_between(a, b) / SPEED))
    # A place on two decks of one road names no single node.
    decks = collections.Counter(node[:2] for node in graph)
    return graph, {node for node in ends if decks[node[:2]] == 1}


def dijkstra(graph, source):
    times, queue = {}, [(0, source)]
    while queue:
        time, node = heapq.heappop(queue)
        if node not in times:
            times[node] = time
            for end, seconds in graph.get(node, ()):
                heapq.heappush(queue, (time + seconds, end))
    return times


def main_part(graph, rng):
    backward = collections.defaultdict(list)
    for start, links in graph.items():
        for end, seconds in links:
            backward[end].append((start, seconds))
    return max((dijkstra(graph, node).keys() & dijkstra(backward, node).keys()
                for node in rng.sample(sorted(graph), 3)), key=len)


def main():
    rng = random.Random(1)
    if len(sys.argv) == 3:
        graph = read_links(*sys.argv[1:])
        places, header, spell = set(graph), "origin,destination", str
        options, tolerance = ["--travel-times", sys.argv[1]], lambda seconds: 0.0015
    else:
        graph, places = read_extract(sys.argv[1])
        header, spell = "origin_lon,origin_lat,dest_lon,dest_lat", "{0[0]},{0[1]}".format
        # The map's projection, and each link's rounding to the millisecond.
        options, tolerance = ["--roads", sys.argv[1], "--speed", f"{SPEED}m/s"], lambda seconds: 0.05 + seconds / 5000
    places = sorted(places & main_part(graph, rng))
    rides = [(start, end, times[end]) for start in rng.sample(places, 40)
             for times in [dijkstra(graph, start)] for end in rng.sample(places, 50)]
    with open("rides.csv", "w") as trips:
        print(f"request_time,{header}", file=trips)
        for i, (start, end, _) in enumerate(rides):
            print(f"{i},{spell(start)},{spell(end)}", file=trips)
    subprocess.run(["taxisim", "run", "rides.csv", "-t", "3000", "--patience", "inf", "--riders", "riders.csv",
                    *options], check=True)
    timed = {int(row["id"]): float(row["ride_s"]) for row in csv.DictReader(open("riders.csv"))}
    wrong = [(ride, timed[i]) for i, ride in enumerate(rides, 1) if abs(timed[i] - ride[2]) > tolerance(ride[2])]
    sys.exit(f"{len(wrong)} of {len(rides)} rides differ, as {wrong[:3]}" if wrong else 0)


main()
