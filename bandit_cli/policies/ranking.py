"""The highest of k numbers, where a round changes only a few and the lead seldom moves."""

import math

import numpy as np

from bandit_cli.engine import compiled
from bandit_cli.policies.tournament import Tournament

FEW = 24
"""Up to here, a scan beats a tree."""


@compiled
class Ranking:
    """Unsigned positions spare compiled code its check for negative ones."""

    fixed_flags = True

    def __init__(self, size: int, initial: float) -> None:
        self.size, self.many = size, size > FEW
        self.values = np.full(size, initial)
        self.tree = Tournament(size)
        self.replay()
        self.leader = 0
        self.rival = initial
        """At least every value but the leader's."""

    def get(self, entry: int) -> float:
        return float(self.values[np.uint64(entry)])

    def set(self, entry: int, value: float) -> None:
        self.values[np.uint64(entry)] = value
        # Comparing floats makes this a blend. As a branch it would often be guessed wrong.
        challenge = value if float(entry) != float(self.leader) else -math.inf
        self.rival = challenge if challenge > self.rival else self.rival
        if self.many and entry != self.leader:
            self.tree.set(entry, value)

    def put(self, entry: int, value: float) -> None:
        """For changing every value; `replay` must follow."""
        self.values[np.uint64(entry)] = value

    def replay(self) -> None:
        if self.many:
            for entry in range(self.size):
                self.tree.put(entry, self.get(entry))
            self.tree.replay()
        self.rival = math.inf

    def winner(self) -> int:
        """The lowest entry with the highest value."""
        if not self.get(self.leader) > self.rival:
            self.rank()
        return self.leader

    def rank(self) -> None:
        """Find the winner, and make `rival` exactly the next value."""
        if self.many:
            self.tree.set(self.leader, self.get(self.leader))
            self.leader = self.tree.winner()
            self.rival = self.tree.best_without(self.leader)
            return
        leader, first, second = 0, self.get(0), -math.inf
        for entry in range(1, self.size):
            value = self.get(entry)
            leader = entry if value > first else leader
            second = max(second, min(first, value))
            first = max(first, value)
        self.leader, self.rival = leader, second
