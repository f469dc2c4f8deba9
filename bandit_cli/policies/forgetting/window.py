"""Each arm's pulls and rewards over the last rounds."""

import numpy as np

from bandit_cli.engine import compiled


@compiled
class Window:
    """Sums are kept in two floats, so an outlier that leaves takes no other reward's digits."""

    def __init__(self, arms: int, horizon: int, length: int) -> None:
        self.counts = np.zeros(arms, np.int64)
        self.sums = np.zeros(arms)
        self.errors = np.zeros(arms)
        # A window longer than the horizon never fills, so it needs no history.
        self.length = length
        self.slots = length if length <= horizon else 1
        self.past_arms = np.zeros(self.slots, np.int64)
        self.past_rewards = np.zeros(self.slots)
        self.position = self.seen = 0

    def pulls(self, arm: int) -> int:
        return int(self.counts[np.uint64(arm)])

    def total(self, arm: int) -> float:
        return float(self.sums[np.uint64(arm)] + self.errors[np.uint64(arm)])

    def is_full(self) -> bool:
        return self.seen >= self.length

    def pop(self) -> int:
        """Drop the oldest pull of a full window, and return its arm. `push` must follow."""
        slot = np.uint64(self.position)
        leaver = int(self.past_arms[slot])
        self.add(leaver, -1, -self.past_rewards[slot])
        return leaver

    def push(self, arm: int, reward: float) -> None:
        slot = np.uint64(self.position)
        self.past_arms[slot], self.past_rewards[slot] = arm, reward
        self.position = self.position + 1 if self.position + 1 < self.slots else 0
        self.seen += 1
        self.add(arm, 1, reward)

    def add(self, arm: int, pulls: int, reward: float) -> None:
        at = np.uint64(arm)
        count, before = self.counts[at] + pulls, self.sums[at]
        after = before + reward
        taken = after - before
        error = (before - (after - taken)) + (reward - taken)
        self.counts[at], self.sums[at] = count, after
        if pulls < 0 and count == 0:
            self.sums[at] = self.errors[at] = 0.0
        elif error != 0:
            self.errors[at] += error
