"""Runs experiments: reuses what the store has, and fans the rest out with joblib."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field

from bandit_cli.config.experiment import Experiment
from bandit_cli.runner.helpers import Helpers
from bandit_cli.runner.ledger import Ledger
from bandit_cli.runner.planning import Group, plan, tasks_for
from bandit_cli.runner.progress import Progress
from bandit_cli.runner.store import Store
from bandit_cli.runner.task import Outcome
from bandit_cli.runner.workers import Workers

WAVE_BYTES = 64 * 2**20
"""Experiments run together, to keep all workers busy, while their arrays fit in this."""


@dataclass
class Execution:
    store: Store
    workers: Workers
    helpers: Helpers
    force: bool = False
    plain: bool = False
    progress: Progress = field(default_factory=Progress)

    def complete(self, experiments: list[Experiment]) -> Iterator[Ledger]:
        """A full ledger for each experiment, in order."""
        self.progress.expect(sum(map(rounds_in, experiments)))
        for wave in waves(experiments):
            ledgers = [Ledger(experiment, self.plain) for experiment in wave]
            for ledger in [] if self.force else ledgers:
                for position, key in enumerate(ledger.keys):
                    for runs in self.store.load(key, ledger.seeds):
                        ledger.enter(position, runs)
            groups = plan(ledgers, self.workers.count, self.plain)
            self.progress.expect(sum(group.rounds for group in groups) - sum(map(rounds_in, wave)))
            self.compile([group for group in groups if group.as_machine_code])
            for as_machine_code in (False, True):
                while alike := [
                    x for x in groups if x.as_machine_code == as_machine_code and len(x.seeds)
                ]:
                    self.compute(alike, ledgers)
                    for group in alike:
                        group.drop_finished()
            assert all(ledger.filled.all() for ledger in ledgers)
            yield from ledgers

    def compile(self, groups: list[Group]) -> None:
        if groups and self.helpers.most and not self.workers.cluster:
            from bandit_cli.runner.compiling import compile_ahead

            compile_ahead([next(tasks_for([group], 1)) for group in groups], self.helpers)

    def compute(self, groups: list[Group], ledgers: list[Ledger]) -> None:
        readers: dict[str, list[tuple[Ledger, int]]] = defaultdict(list)
        for ledger in ledgers:
            for position, key in enumerate(ledger.keys):
                readers[key].append((ledger, position))
        tasks = tasks_for(groups, self.workers.count)
        with closing(self.workers.perform(tasks, groups[0].as_machine_code, self.progress)) as done:
            for outcome in done:
                self.keep(outcome, groups[outcome.group], readers)
                if outcome.failure:
                    raise outcome.failure

    def keep(
        self, outcome: Outcome, group: Group, readers: dict[str, list[tuple[Ledger, int]]]
    ) -> None:
        finished = len(outcome.runs[0].seeds)
        if not finished:
            return
        for position, runs in zip(group.positions, outcome.runs, strict=True):
            key = group.ledger.keys[position]
            self.store.save(key, runs)
            for ledger, its_position in readers[key]:
                ledger.enter(its_position, runs)
        group.ledger.computed += finished * len(group.positions)
        group.ledger.workers = self.workers.count
        group.ledger.seconds += outcome.seconds
        group.seconds_per_seed = max(outcome.seconds / finished, 1e-6)
        group.stretch = outcome.stretch


def rounds_in(experiment: Experiment) -> int:
    return experiment.runs * experiment.scenario.horizon


def waves(experiments: list[Experiment]) -> Iterator[list[Experiment]]:
    wave: list[Experiment] = []
    size = 0
    for experiment in experiments:
        if wave and size + experiment.stored_bytes > WAVE_BYTES:
            yield wave
            wave, size = [], 0
        wave.append(experiment)
        size += experiment.stored_bytes
    yield wave
