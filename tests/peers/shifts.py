"""Checks plans, kilometres and the bound on the real trip files.

Usage: shifts.py FOLDER_WITH_THE_FILES CHECK
"""
import json
import subprocess
import sys

import numpy
import pandas
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import maximum_bipartite_matching

folder, check = sys.argv[1:]
MORNING = f"{folder}/nyc_hive_2013-03-01_morning.csv"
CHICAGO = f"{folder}/chicago_2022-05_mlcc.csv", "--zones", f"{folder}/chicago_community_areas.geojson"


def taxisim(*arguments):
    return json.loads(subprocess.check_output(["taxisim", *arguments, "--format", "json"]))


def meter():
    """With the column of distances, and without it in straight lines and on roads."""
    metered = pandas.read_csv(MORNING).distance_miles.sum() * 1.609344
    hidden = "--column", "distance=none"
    for options in (), hidden, (*hidden, "--roads", f"{folder}/../roads/manhattan.osm.pbf"):
        simulated = taxisim("run", MORNING, "--patience", "inf", *options)["occupied_km"]
        print(f"{simulated:,.0f} km against the meter's {metered:,.0f}", *options)
        assert abs(simulated / metered - 1) <= 0.05


def bound():
    """Against SciPy's matching, on the morning's first 5,000 rides laid out in metres."""
    trips = pandas.read_csv(MORNING, parse_dates=["pickup_time", "dropoff_time"]).sort_values("pickup_time")
    rides = pandas.DataFrame({
        "request_time": (trips.pickup_time - trips.pickup_time.min()).dt.total_seconds(),
        "duration": (trips.dropoff_time - trips.pickup_time).dt.total_seconds()})
    for ours, theirs in ("origin", "pickup"), ("dest", "dropoff"):
        rides[f"{ours}_x"] = ((trips[f"{theirs}_lon"] + 74) * 84_000).round()
        rides[f"{ours}_y"] = ((trips[f"{theirs}_lat"] - 40.75) * 111_000).round()
    near = rides.filter(regex="_[xy]").abs().max(axis=1) < 10_000
    rides = rides[near & rides.duration.between(60, 3600)].drop_duplicates().head(5000)
    rides.to_csv("rides.csv", index=False)

    def gaps(axis):
        return numpy.subtract.outer(rides[f"dest_{axis}"].values, rides[f"origin_{axis}"].values)

    ends = (rides.request_time + rides.duration).values
    follows = ends[:, None] + numpy.hypot(gaps("x"), gaps("y")) / 4 <= rides.request_time.values
    wanted = len(rides) - (maximum_bipartite_matching(csr_matrix(follows)) >= 0).sum()
    result = taxisim("bound", "rides.csv", "--speed", "4m/s")
    print(result["taxis"], "against", wanted)
    assert (result["requests"], result["taxis"]) == (len(rides), wanted)


def saving():
    """Three days of the built-in city, against the flat fleet that size finds."""
    flat = taxisim("size", "--length", "72h", "--every-hour")["taxis"]
    plan = taxisim("shifts", "--length", "72h", "--shift-length", "8h")
    print(plan["taxi_hours_a_day"], "against", 24 * flat)
    assert plan["flat_taxis"] == flat and plan["taxi_hours_a_day"] <= 24 * flat * 2 / 3


def memo():
    """Chicago's plan holds on other seeds, when read back from its file."""
    plan = taxisim("shifts", *CHICAGO, "--shift-length", "8h,10h", "--replications", "5", "--write-fleet", "plan.csv")
    run = taxisim("run", *CHICAGO, "--fleet", "plan.csv", "--seed", "99", "--replications", "10")
    worst = min(hour["service_level"] for hour in run["by_hour"])
    print(plan["taxi_hours_a_day"], "taxi-hours a day; the worst hour reaches", worst)
    assert run["taxis"] == plan["taxis"] and worst >= 0.89 and plan["saving"] > 0


globals()[check]()
