"""The bank and the machine shop of man/examples, written for SimPy."""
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


{"bank": bank, "machine_shop": machine_shop}[sys.argv[1]]()
