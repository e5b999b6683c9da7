"""Benchmarks, run by `make bench` in the build directory.

    make bench                         everything
    make bench BENCH="engine speed"    some sections
    ROWS='roads|pool' make bench BENCH=features    the rows that match
    SHRINK=20 make bench BENCH=features            on inputs that much smaller
    CLASSIC_PY=exponential.py make bench BENCH=classic
    SHARED=../shared make bench BENCH=roads    with the real files in that folder

Times are CPU seconds, user plus system: the least of a few runs, or one if it is long.
Peers that are not installed are left out.
"""
import functools
import multiprocessing
import os
import random
import re
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from features import FEATURES
from inputs import City, matrix, road_like, write

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parent.parent / "man/examples"
BUILD = Path.cwd()
MAKE, WANTED = sys.argv[1], sys.argv[2:]
SIZES = (10_000, 100_000, 1_000_000)  # requests: small, usual, ten times usual
SHRINK = float(os.environ.get("SHRINK", 1))
LONGEST = 40  # seconds, after which a feature is given up
os.environ["SYSTEMC_DISABLE_COPYRIGHT_MESSAGE"] = "1"
os.environ.pop("PYTHONUNBUFFERED", None)


def shell(command):
    subprocess.run(command, shell=True, check=True, stdout=subprocess.DEVNULL)


def succeeds(command):
    return subprocess.run(command, shell=True, capture_output=True).returncode == 0


def measure(command, repeats=3):
    """The least CPU time, the peak memory in MiB, and the least wall time."""
    runs = []
    for _ in range(repeats):
        start = time.perf_counter()
        child = subprocess.Popen(f"exec {command}", shell=True, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            sys.exit(f"failed: {command}")
        runs.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, time.perf_counter() - start))
    return [min(column) for column in zip(*runs)]


def nanoseconds(program, workload, events, repeats=3):
    """What an engine benchmark prints, or None if it is absent or aborts."""
    if not program:
        return None
    runs = [subprocess.run(f"{program} {workload} {events}", shell=True, capture_output=True, text=True)
            for _ in range(repeats)]
    return None if runs[0].returncode else min(float(run.stdout.split()[-1]) for run in runs)


def build_systemc():
    if Path("systemc").exists() or succeeds(
            f"c++ -O2 -std=c++17 -I{HERE}/../../src/engine {HERE}/systemc.cpp "
            f"{BUILD}/libtaxisim.a -lsystemc -o systemc"):
        return "./systemc"
    return None


def engine():
    """Nanoseconds an event (M/M/1: a customer), and speed over each peer"""
    systemc = build_systemc()
    simpy = next((f"{python} {HERE}/simpy_peer.py" for python in ("python3", "/usr/bin/python3")
                  if succeeds(f"{python} -c 'import simpy'")), None)
    print(f"{'':30}{'taxisim':>9}{'SystemC':>17}{'SimPy':>17}")
    for model in ("mm1 1", "hold 10", "hold 1000", "hold 30000", "churn 100", "callbacks 1000"):
        for delays in ("exponential", "skewed", "clustered")[:1 if model == "mm1 1" else 3]:
            workload = f"{model} {delays}"
            own = nanoseconds(BUILD / "tests/bench/engine", workload, 2_000_000)
            peers = (nanoseconds(systemc, workload, 20_000 if "churn" in model else 1_000_000),
                     nanoseconds(simpy, workload, 100_000, 1))
            print(f"{workload:30}{own:9.0f}" + "".join(
                f"{peer:9.0f} {peer / own:6.2f}x" if peer else f"{'-':>17}" for peer in peers))
    for contexts in (2, 1000):
        bare = nanoseconds(BUILD / "tests/bench/engine", f"swap {contexts} -", 2_000_000)
        print(f"{f'bare swapcontext, {contexts} contexts':32}{bare:7.0f}")


