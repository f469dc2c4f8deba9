"""Batch jobs through the command: kills, memory, many seeds, reuse, and a second worker."""

import random
import subprocess
import tempfile
import time

import numpy as np
from measure import BANDIT, command, config_file, config_of, header, row, run_afresh
from workloads import BERNOULLI

import bandit_cli

KILLS = 50


def job(folder, horizon, seeds):
    return "run", config_file(folder, config_of(BERNOULLI, "ucb1", horizon, seeds)), "--no-plot"


def kills(folder):
    """How many killed jobs resume to the right arrays, and how many of them had saved runs."""
    arguments = job(folder, 10**6, 200)
    whole, lifetime = run_afresh(arguments[1]), command(*arguments).wall
    moments, same, saved = random.Random(0), 0, 0
    for _ in range(KILLS):
        with tempfile.TemporaryDirectory() as out:
            process = subprocess.Popen(
                [*BANDIT, *arguments, "--out", out], stdout=subprocess.DEVNULL
            )
            time.sleep(moments.uniform(0.3, 1) * lifetime)
            process.kill()
            process.wait()
            resumed = bandit_cli.run(arguments[1], out=out)
            same += np.array_equal([resumed.regret, resumed.reward], [whole.regret, whole.reward])
            saved += resumed.manifest["reused"] > 0
    return same, saved


def main():
    header("UCB1 on 10 arms", "CPU s", "Wall s", "MB")
    with tempfile.TemporaryDirectory() as folder:

        def measure(title, horizon, seeds, *options, **how):
            cost = command(*job(folder, horizon, seeds), *options, **{"repeats": 1} | how)
            row(title, f"{cost.cpu:.2f}", f"{cost.wall:.2f}", f"{cost.megabytes:.0f}")

        command(*job(folder, 1, 1), repeats=1)  # Compiles.
        measure("1 round, 1 seed: start-up", 1, 1, repeats=5)
        measure("10⁷ rounds", 10**7, 1)
        measure("10⁸ rounds", 10**8, 1)
        measure("10⁴ seeds of 100 rounds", 100, 10**4)
        measure("10⁵ seeds of 100 rounds", 100, 10**5)
        measure("500 seeds of 10⁶ rounds", 10**6, 500)
        measure("5,000 seeds of 10⁶ rounds", 10**6, 5000, folder=folder)
        measure("The same, all reused", 10**6, 5000, folder=folder, repeats=3)
        measure("The same, with `--jobs 1`", 10**6, 5000, "--jobs", 1)
        same, saved = kills(folder)
    print(
        f"\nOf {KILLS} jobs killed at random, {same} resumed to equal arrays; {saved} reused runs."
    )
