"""Compares taxisim with both classic scripts on random arguments.

Usage: classic.py FOLDER_WITH_THE_SCRIPTS
"""
import contextlib
import io
import random
import runpy
import subprocess
import sys

rng = random.Random(2)


def script_output(name, arguments):
    sys.argv, out = [name, *arguments], io.StringIO()
    with contextlib.redirect_stdout(out):
        runpy.run_path(f"{folder}/{name}", run_name="__main__")
    return out.getvalue().encode()


def compare(name, theirs, ours):
    got = subprocess.run(["taxisim", *ours], capture_output=True, check=True).stdout
    if got != script_output(name, theirs):
        sys.exit(f"differs from {name}: taxisim {' '.join(ours)}")


folder = sys.argv[1]
for _ in range(400):
    seed = str(rng.choice([1, -1]) * rng.getrandbits(rng.choice([1, 8, 32, 33, 64, 200, 14000])))
    taxis = str(rng.choice([rng.randint(-2, 6), rng.randint(0, 40)]))
    end = str(rng.choice([rng.randint(-3, 30), rng.randint(0, 900), 10**25]))
    arguments = [rng.choice(["-s", "--s", "--seed"]), seed, rng.choice(["-t", "--tax"]), taxis, f"--end={end}"]
    compare("exponential.py", arguments, arguments)

    trips, interval = str(rng.choice([1, 2, 5, 8, 33])), str(rng.randint(-3, 9))
    compare("uniform.py", [seed, taxis, trips, interval],
            ["--model", "uniform", "--format", "ko", "-s", seed, "-t", taxis,
             "--max-trips", trips, "--departure-interval", interval])
