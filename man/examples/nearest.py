#!/usr/bin/env python3
"""A dispatch rule that gives the same result as --dispatch nearest.

    taxisim run trips.csv --dispatch-program nearest.py

Copy it to start a rule of your own. taxisim(7) lists the rows.
"""
import csv
import sys

rows = csv.reader(sys.stdin)


def nearest(kind, seeker):
    """The nearest of the "taxis" for a rider, or of the "riders" for a taxi."""
    print(f"{kind},{seeker},1", flush=True)
    answer = next(rows)  # the kind, then a number and a drive for each match
    return answer[1] if len(answer) > 1 else None


for row in rows:
    if row[0] != "decide":
        continue  # news of taxis and riders, which this rule has no need of
    _, time, cause, number = row
    if cause == "rider":
        taxi, rider = nearest("taxis", number), number
    else:
        taxi, rider = number, nearest("riders", number)
    if taxi and rider:
        print(f"assign,{taxi},{rider}")
    print("done", flush=True)
