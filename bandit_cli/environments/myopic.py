"""The oracle that looks one round ahead."""

import math
from collections.abc import Iterable

import numpy as np

from bandit_cli.engine import compiled
from bandit_cli.environments.base import Environment


def best_now(environment: Environment, t: int, arms: Iterable[int]) -> int:
    """The first of these arms whose mean is highest."""
    best, best_mean = 0, -math.inf
    for arm in arms:
        mean = environment.mean(t, arm)
        if mean > best_mean:
            best, best_mean = int(arm), mean
    return best


@compiled
class Myopic:
    """Follows its own copy of an environment, and pulls the arm whose mean is highest now."""

    def __init__(self, environment: Environment) -> None:
        self.environment = environment

    def select(self, t: int, rng: np.random.Generator) -> int:
        return best_now(self.environment, t, range(self.environment.arms))

    def update(self, t: int, arm: int, reward: float) -> None:
        self.environment.update(t, arm, reward)
