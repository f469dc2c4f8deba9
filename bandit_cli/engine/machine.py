"""An object bound to the compiled form of one of its methods."""

from collections.abc import Callable
from types import MethodType
from typing import TYPE_CHECKING

import numpy as np

from bandit_cli.engine.state import State
from bandit_cli.engine.streams import WIDTH, Streams

if TYPE_CHECKING:
    from bandit_cli.engine.kernel import Loaded, Recipe

UNTOUCHED, USED, UNDER_WAY = range(3)
"""The state at a call: as built; left by an earlier run; in a run that this call continues."""


class Machine:
    """Calls `method`, which takes nothing or `run` and `rng`, as machine code.

    The object's arrays change in place. Its numbers change in the machine's memory only.
    """

    def __init__(self, method: Callable[..., None]) -> None:
        from bandit_cli.engine import kernel  # Validating a config should not load LLVM.

        assert isinstance(method, MethodType)
        self.state = State(method.__self__)
        self.recipe: Recipe = kernel.Recipe(self.state.layout, method.__name__)
        self.kernel: Loaded | None = None
        self.snapshots = self.state.snapshots.ctypes.data
        self.streams, self.stage = np.zeros((0, WIDTH), np.uint64), UNTOUCHED

    def load(self) -> "Loaded":
        """Compiles if need be. The first call does this too."""
        self.kernel = self.kernel or self.recipe.load()
        return self.kernel

    def start(self, streams: Streams) -> None:
        """Make the next call a run for each of the streams, each from the object's first state."""
        self.streams, self.stage = streams.copy(), min(self.stage, USED)

    def __call__(self) -> None:
        """A single run can be called again, and goes on where it stopped."""
        stage, self.stage = self.stage, UNDER_WAY
        runs = self.streams.ctypes.data, len(self.streams)
        self.load()(self.state.address, self.snapshots, *runs, stage)
