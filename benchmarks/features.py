"""Shortcuts against their literal forms, plug-ins against built-ins, and the cost of a sweep."""

import inspect
import tempfile
from pathlib import Path

from measure import config_of, header, row, run_afresh, side_by_side
from measure import nanoseconds_per_round as cost
from workloads import BERNOULLI

from bandit_cli.config.loading import read_document
from bandit_cli.config.shipped import shipped_configs
from bandit_cli.policies.classic import ucb1

STUDENT = {
    "type": "stationary",
    "means": [-0.5, -1, -1.5],
    "noise": {"type": "student", "shape": 3, "scale": 0.5},
}
LITERAL_RAW_UCB = f"{Path(__file__).with_name('literal_raw_ucb.py')}:LiteralRawUcb"


def compare(name, first, second):
    row(name, f"{first:,.1f}", f"{second:,.1f}", f"{first / second:,.2f}x")


def main():
    header("A against B", "A, ns per round", "B", "A / B")
    rotting = read_document(shipped_configs()["graph_rotting"]).data["environment"]
    literal = cost(rotting, LITERAL_RAW_UCB, 10**5, 1, repeats=1)
    compare("Literal RAW-UCB against ours, T = 10⁵", literal, cost(rotting, "raw_ucb", 10**5, 10))

    yardstick = cost(STUDENT, {"type": "ucb1", "sigma": 1}, 10**6, 5)
    policies = {"AdaR-UCB": "adar_ucb"} | {
        f"Robust UCB ({name})": {"type": "robust_ucb", "estimator": name}
        for name in ("trimmed", "median_of_means", "catoni")
    }
    for name, policy in policies.items():
        compare(f"{name} against UCB1, T = 10⁶", cost(STUDENT, policy, 10**6, 5), yardstick)

    stream = {"type": "stationary", "means": [0], "noise": "gaussian"}
    long, short = (cost(stream, "catoni_detector", horizon, 50) for horizon in (10**5, 10**4))
    compare("Catoni detector, 10⁵ samples against 10⁴", long, short)

    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "mine.py")
        copy.write_text(inspect.getsource(ucb1), encoding="utf-8")
        plugin, own = (cost(BERNOULLI, x, 10**6, 20, repeats=5) for x in (f"{copy}:UCB1", "ucb1"))
        compare("UCB1's file as a plug-in against built in", plugin, own)

    alphas = [3.5 + step / 100 for step in range(100)]
    sweep = config_of(BERNOULLI, "ucb1", 10**5, 100) | {"sweep": {"policies.ucb1.alpha": alphas}}
    [(swept, _)] = side_by_side([lambda: run_afresh(sweep)], repeats=1)
    single = cost(BERNOULLI, "ucb1", 10**5, 10**4, repeats=1)
    compare("100 points of 100 seeds against 10⁴ seeds, T = 10⁵", swept, single)  # 10⁹ rounds.
