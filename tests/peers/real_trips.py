"""Checks taxisim on the real trip files.

Usage: real_trips.py FOLDER_WITH_THE_FILES CHECK
"""
import csv
import datetime
import gzip
import json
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


def replay():
    within(taxisim("run", MORNING, "-t", "2680", "--reposition", "stay")["service_level"], 0.9, 0.02)


def held_out():
    """Every fifth ride loses its end time, so the model must supply it."""
    rows, truth = [["id", "pickup", "dropoff", "PULocationID", "DOLocationID"]], {}
    for i, row in enumerate(read(GREEN)):
        times = [row["lpep_pickup_datetime"], row["lpep_dropoff_datetime"]]
        start, end = map(datetime.datetime.fromisoformat, times)
        if i % 5 == 0 and 0 < (end - start).total_seconds() <= 10800:
            truth[str(i)], times[1] = (end - start).total_seconds(), ""
        rows.append([i, *times, row["PULocationID"], row["DOLocationID"]])
    write("held.csv", rows)
    taxisim("run", "held.csv", "--patience", "inf", "--riders", "riders.csv")
    ratios = [float(rider["ride_s"]) / truth[rider["id"]] for rider in read("riders.csv") if rider["id"] in truth]
    error = statistics.median(abs(ratio - 1) for ratio in ratios)
    print("median error", error)
    assert error <= 0.26
    within(statistics.median(ratios), 1, 0.07)


def sizes():
    nearest, batch = taxisim("size", MORNING, "--dispatch", "nearest,batch")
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
    within(taxisim("size", "zones.csv")["taxis"], nearest["taxis"], 0.1)


def hard_cities():
    for path in (f"{folder}/chicago_2022-05_mlcc.csv", GREEN):
        result = taxisim("size", path, "--replications", "4")
        print(result["taxis"], "taxis for a peak of", result["peak_rides"])
        assert result["taxis"] < 2.5 * result["peak_rides"]


globals()[check]()
