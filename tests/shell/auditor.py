#!/usr/bin/env python3
"""A dispatch program that checks all that it is told against brute force.

It knows the fleet from the news alone, and asks about every pair. It holds
every third rider until the next whole minute, so that pairs pile up.
"""
import csv
import math
import sys

rows = csv.reader(sys.stdin)
free, deadlines, causes = set(), {}, set()


def ask(*fields):
    print(*fields, sep=",", flush=True)
    answer = next(rows)
    assert answer[0] == fields[0], answer
    return answer[1:]


def check_list(kind, seeker, drives):
    answer = ask(kind, seeker, 3)
    wanted = sorted((drive, other) for other, drive in drives if drive < math.inf)[:3]
    assert [int(other) for other in answer[::2]] == [other for _, other in wanted], (answer, wanted)
    assert all(abs(float(got) - drive) < 1e-6 for got, (drive, _) in zip(answer[1::2], wanted))


def decide(now, cause):
    causes.add(cause)
    assert cause != "wake" or now % 60 == 0
    drives = {(taxi, rider): float(ask("drive", taxi, rider)[0]) for taxi in fleet for rider in deadlines}
    for rider, deadline in deadlines.items():
        assert deadline >= now
        check_list("taxis", rider, [(taxi, drives[taxi, rider]) for taxi in fleet])
    for taxi in fleet:
        check_list("riders", taxi, [(rider, drives[taxi, rider]) for rider in deadlines])
    for (taxi, rider), drive in drives.items():  # not the best pairs, but the first
        if drive < math.inf and rider in deadlines and (cause == "wake" or rider % 3):
            assert now + drive <= deadlines[rider]
            if taxi in free:
                print(f"assign,{taxi},{rider}")
                free.remove(taxi)
                del deadlines[rider]
            else:
                assert float(ask("drive", taxi, rider)[0]) == math.inf
    print(f"wake,{(now // 60 + 1) * 60}\ndone", flush=True)


fleet = range(1, int(next(rows)[2]) + 1)
for row in rows:
    if row[0] == "taxi":
        assert len(row) == 12
        (free.add if row[3] in ("idle", "reposition") else free.discard)(int(row[1]))
    elif row[0] == "rider":
        assert len(row) == 12
        deadlines[int(row[1])] = float(row[3])
    elif row[0] == "gone":
        causes.add("gone")
        del deadlines[int(row[1])]
    else:
        decide(float(row[1]), row[2])
assert causes == {"rider", "taxi", "wake", "gone"}, causes
