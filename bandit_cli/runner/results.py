"""A results folder, as docs/results.md describes it: what it holds, and writing and reading it."""

import hashlib
import itertools
import json
import platform
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bandit_cli.arrays import Floats, Ints
from bandit_cli.config.experiment import Study
from bandit_cli.config.yaml_loader import dump
from bandit_cli.engine.sources import installed_version
from bandit_cli.errors import BadInput
from bandit_cli.runner.archive import write_arrays
from bandit_cli.runner.ledger import Ledger

FORMAT = 1
MEANS_KEPT = 200_000
"""The most of the environment's means that are stored for pictures."""


@dataclass(frozen=True, repr=False)
class Results:
    """One experiment. `regret` and `reward` are cumulative: policies × seeds × rounds."""

    folder: Path
    manifest: dict[str, Any]
    labels: list[str]
    seeds: Ints
    rounds: Ints
    regret: Floats
    reward: Floats
    restarts: Ints
    """A row (policy's position, seed's position, round) for each restart."""
    means: Floats
    """The environment's means, arms × `mean_rounds`."""
    mean_rounds: Ints
    actions: NDArray[Any] | None = None
    """Policies × seeds × horizon, if recorded."""

    def __getitem__(self, label: str) -> Floats:
        """A policy's regret, seeds × rounds."""
        if label not in self.labels:
            raise KeyError(f"no policy {label!r}; the labels are {self.labels}")
        curves: Floats = self.regret[self.labels.index(label)]
        return curves

    def __repr__(self) -> str:
        size = f"{len(self.seeds)} seeds of {self.rounds[-1]} rounds"
        return f"<Results of {', '.join(self.labels)}: {size}, in {self.folder}>"


@dataclass(frozen=True)
class Sweep:
    """The points of a sweep. Each is read from disk when it is asked for."""

    folder: Path
    manifest: dict[str, Any]

    @property
    def points(self) -> list[dict[str, Any]]:
        """For each point, the value of every swept path."""
        return [point["values"] for point in self.manifest["points"]]

    def __len__(self) -> int:
        return len(self.points)

    def __iter__(self) -> Iterator[Results]:
        return (self[position] for position in range(len(self)))

    def __getitem__(self, position: int) -> Results:
        point = load(self.folder / self.manifest["points"][position]["folder"])
        assert isinstance(point, Results)
        return point


def load(folder: str | Path) -> Results | Sweep:
    """Open stored results. This runs no simulation and imports no plug-in."""
    folder = Path(folder)
    if not (folder / "manifest.json").is_file():
        inside = sorted(str(path.parent) for path in folder.glob("[!.]*/manifest.json"))
        hint = f"; try {', '.join(inside[:5])}" if inside else ""
        raise BadInput(f"{folder} is not a results folder: it has no manifest.json{hint}")
    try:
        manifest = json.loads((folder / "manifest.json").read_bytes())
        if manifest["format"] > FORMAT:
            raise BadInput(
                f"{folder} has format {manifest['format']}, and this version of bandit reads up "
                f"to format {FORMAT}; upgrade bandit"
            )
        if "experiments" in manifest:
            return load(sole_experiment(folder, manifest["experiments"]))
        if "points" in manifest:
            return Sweep(folder, manifest)
        with (folder / "regret.npz").open("rb") as file, np.load(file) as archive:
            arrays = {name: archive[name] for name in archive}
        return Results(folder, manifest, **arrays | {"labels": arrays["labels"].tolist()})
    except BadInput:
        raise
    except Exception as error:  # Damage can surface as almost any error.
        raise BadInput(f"{folder} is damaged ({error}); run its config again") from None


def sole_experiment(folder: Path, names: list[str]) -> Path:
    """A figure's folder stands for the experiment behind it, if there is just one."""
    if len(names) != 1:
        choices = ", ".join(str(folder / name) for name in names)
        raise BadInput(
            f"{folder} holds {len(names)} experiments" + f"; choose from {choices}" * bool(names)
        )
    return folder / names[0]


