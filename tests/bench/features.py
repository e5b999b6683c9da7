"""Each feature's usual number of requests a day, and its command. `c` is a City of inputs.py."""

RUN = "run {c.trips} -t {c.taxis}"
ZONED = "run {c.zoned} -t {c.taxis}"
POOL = " -t {c.shared_taxis} --dispatch pool --patience 5m"
ROADS = " --roads {c.roads}"
SHIFTS = "run {c.trips} --fleet {c.shifts}"
ELECTRIC = " --battery 60kWh --plugs {c.plugs}"

FEATURES = {
    "nearest": (50_000, RUN),
    "fifo": (50_000, RUN + " --dispatch fifo"),
    "batch": (50_000, RUN + " --dispatch batch"),
    "no repositioning": (50_000, RUN + " --reposition stay"),
    "overload": (50_000, "run {c.trips} -t {c.few_taxis} --patience inf"),
    "scale": (50_000, RUN + " --scale 1.1"),
    "every output": (50_000, RUN + " --riders /dev/null --events /dev/null --vehicles /dev/null --report r.html"),
    "zones, learned": (50_000, ZONED),
    "zones, centres": (50_000, ZONED + " --zones {c.centres}"),
    "zones, outlines": (50_000, ZONED + " --zones {c.outlines}"),
    "matrix with gaps": (50_000, ZONED + " --travel-times {c.matrix}"),
    "daily shifts": (50_000, SHIFTS),
    "electric": (50_000, RUN + ELECTRIC),
    "electric, daily shifts": (50_000, SHIFTS + ELECTRIC),
    "bookings": (10_000, "run {c.booked} -t {c.taxis}"),
    "parties, wheelchairs": (10_000, "run {c.mixed} -t {c.taxis} --seats 4 --accessible 20%"),
    "pool": (20_000, "run {c.trips}" + POOL),
    "roads": (20_000, RUN + ROADS),
    "roads, outlines": (20_000, ZONED + " --zones {c.outlines}" + ROADS),
    "roads, batch": (20_000, RUN + ROADS + " --dispatch batch"),
    "roads, pool": (20_000, "run {c.trips}" + POOL + ROADS),
    "roads, electric, shifts": (20_000, SHIFTS + ELECTRIC + ROADS),
    "roads, pool, booked, mixed": (5_000, "run {c.mixed}" + POOL + ROADS + " --accessible 20%"),
    "program": (5_000, RUN + " --dispatch-program {examples}/nearest.py"),
    "sweep of 10 runs": (20_000, "sweep {c.trips} -t {c.shared_taxis},{c.taxis} --replications 5 -j 1"),
    "bound": (20_000, "bound {c.trips}"),
    "size": (10_000, "size {c.trips} -j 1"),
    "size, every hour": (5_000, "size {c.trips} --every-hour -j 1"),
    "size, pool": (1_000, "size {c.trips} --dispatch pool --patience 5m -j 1"),
    "size, electric": (5_000, "size {c.trips} -j 1" + ELECTRIC),
    "shifts": (5_000, "shifts {c.trips} -j 1"),
}
