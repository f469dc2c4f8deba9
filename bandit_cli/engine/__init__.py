"""The round loop, and what turns ordinary classes into machine code. See docs/architecture.md."""

from bandit_cli.engine.marker import compiled, copy_state, standard_normal
from bandit_cli.engine.series import Series

__all__ = ["Series", "compiled", "copy_state", "standard_normal"]