def write_results(ledger: Ledger, folder: Path, name: str) -> Results:
    experiment, scenario = ledger.experiment, ledger.experiment.scenario
    setting, restarts = ledger.setting, np.concatenate(ledger.restarts)
    samples = min(scenario.horizon, max(2, min(2000, MEANS_KEPT // setting.arms)))
    mean_rounds = np.linspace(1, scenario.horizon, samples).round().astype(np.int64)
    arrays: dict[str, Any] = {
        "labels": [policy.label for policy in experiment.policies],
        "seeds": ledger.seeds,
        "rounds": scenario.rounds(),
        "regret": ledger.regret,
        "reward": ledger.reward,
        "restarts": restarts[np.lexsort(restarts.T[::-1])],
        "means": setting.environment.means_at(mean_rounds).astype(np.float64),
        "mean_rounds": mean_rounds,
        **({"actions": ledger.actions} if scenario.actions else {}),
    }
    folder.mkdir(parents=True, exist_ok=True)
    checksums = write_arrays(folder / "regret.npz", arrays)
    config = dump(experiment.as_config() | {"name": name})
    (folder / "config.yaml").write_text(config, encoding="utf-8")
    detectors = [x.label for x in experiment.policies if getattr(x.cls, "detects_changes", False)]
    manifest = write_manifest(
        folder,
        name,
        (config, checksums),
        {
            "description": experiment.description,
            "regret": {"definition": experiment.regret, "exact": experiment.exact},
            "computed": ledger.computed,
            "reused": experiment.runs - ledger.computed,
            "timings": {"simulation_seconds": round(ledger.seconds, 4)},
            "workers": ledger.workers,
            "environment": scenario.environment.type,
            "arms": experiment.arms,
            "means_axis": setting.environment.means_axis,
            "breakpoints": setting.facts.get("breakpoints", []),
            "detectors": detectors,
            "broken_assumptions": experiment.broken,
            "keys": ledger.keys,
        },
    )
    return Results(folder, manifest, **arrays)


def write_sweep(study: Study, points: list[tuple[str, dict[str, Any]]], folder: Path) -> Sweep:
    """`points` has the folder name and the manifest of each point."""
    (folder / "config.yaml").write_text(dump(study.source), encoding="utf-8")
    manifests = [manifest for _, manifest in points]
    grid = itertools.product(*study.source["sweep"].values())
    seconds = sum(manifest["timings"]["simulation_seconds"] for manifest in manifests)
    definitions = dict.fromkeys(manifest["regret"]["definition"] for manifest in manifests)
    return Sweep(
        folder,
        write_manifest(
            folder,
            study.name,
            [x["content"] for x in manifests],
            {
                "regret": {
                    "definition": "; ".join(definitions),
                    "exact": all(manifest["regret"]["exact"] for manifest in manifests),
                },
                "computed": sum(manifest["computed"] for manifest in manifests),
                "reused": sum(manifest["reused"] for manifest in manifests),
                "timings": {"simulation_seconds": round(seconds, 4)},
                "points": [
                    {"folder": name, "values": dict(zip(study.sweep, values, strict=True))}
                    for (name, _), values in zip(points, grid, strict=True)
                ],
            },
        ),
    )


def write_manifest(
    folder: Path, name: str, content: object, fields: dict[str, Any]
) -> dict[str, Any]:
    """`content` stands for the folder's results: equal for two folders only if they are."""
    versions = {package: installed_version(package) for package in ("bandit_cli", "numba")}
    manifest = {
        "format": FORMAT,
        "name": name,
        "created": datetime.now(UTC).isoformat(timespec="seconds"),
        "content": hashlib.sha256(repr(content).encode()).hexdigest(),
        "versions": versions | {"numpy": np.__version__, "python": platform.python_version()},
        **fields,
    }
    text = json.dumps(manifest, indent=2, ensure_ascii=False)
    (folder / "manifest.json").write_text(text + "\n", encoding="utf-8")
    return manifest
