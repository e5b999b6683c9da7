"""Checks taxisim on the real trip files.

Usage: real_trips.py FOLDER_WITH_THE_FILES CHECK
"""
import collections
import csv
import datetime
import gzip
import json
import math
import statistics
import subprocess
import sys

folder, check = sys.argv[1:]
MORNING = f"{folder}/nyc_hive_2013-03-01_morning.csv"
GREEN = f"{folder}/nyc_green_2020-10_month.csv.gz"


def taxisim(*arguments):
    return json.loads(subprocess.run(["taxisim", *arguments, "--format", "json"],
                                     stdout=subprocess.PIPE, check=True).stdout)


def read(path, **dialect):
    with (gzip.open if path.endswith(".gz") else open)(path, "rt") as file:
        return list(csv.DictReader(file, **dialect))


def write(path, rows):
    with open(path, "w") as file:
        csv.writer(file).writerows(rows)


def within(value, wanted, share):
    print(value, "against", wanted)
    assert abs(value / wanted - 1) <= share


def seconds_between(*times):
    start, end = map(datetime.datetime.fromisoformat, times)
    return (end - start).total_seconds()


def counts():
    for row in read(f"{folder}/expected.tsv", delimiter="\t"):
        if row["usable"] == "-":
            continue
        result = taxisim("run", f"{folder}/{row['file']}", "--patience", "inf", "--riders", "riders.csv")
        assert result["rows"] == int(row["rows"]), row["file"]
        within(result["requests"], int(row["usable"]) - int(row["reversals"]), 0.001)
        assert result["skipped_reversal"] == int(row["reversals"]), row["file"]
        if row["mean_ride_s"] != "-":
            # The expected mean has the reversals in it, which can lower it by their share.
            within(statistics.mean(float(rider["ride_s"]) for rider in read("riders.csv")),
                   float(row["mean_ride_s"]), 0.002 + int(row["reversals"]) / int(row["usable"]))


def by_length():
    """Every fifth ride of the morning loses its end time. All lengths must come out alike."""
    rows, truth = read(MORNING), {}
    for i, row in enumerate(rows):
        ends = [float(row[f"{end}_{axis}"] or 0) for end in ("pickup", "dropoff") for axis in ("lat", "lon")]
        metres = 111_195 * math.hypot(ends[0] - ends[2], 0.758 * (ends[1] - ends[3]))
        ride = seconds_between(row["pickup_time"], row["dropoff_time"])
        row["id"] = i
        if i % 5 == 0 and 0 < ride <= 10800 and 250 <= metres < 32_000:
            truth[str(i)], row["dropoff_time"] = (ride, int(math.log2(metres / 250))), ""
    write("held.csv", [list(rows[0])] + [row.values() for row in rows])
    taxisim("run", "held.csv", "--patience", "inf", "--riders", "riders.csv", "--column", "id=id")
    pairs = [(float(rider["ride_s"]), *truth[rider["id"]]) for rider in read("riders.csv") if rider["id"] in truth]
    within(sum(pair[0] for pair in pairs), sum(pair[1] for pair in pairs), 0.03)
    for band in range(7):
        ratio = statistics.median(model / ride for model, ride, its in pairs if its == band)
        print(250 * 2 ** band, "m:", ratio)
        assert 0.9 <= ratio <= 1.3


def held_out():
    """Every fifth ride loses its end time, so the model must supply it."""
    rows, truth = [["id", "pickup", "dropoff", "PULocationID", "DOLocationID"]], {}
    for i, row in enumerate(read(GREEN)):
        times = [row["lpep_pickup_datetime"], row["lpep_dropoff_datetime"]]
        if i % 5 == 0 and 0 < seconds_between(*times) <= 10800:
            truth[str(i)], times[1] = seconds_between(*times), ""
        rows.append([i, *times, row["PULocationID"], row["DOLocationID"]])
    write("held.csv", rows)
    taxisim("run", "held.csv", "--patience", "inf", "--riders", "riders.csv")
    ratios = [float(rider["ride_s"]) / truth[rider["id"]] for rider in read("riders.csv") if rider["id"] in truth]
    error = statistics.median(abs(ratio - 1) for ratio in ratios)
    print("median error", error)
    assert error <= 0.26
    within(statistics.median(ratios), 1, 0.07)


def sizes():
    nearest, batch = taxisim("size", MORNING, "--dispatch", "nearest,batch", "--replications", "3")
    print(nearest["taxis"], batch["taxis"], batch["served_share"])
    assert nearest["taxis"] <= 2550 and batch["taxis"] <= 2050 and batch["served_share"] >= 0.99

    centres = [(row["locationid"], float(row["latitude"]), float(row["longitude"]))
               for row in read(f"{folder}/zones_centroids.csv")]

    def zone(row, end):
        lat, lon = float(row[f"{end}_lat"]), float(row[f"{end}_lon"])
        gap, name = min(((lat - c[1]) ** 2 + (0.758 * (lon - c[2])) ** 2, c[0]) for c in centres)
        return name if gap < 1 else ""

    write("zones.csv", [["pickup_time", "dropoff_time", "origin_zone", "dest_zone"]] +
          [[row["pickup_time"], row["dropoff_time"], zone(row, "pickup"), zone(row, "dropoff")]
           for row in read(MORNING)])
    within(taxisim("size", "zones.csv", "--replications", "3")["taxis"], nearest["taxis"], 0.1)


def far_zones():
    """Between areas that riders take over 16 minutes to cross, no pickup is a short hop."""
    taxisim("run", f"{folder}/chicago_2022-05_mlcc.csv", "-t", "600", "--reposition", "stay", "--patience", "1h",
            "--riders", "riders.csv", "--events", "events.csv")
    rides = collections.defaultdict(list)
    for rider in read("riders.csv"):
        if rider["status"] == "served":
            rides[rider["origin_zone"], rider["dest_zone"]].append(float(rider["ride_s"]))
    usual = {pair: statistics.median(times) for pair, times in rides.items() if len(times) >= 10}
    left, shares = {}, []
    for event in read("events.csv"):
        if event["state"] == "pickup":
            left[event["taxi"]] = event
        elif event["state"] == "occupied":
            start = left[event["taxi"]]
            ride = usual.get((start["zone"], event["zone"]), 0)
            if ride > 16 * 60 and start["zone"] != event["zone"]:
                shares.append(seconds_between(start["time"], event["time"]) / ride)
    print(len(shares), "far pickups; shares of the usual ride:", min(shares), statistics.median(shares))
    assert len(shares) >= 30 and min(shares) >= 0.15


globals()[check]()
