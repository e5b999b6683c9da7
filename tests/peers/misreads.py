"""Checks taxisim on files of the kinds that are easily misread.

Usage: misreads.py FOLDER_WITH_THE_CASES
"""
import csv
import shlex
import statistics
import subprocess
import sys

folder = sys.argv[1]


def is_time(found, wanted):
    return found.startswith(wanted) if ":" in wanted else float(found) == float(wanted)


def passes(case):
    run = subprocess.run(["taxisim", "run", f"{folder}/{case['file']}", *shlex.split(case["options"]),
                          "--patience", "inf", "--riders", "-"], capture_output=True, text=True)
    if run.returncode != 0:
        print(run.stderr)
        word = case["or_refuse_naming"]
        return run.returncode == 1 and word != "-" and word in run.stderr.replace(case["file"], "")
    riders = list(csv.DictReader(run.stdout.splitlines()))
    ride = statistics.mean(float(rider["ride_s"]) for rider in riders)
    return (str(len(riders)) == case["requests"] and is_time(riders[0]["request_time"], case["first"])
            and is_time(riders[-1]["request_time"], case["last"])
            and (case["mean_ride_s"] == "-" or abs(ride - float(case["mean_ride_s"])) < 0.01))


with open(f"{folder}/cases.tsv") as file:
    cases = list(csv.DictReader(file, delimiter="\t"))
failed = [case["file"] for case in cases if not passes(case)]
assert cases and not failed, failed
