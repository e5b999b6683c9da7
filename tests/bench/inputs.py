"""Generated input files, written to the current folder when first asked for."""
import functools
import math
import random
import subprocess

METRES_A_DEGREE = 111_195
BLOCK, ZONE = 110, 800  # metres


def write(name, header, rows):
    with open(name, "w") as out:
        print(header, file=out)
        out.writelines(f"{row}\n" for row in rows)
    return name


@functools.cache
def road_like(side):
    """An extract of side by side junctions, a block apart: a fifth of the small streets
    are missing, each eighth is a main road and each 64th a trunk road."""
    rng = random.Random(1)
    name = f"grid-{side}.opl"
    with open(name, "w") as out:
        for node in range(side * side):
            x, y = ((place + rng.uniform(-0.3, 0.3)) * BLOCK / METRES_A_DEGREE for place in divmod(node, side))
            print(f"n{node + 1} x{x + 1:.7f} y{y + 1:.7f}", file=out)
        for line in range(side):
            kind = "trunk" if line % 64 == 32 else "residential" if line % 8 else "secondary"
            for across, (first, step) in enumerate(((line * side + 1, 1), (line + 1, side))):
                for node in range(first, first + (side - 1) * step, step):
                    if kind != "residential" or rng.random() > 0.2:
                        print(f"w{2 * node + across} Thighway={kind} Nn{node},n{node + step}", file=out)
    return name


def matrix(across, gaps):
    """Times between the zones of a square, with that share of the pairs left out."""
    name = f"matrix-{across}-{gaps}.csv"
    program = """BEGIN { print "origin,destination,seconds"
        for (a = 0; a < n * n; a++) for (b = 0; b < n * n; b++) if (a == b || rand() >= gaps)
            print a "," b "," int(90 + (160 + 30 * rand()) * sqrt((a % n - b % n) ^ 2 + (int(a / n) - int(b / n)) ^ 2)) }"""
    with open(name, "w") as out:
        subprocess.run(["awk", "-v", f"n={across}", "-v", f"gaps={gaps}", program], stdout=out, check=True)
    return name


def degrees(point):
    return f"{point[1] / METRES_A_DEGREE + 1:.6f},{point[0] / METRES_A_DEGREE + 1:.6f}"


class City:
    """A day's requests. Ten times as many have ten times the area and the fleet, and rides of the same length.
    Each file is an attribute, so that a command can name it as {city.trips}."""

    def __init__(self, requests):
        self.requests = requests
        self.side = max(25 * math.sqrt(requests), 2 * ZONE)
        self.across = math.ceil(self.side / ZONE)
        self.taxis = math.ceil(requests / 70) + 3
        self.shared_taxis = math.ceil(0.7 * self.taxis)
        self.few_taxis = math.ceil(self.taxis / 4)
        self.plugs = math.ceil(self.taxis / 15)
        rng = random.Random(requests)
        self.rides = sorted(self.draw_ride(rng) for _ in range(requests))

    def draw_ride(self, rng):
        time = rng.triangular(0, 86_400, 60_000) if rng.random() < 0.6 else rng.uniform(0, 86_400)
        origin = [rng.triangular(0, self.side) for _ in "xy"]
        dest = [min(abs(rng.gauss(at, min(1800, self.side / 2))), self.side - 1) for at in origin]
        return time, (60 + math.dist(origin, dest) / 4.6) * rng.lognormvariate(0, 0.25), origin, dest

    def file(self, kind, header, rows):
        return write(f"{kind}-{self.requests}.csv", header, rows)

    def trips_with(self, kind, columns="", cells=lambda time, rng: ""):
        rng = random.Random(1)
        return self.file(kind, f"request_time,duration,origin_lat,origin_lon,dest_lat,dest_lon{columns}", (
            f"{time:.1f},{seconds:.0f},{degrees(origin)},{degrees(dest)}{cells(time, rng)}"
            for time, seconds, origin, dest in self.rides))

    def zone_of(self, point):
        return int(point[0] / ZONE) * self.across + int(point[1] / ZONE)

    def corner(self, zone, east, north):
        column, row = divmod(zone, self.across)
        return (column + east) * ZONE, (row + north) * ZONE

    @functools.cached_property
    def trips(self):
        return self.trips_with("trips")

    @functools.cached_property
    def booked(self):
        """Half are booked, up to four hours ahead."""
        return self.trips_with("booked", ",earliest_pickup", lambda time, rng: (
            f",{time + rng.uniform(1800, 14_400):.0f}" if rng.random() < 0.5 else ","))

    @functools.cached_property
    def mixed(self):
        """Parties, a few wheelchairs, and a fifth booked."""
        return self.trips_with("mixed", ",passengers,wheelchair,earliest_pickup", lambda time, rng: (
            f",{rng.choice((1, 1, 1, 2, 2, 3, 5))},{int(rng.random() < 0.03)},"
            + (f"{time + 7200:.0f}" if rng.random() < 0.2 else "")))

    @functools.cached_property
    def zoned(self):
        return self.file("zoned", "request_time,duration,origin,destination", (
            f"{time:.1f},{seconds:.0f},{self.zone_of(origin)},{self.zone_of(dest)}"
            for time, seconds, origin, dest in self.rides))

    @functools.cached_property
    def centres(self):
        return self.file("centres", "zone,lat,lon", (
            f"{zone},{degrees(self.corner(zone, 0.5, 0.5))}" for zone in range(self.across ** 2)))

    @functools.cached_property
    def outlines(self):
        def ring(zone):
            return ",".join(" ".join(reversed(degrees(self.corner(zone, *corner)).split(",")))
                            for corner in ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0)))
        return self.file("outlines", "zone,wkt", (
            f'{zone},"POLYGON(({ring(zone)}))"' for zone in range(self.across ** 2)))

    @functools.cached_property
    def matrix(self):
        return matrix(self.across, 0.05)

    @property
    def roads(self):
        return road_like(math.ceil(self.side / BLOCK) + 1)

    @functools.cached_property
    def shifts(self):
        """Daily shifts of eight hours, which start like the demand."""
        rides = random.Random(1).choices(self.rides, k=round(2.2 * self.taxis))
        return self.file("shifts", "lat,lon,shift_start,shift_end", (
            f"{degrees(origin)},{(time // 3600 - 4) % 24:02.0f}:00,{(time // 3600 + 4) % 24:02.0f}:00"
            for time, _, origin, _ in rides))
