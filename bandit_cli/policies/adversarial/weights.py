"""The exponential weights that EXP3 and its variants share."""

import math
from typing import Annotated

import numpy as np
from annotated_types import Gt, Le

from bandit_cli.engine import compiled

Rate = Annotated[float, Gt(0), Le(1)]


def tuned_rate(arms: int, draws: float) -> float:
    """min(1, √(k ln k / ((e − 1) n))) for n draws. With one arm, any rate will do."""
    return min(1.0, math.sqrt(arms * math.log(arms) / ((math.e - 1) * draws))) or 1.0


def growth(weight: float, top: float, bottom: float) -> float:
    """weight (eˣ − 1) for x = top / bottom within ±1/40, where Padé's cubics are exact in float64.

    The next round waits for this. With x multiplied out, it waits for one division only.
    """
    odd = top * 0.5 * (bottom * bottom + top * top * (1 / 60))
    return 2 * weight * odd / (bottom * (bottom * bottom + top * top * 0.1) - odd)


@compiled
class ExponentialWeights:
    """p_i = (1 − η) w_i / Σw + η / k, and a reward y adds η y / (k p_i) to ln w_i.

    The logarithms are the record. The weights are taken relative to `shift`, which moves whenever
    a product of four of them would near the ends of the floating-point range.
    """

    def __init__(self, arms: int, rate: float) -> None:
        self.arms, self.keep, self.floor = arms, 1.0 - rate, rate / arms
        self.logs = np.zeros(arms)
        self.weights, self.below = np.ones(arms), np.zeros(arms)
        self.shift = 0.0
        self.depth = (arms - 1).bit_length()
        self.edges = np.array([-math.inf, *[math.inf] * 2**self.depth])
        """Arm i's stretch of [0, 1) starts at edges[i], as of the last `tabulate`."""
        self.tabulate()

    def tabulate(self) -> None:
        total = self.accumulate()
        if not 1e-30 < total < 1e60:
            self.rescale()
            total = self.accumulate()
        share = self.keep / total
        for arm in range(1, self.arms):
            self.edges[arm] = self.below[arm] * share + arm * self.floor
        self.total, self.moved = total, 0.0

    def accumulate(self) -> float:
        total = 0.0
        for arm in range(self.arms):
            self.below[arm] = total
            total += self.weights[arm]
        return total

    def rescale(self) -> None:
        self.shift = -math.inf
        for arm in range(self.arms):
            self.shift = max(self.shift, self.logs[arm])
        for arm in range(self.arms):
            self.weights[arm] = math.exp(self.logs[arm] - self.shift)

    def forget(self) -> None:
        for arm in range(self.arms):
            self.logs[arm], self.weights[arm] = 0.0, 1.0
        self.shift = 0.0
        self.tabulate()

    def sample(self, uniform: float) -> int:
        """The inverse of the distribution function.

        No edge has shifted by more than moved / total since it was tabulated, so only a draw that
        close to an edge needs a new table.
        """
        total, moved = self.total, self.moved  # Read before any loop, they stay in registers.
        arm = self.locate(uniform)
        margin = min(uniform - self.edges[arm], self.edges[arm + 1] - uniform)
        if margin * total < moved:
            self.tabulate()
            arm = self.locate(uniform)
        return arm

    def locate(self, uniform: float) -> int:
        """Halve the arms down to 16, then count: those comparisons need not wait for each other."""
        first = 0
        for level in range(self.depth - 1, 3, -1):
            first += int(self.edges[np.uint64(first + (1 << level))] <= uniform) << level
        arm = first
        for step in range(1, min(self.arms, 16)):
            arm += int(self.edges[np.uint64(first + step)] <= uniform)
        assert arm >= 0
        return arm

    def credit(self, arm: int, reward: float) -> None:
        weight, top = self.weights[arm], reward * self.floor * self.total
        bottom = self.keep * weight + self.floor * self.total
        self.logs[arm] += top / bottom
        if abs(top) <= bottom * (1 / 40) and weight > 1e-60:
            change = growth(weight, top, bottom)
            self.weights[arm] = weight + change
        else:
            self.weights[arm] = math.exp(min(self.logs[arm] - self.shift, 500.0))
            change = self.weights[arm] - weight
        self.total += change
        self.moved += abs(change)
        if 2 * self.moved > self.total:  # Before the running total can lose digits, or overflow.
            self.tabulate()