def city(requests, taxis=1000, shape="uniform", size="8km"):
    """A file on which the rides alone keep the taxis 70% busy, in an 8 km city."""
    rate = taxis * 5.04
    name = f"{shape}-{size}-{taxis}-{requests}.csv"
    if not Path(name).exists():
        shell(f"taxisim generate --city {shape} --city-size {size} --rate {rate} "
              f"--length {requests / rate * 3600:.0f} -o {name}")
    return name


def in_zones(source):
    """The same trips on a 16 by 16 grid of zones, with that grid as a road graph."""
    name = f"zones-{source}"
    if not Path(name).exists():
        shell("awk -F, 'NR == 1 { print \"request_time,duration,origin,destination\"; next } "
              "{ print $2 \",\" $3 \",\" int($4 / 501) * 16 + int($5 / 501) \",\" "
              f"int($6 / 501) * 16 + int($7 / 501) }}' {source} >{name}")
    Path("roads.csv").write_text("origin,destination,seconds\n" + "".join(
        f"{a},{b},47\n" for a in range(256) for b in range(256)
        if abs(a // 16 - b // 16) + abs(a % 16 - b % 16) == 1))
    return name


def in_tlc_layout(source):
    """The columns of the TLC's 2015 yellow files, with rows out of order as there."""
    name = f"tlc-{source}"
    moment = "TIMESTAMP '2015-01-01' + to_seconds(floor({})::BIGINT)"
    Path("tlc.sql").write_text(f"""COPY (SELECT 1 + id % 2 AS VendorID,
        {moment.format('request_time')} AS tpep_pickup_datetime,
        {moment.format('request_time + duration + 1')} AS tpep_dropoff_datetime,
        1 AS passenger_count, round(duration / 190, 2) AS trip_distance,
        (-74.05 + origin_x / 84300)::FLOAT::DOUBLE AS pickup_longitude,
        (40.7 + origin_y / 111200)::FLOAT::DOUBLE AS pickup_latitude, 1 AS RateCodeID, 'N' AS store_and_fwd_flag,
        (-74.05 + dest_x / 84300)::FLOAT::DOUBLE AS dropoff_longitude,
        (40.7 + dest_y / 111200)::FLOAT::DOUBLE AS dropoff_latitude, 1 AS payment_type, fare AS fare_amount,
        0.5 AS extra, 0.5 AS mta_tax, 0 AS tip_amount, 0 AS tolls_amount, 0.3 AS improvement_surcharge,
        round(fare + 1.3, 2) AS total_amount FROM '{source}' ORDER BY hash(id)) TO '{name}'""")
    if not Path(name).exists():
        shell("duckdb -f tlc.sql")
    return name


def scaling(label, command_for, repeats=3):
    cells = [measure(command_for(size), repeats) for size in SIZES]
    print(f"{label:28}" + "".join(f"{cpu:8.3f} s{memory:5.0f} MiB" for cpu, memory, _ in cells) +
          f"{cells[2][0] / cells[1][0]:6.1f}x")


def scaling_header():
    print(f"{'requests':28}" + "".join(f"{size:19,}" for size in SIZES) + "  growth")


def speed():
    """run with default settings on 1,000,000 requests, from file to result"""
    systemc = build_systemc()
    for taxis in (100, 1000, 10_000):
        cpu = measure(f"taxisim run {city(SIZES[2], taxis)} -t {taxis}", 5)[0]
        event = nanoseconds(systemc, "hold 1000 exponential", 1_000_000)
        print(f"{taxis:6} taxis {SIZES[2] / cpu:12,.0f} requests/s" +
              (f"{cpu * 1e9 / SIZES[2] / event:6.1f} SystemC hold(1,000) events each" if event else ""))


def fleet():
    """Each space, rule and load, with 1,000 taxis unless said"""
    scaling_header()
    spaces = {"coordinates": city, "zones": lambda n: in_zones(city(n)),
              "roads": lambda n: in_zones(city(n)) + " --travel-times roads.csv"}
    for space, file_for in spaces.items():
        for rule in ("nearest", "fifo", "batch"):
            scaling(f"{space}, {rule}", lambda n: f"taxisim run {file_for(n)} -t 1000 --dispatch {rule}")
    scaling("no repositioning", lambda n: f"taxisim run {city(n)} -t 1000 --reposition stay")
    for rule in ("nearest", "fifo", "batch"):
        scaling(f"overload (300), {rule}", lambda n: f"taxisim run {city(n)} -t 300 --patience inf --dispatch {rule}")
    scaling("mostly idle (20,000)", lambda n: f"taxisim run {city(n)} -t 20000")
    scaling("centre and airports", lambda n: f"taxisim run {city(n, 1000, 'airports', '40km')} -t 1000")
    scaling("--scale 1.2", lambda n: f"taxisim run {city(n)} -t 1200 --scale 1.2")


def spent_by_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def feature_cell(command):
    """CPU seconds, or NaN if it fails or is given up; and the text for a table."""
    runs = []
    while len(runs) < 3 and sum(runs) < 0.5:
        before = spent_by_children()
        done = subprocess.run(f"timeout {LONGEST} taxisim {command}", shell=True, capture_output=True, text=True)
        if done.returncode:
            print(done.stderr, end="", file=sys.stderr)
            return float("nan"), f"over {LONGEST} s" if done.returncode == 124 else "failed"
        runs.append(spent_by_children() - before)
    return min(runs), f"{min(runs):.3f} s"


def features():
    """Every feature, alone and combined, on a day in a city of a tenth, one and ten times the usual size"""
    city_of = functools.cache(City)
    print(f"{'':28}{'usual':>8}{'a tenth':>11}{'usual':>11}{'ten times':>11}  growth")
    for label, (usual, command) in FEATURES.items():
        if re.search(os.environ.get("ROWS", ""), label):
            cities = [city_of(round(usual * times / SHRINK)) for times in (0.1, 1, 10)]
            cells = [feature_cell(command.format(c=city, examples=EXAMPLES)) for city in cities]
            print(f"{label:28}{cities[1].requests:8,}" + "".join(f"{text:>11}" for _, text in cells) +
                  f"{cells[2][0] / cells[1][0]:7.1f}x", flush=True)


def gaps():
    """Loading a matrix of travel times, whole and with a twentieth of its pairs left out"""
    trips = write("two.csv", "request_time,origin,destination", ("0,0,1", "60,1,0"))
    for places in 500, 4900:
        across = round((places / SHRINK) ** 0.5)
        whole, gapped = (measure(f"taxisim run {trips} --travel-times {matrix(across, share)} -t 1", 1)[0]
                         for share in (0, 0.05))
        print(f"{across ** 2:6,} places: {whole:.2f} s whole, {gapped:.2f} s with gaps")


def pool():
    """Shared rides: ten times the city, and a day in Manhattan"""
    for taxis, size in (200, "5km"), (2000, "15.8km"):
        shell(f"taxisim generate --city uniform --city-size {size} --rate {8 * taxis} --length 4h -o far.csv")
        shell("""awk -F, -v OFS=, 'NR > 1 { $6 = $4 + 5000 * (rand() - 0.5); $7 = $5 + 5000 * (rand() - 0.5) }
            { print $2, $4, $5, $6, $7 }' far.csv >near.csv""")
        cpu = measure(f"taxisim run near.csv -t {taxis} --speed 20km/h --dispatch pool --patience 5m")[0]
        print(f"{taxis:6} taxis in {size}: {cpu:.2f} s, {32 * taxis / cpu:,.0f} requests/s")
    if os.environ.get("SHARED"):
        folder = BUILD / os.environ["SHARED"] / "roads/manhattan"
        cpu = measure(f"taxisim run {folder}/requests.csv.gz --travel-times {folder}/links.csv -t 2000 "
                      "--dispatch pool --patience 5m --max-delay 10m --max-detour inf -o manhattan.txt", 1)[0]
        print(Path("manhattan.txt").read_text() + f"{cpu:.1f} s, {309_542 / cpu:,.0f} requests/s")


def electric():
    """What batteries add to a run"""
    jobs = {"built-in city, mostly idle": ("--rate 15000 -t 8000", 800)}
    if os.environ.get("SHARED"):
        shared = BUILD / os.environ["SHARED"]
        day = f"{shared}/trips/nyc_yellow_2015-12-01_day.csv.gz -t 9300"
        jobs["a day in New York"] = day, 700
        jobs["the same on roads"] = f"{day} --roads {shared}/roads/manhattan.osm.pbf", 700
    for label, (job, plugs) in jobs.items():
        petrol, batteries = (measure(f"taxisim run {job}{more}")[0] for more in ("", f" --battery 60kWh --plugs {plugs}"))
        print(f"{label:28}{petrol:6.2f} s on petrol, {batteries:.2f} s electric, {batteries / petrol:.2f}x")


def program():
    """The example of --dispatch-program beside the rule that it equals, with 1,000 taxis"""
    scaling_header()
    scaling("--dispatch nearest", lambda n: f"taxisim run {city(n)} -t 1000")
    example = EXAMPLES / "nearest.py"
    scaling("nearest.py, both processes", lambda n: f"taxisim run {city(n)} -t 1000 --dispatch-program {example}", 1)


def files():
    """Reading each kind of file, and writing each"""
    scaling_header()
    read = "taxisim run {} -t 1 --to 10m".format

    def packed(program, size):
        shell(f"{program} -1 <{city(size)} >packed")
        return read("packed")

    def parquet(size):
        shell(f"duckdb -c \"COPY (FROM '{in_tlc_layout(city(size))}') TO 'trips.parquet'\"")
        return read("trips.parquet")

    scaling("read CSV", lambda n: read(city(n)))
    for program in filter(shutil.which, ("gzip", "zstd", "xz", "bzip2")):
        scaling(f"read {program}", lambda n: packed(program, n), 1)
    if shutil.which("duckdb"):
        scaling("read Parquet", parquet)
        scaling("read TLC CSV", lambda n: read(in_tlc_layout(city(n))))
        scaling("  DuckDB, one thread", lambda n: (
            "duckdb -c \"SET threads = 1; SELECT max(COLUMNS('datetime|itude|fare')) "
            f"FROM '{in_tlc_layout(city(n))}'\""))
    for output in ("riders", "events", "report", "skipped"):
        scaling(f"run with --{output}", lambda n: f"taxisim run {city(n)} -t 1000 --{output} /dev/null")
    scaling("generate", lambda n: f"taxisim generate --rate {n / 24}")


def study():
    """size and sweep"""
    scaling_header()
    sweep = "taxisim sweep {} -t 900:1200:100 --replications 5 -j {}".format
    scaling("size", lambda n: f"taxisim size {city(n)} -j 1", 1)
    scaling("sweep of 20 runs", lambda n: sweep(city(n), 1), 1)
    walls = [measure(sweep(city(SIZES[1]), jobs))[2] for jobs in (1, 2)]
    print(f"two threads are {walls[0] / walls[1]:.2f} times as fast as one")
    if os.environ.get("SHARED"):
        day = BUILD / os.environ["SHARED"] / "trips/nyc_yellow_2015-12-01_day.csv.gz"
        seconds = [measure(f"taxisim size {day} -j 1 -s {seed}", 1)[0] for seed in (1, 2, 3)]
        print("size for a day in New York, by seed: " + ", ".join(f"{cpu:.1f} s" for cpu in seconds))


def plans():
    """shifts and bound"""
    scaling_header()
    scaling("shifts", lambda n: f"taxisim shifts {city(n)} -j 1", 1)
    scaling("bound", lambda n: f"taxisim bound {city(n)}", 1)
    if os.environ.get("SHARED"):
        day = BUILD / os.environ["SHARED"] / "trips/nyc_yellow_2015-12-01_day.csv.gz"
        for command in f"bound {day}", f"shifts {day} -j 1":
            cpu, memory, _ = measure(f"taxisim {command}", 1)
            print(f"{command.split()[0]} for a day in New York: {cpu:.1f} s, {memory:.0f} MiB")


def month():
    """12,000,000 requests over 30 days in the TLC's layout, with 13,000 taxis"""
    if not shutil.which("duckdb"):
        return
    shell("taxisim generate --city-size 20km --rate 16667 --length 30d -o month.csv")
    cpu, memory, _ = measure(f"taxisim run {in_tlc_layout('month.csv')} -t 13000", 1)
    print(f"{cpu:.1f} s, {12e6 / cpu:,.0f} requests/s, {memory:.0f} MiB")


def rides_on(extract):
    """49,000 rides of a few kilometres between an extract's streets, slower in the east."""
    lines = subprocess.check_output(f"osmium tags-filter {extract} w/highway=residential,secondary -f opl",
                                    shell=True, text=True).splitlines()
    points = [(float(x[1:]), float(y[1:])) for x, y in (line.split()[-2:] for line in lines if line[0] == "n")]
    middle = sum(x for x, _ in points) / len(points)
    rng = random.Random(1)
    with open("rides.csv", "w") as out:
        print("request_time,duration,origin_lon,origin_lat,dest_lon,dest_lat", file=out)
        for time in range(49_000):  # few enough that none is left out of the sample
            x, y = rng.choice(points)
            u, v = min(rng.sample(points, 30), key=lambda end: abs(end[0] - x) + abs(end[1] - y))
            seconds = 60 + (abs(u - x) + abs(v - y)) * (16_000 if x > middle else 10_000)
            print(f"{time},{seconds:.0f},{x},{y},{u},{v}", file=out)
    return "rides.csv"


def roads():
    """The router beside a plain Dijkstra, the time to be ready, and a day on roads"""
    if not shutil.which("osmium"):
        return
    shared = os.environ.get("SHARED") and BUILD / os.environ["SHARED"]
    extracts = [shared / "roads/manhattan.osm.pbf", shared / "roads/porto.osm.pbf"] if shared else []
    for extract in *extracts, Path(road_like(708)):
        print(f"{extract.name}: ", end="", flush=True)
        subprocess.run([BUILD / "tests/bench/router", extract], check=True)
        cpu, memory, _ = measure(f"taxisim run {rides_on(extract)} --roads {extract} --to 1m -t 1", 1)
        print(f"    with speeds learned from 49,000 rides, ready in {cpu:.1f} s and {memory:.0f} MiB")
    if shared:
        day = f"taxisim run {shared}/trips/nyc_yellow_2015-12-01_day.csv.gz"
        straight, driven = measure(day)[0], measure(f"{day} --roads {extracts[0]}")[0]
        print(f"a day in Manhattan: {straight:.2f} s in straight lines, {driven:.2f} s on roads, "
              f"{driven / straight:.1f}x")


def classic():
    """The classic trace, and speed over the script named by CLASSIC_PY"""
    script = os.environ.get("CLASSIC_PY")
    for arguments in ("-t 3", "-t 300 -e 1000000", "-t 1000 -e 1000000", "-t 500000"):
        times = {name: measure(f"taxisim -s 1 {arguments} --format {name}")[0] for name in ("text", "ko", "csv", "jsonl")}
        peer = script and measure(f"{sys.executable} {BUILD / script} -s 1 {arguments}", 1)[0]
        print(f"{arguments:20}" + "".join(f"{name:>6} {cpu:.3f} s" for name, cpu in times.items()) +
              (f"{peer / times['text']:7.0f}x" if peer else ""))


with tempfile.TemporaryDirectory() as scratch:
    shell(f"{MAKE} install-binPROGRAMS bindir={scratch}/bin")
    os.environ["PATH"] = f"{scratch}/bin:{os.environ['PATH']}"
    os.chdir(scratch)
    for section in (engine, speed, features, fleet, gaps, pool, electric, program, files, study, plans, month,
                    roads, classic):
        if section.__name__ in WANTED or not WANTED:
            print(f"\n{section.__name__}: {section.__doc__}", flush=True)
            # A child's peak memory starts at its parent's, which a section may swell.
            process = multiprocessing.get_context("fork").Process(target=section)
            process.start()
            process.join()
            if process.exitcode:
                sys.exit(1)
