"""The workloads of engine.c on SimPy: MODEL SIZE DELAYS EVENTS."""
import random
import sys
import time

import simpy

model, size, delays, events = sys.argv[1], int(sys.argv[2]), sys.argv[3], int(sys.argv[4])
draw = random.Random(1).expovariate
delay = {
    "e": lambda: draw(1),
    "s": lambda: draw(1) ** 4,
    "c": lambda: int(draw(1)) + 1,
}[delays[0]]
env = simpy.Environment()
queue = simpy.Store(env)
done = env.event()
counted = -2 * size
start = 0.0


def count():
    global counted, start
    counted += 1
    if counted == 0:
        start = time.process_time()
    elif counted == events:
        done.succeed()


def holder():
    while True:
        yield env.timeout(delay())
        count()


def callback(_):
    env.timeout(delay()).callbacks.append(callback)
    count()


def visitor():
    yield env.timeout(delay() * size)
    count()


def spawner():
    while True:
        yield env.timeout(delay())
        env.process(visitor())


def source():
    while True:
        yield env.timeout(delay() / 0.9)
        queue.put(None)


def server():
    while True:
        yield queue.get()
        yield env.timeout(delay())
        count()


for body in {"mm1": [source, server], "churn": [spawner], "hold": [holder] * size}.get(model, []):
    env.process(body())
for _ in range(size if model == "callbacks" else 0):
    callback(None)
env.run(until=done)
print(f"{(time.process_time() - start) * 1e9 / (counted or 1):.1f}")
