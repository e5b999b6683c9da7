"""The models of man/examples, written for SimPy: MODEL [LIBRARY SEED...].

Those with random delays draw them from LIBRARY, a shared libtaxisim.
"""
import ctypes
import itertools
import sys

import simpy

env = simpy.Environment()


def say(text):
    print(f"{env.now:7.3f} {text}")


def bank():
    tellers = simpy.Resource(env, 2)

    def visit(i):
        yield env.timeout(2.0 * i)
        say(f"customer {i} arrives")
        with tellers.request() as turn:
            if turn not in (yield turn | env.timeout(1.37 + 1.1 * (i % 4))):
                say(f"customer {i} gives up")
                return
            say(f"customer {i} is served")
            yield env.timeout(3.013 + 1.7 * (i % 5))
            say(f"customer {i} leaves")

    for i in range(40):
        env.process(visit(i))
    env.run()


def machine_shop():
    repairer = simpy.PreemptiveResource(env, 1)
    broken = set()

    def make_parts(i):
        while True:
            left = 9.1 + 2.31 * i
            while left:
                start = env.now
                try:
                    yield env.timeout(left)
                    left = 0
                except simpy.Interrupt:
                    left -= env.now - start
                    say(f"machine {i} breaks")
                    broken.add(i)
                    with repairer.request(priority=1) as turn:
                        yield turn
                        yield env.timeout(7.013)
                    broken.remove(i)
                    say(f"machine {i} is repaired")
            say(f"machine {i} makes a part")

    def wear_out(i, machine):
        while True:
            yield env.timeout(31.07 + 6.9 * i)
            if i not in broken:
                machine.interrupt()

    def do_chores():
        left = 11.17
        while True:
            with repairer.request(priority=2) as turn:
                yield turn
                start = env.now
                try:
                    yield env.timeout(left)
                    say("repairer finishes a chore")
                    left = 11.17
                except simpy.Interrupt:
                    left -= env.now - start
                    say("repairer is called away")

    for i in range(3):
        env.process(wear_out(i, env.process(make_parts(i))))
    env.process(do_chores())
    env.run(until=480)


class Stream:
    def __init__(self, seed):
        self.library = ctypes.CDLL(sys.argv[2])
        self.state = (ctypes.c_uint64 * 4)()
        self.library.ts_rng_seed(self.state, ctypes.c_uint64(seed), ctypes.c_uint64(0))

    def draw(self, distribution, *parameters):
        function = self.library[f"ts_{distribution}"]
        function.restype = ctypes.c_double
        return function(self.state, *map(ctypes.c_double, parameters))

    def below(self, bound):
        return self.library.ts_below(self.state, ctypes.c_uint64(bound))


def arrivals(stream, gap, visit):
    for number in itertools.count():
        yield env.timeout(stream.draw("exponential", gap))
        env.process(visit(number))


def car_wash(stream):
    bays = simpy.Resource(env, 3)
    closing = 240
    arrived, entered, left = [], [], []

    def scrub():
        yield env.timeout(stream.draw("triangular", 6, 9, 16))

    def mark(times, text):
        times.append(env.now)
        say(text)

    def car(i):
        mark(arrived, f"car {i} arrives")
        with bays.request() as turn:
            yield turn
            mark(entered, f"car {i} enters")
            yield env.process(scrub())
            mark(left, f"car {i} leaves")

    def mean_between(starts, ends):
        return (sum(closing - time for time in starts) - sum(closing - time for time in ends)) / closing

    env.process(arrivals(stream, 4, car))
    env.run(until=closing)
    print(f"utilisation {mean_between(entered, left) / 3:.4f}, mean queue {abs(mean_between(arrived, entered)):.4f}, "
          f"mean wait {sum(b - a for a, b in zip(arrived, entered)) / len(entered):.4f}")


def gas_station(stream):
    pumps = simpy.Resource(env, 2)
    tank = simpy.Container(env, 300, init=300)
    drawn = env.event()

    def car(i):
        litres = 15 + stream.below(40)
        say(f"car {i} arrives")
        with pumps.request() as turn:
            yield turn
            yield tank.get(litres)
            if not drawn.triggered:
                drawn.succeed()
            yield env.timeout(1 + litres / 20 + stream.draw("uniform"))
            say(f"car {i} leaves with {litres} litres")

    def tanker():
        nonlocal drawn
        while True:
            while tank.level >= 70:
                drawn = env.event()
                yield drawn
            say("the tanker is called")
            yield env.timeout(12.5)
            say(f"the tanker brings {300 - tank.level} litres")
            yield tank.put(300 - tank.level)

    env.process(arrivals(stream, 3, car))
    env.process(tanker())
    env.run(until=180)


def cinema(stream):
    counter = simpy.Resource(env, 1)
    sold_out = [env.event() for _ in range(3)]
    seats = [40] * 3

    def party(i):
        film, size = stream.below(3), 1 + stream.below(5)
        with counter.request() as turn:
            if sold_out[film] in (yield sold_out[film] | turn):
                say(f"party {i} misses film {film}")
                return
            yield env.timeout(0.4 + stream.draw("uniform"))
            bought = size if size <= seats[film] else 0
            seats[film] -= bought
            say(f"party {i} buys {bought} for film {film}")
            if seats[film] < 2:
                sold_out[film].succeed()

    env.process(arrivals(stream, 0.5, party))
    env.run(until=45)


model = globals()[sys.argv[1]]
for seed in sys.argv[3:]:
    env = simpy.Environment()
    model(Stream(int(seed)))
if len(sys.argv) == 2:
    model()
