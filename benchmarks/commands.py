"""Whole commands, start-up and plots included."""

import tempfile
from pathlib import Path

import numpy as np
from measure import command, header, row

from bandit_cli.config.shipped import shipped_configs

CONFIG = shipped_configs()["arb_settingB"]
SETTING_B = "run", CONFIG
STORED = "results/arb_settingB"


def show(name, *arguments, **how):
    cost = command(*arguments, **how)
    row(name, f"{cost.cpu:.2f}", f"{cost.wall:.2f}", f"{cost.megabytes:.0f}")


def main():
    header("Command", "CPU s", "Wall s", "MB")
    command("reproduce", "all", "--no-plot", "--seeds", 2, repeats=1)  # Compiles.
    show("Setting B, first ever run", *SETTING_B, cold=True)
    show("The same, `--jobs 1`", *SETTING_B, "--jobs", 1, cold=True)
    show("Setting B", *SETTING_B, repeats=9)
    show("Setting B, `--no-plot`", *SETTING_B, "--no-plot", repeats=9)
    show("`reproduce fig3.8`", "reproduce", "fig3.8", repeats=5)
    show("`reproduce all`", "reproduce", "all", repeats=1)
    show("The same, `--jobs 1`", "reproduce", "all", "--jobs", 1, repeats=1)
    for name in "--help", "init", "list", "schema":
        show(f"`{name}`", name)
    show("`validate`", "validate", CONFIG)
    with tempfile.TemporaryDirectory() as folder:
        command(*SETTING_B, repeats=1, folder=folder)
        show("`summary`", "summary", STORED, folder=folder)
        show("`plot`", "plot", STORED, folder=folder)
        show("`store`", "store", folder=folder)
        series = Path(folder, "series.csv")
        np.savetxt(series, np.random.default_rng(0).random((2000, 4)), "%.4f", ",")
        show("`fit`, 6 breaks in 2,000 rows", "fit", series, "--breaks", 6)
