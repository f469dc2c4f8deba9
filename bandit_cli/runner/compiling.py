"""Compiles the kernels that a job lacks before it starts, so that helpers can share the work."""

from contextlib import suppress
from functools import partial

from bandit_cli.engine.kernel import KERNELS, Kernel, Recipe
from bandit_cli.engine.layout import Layout
from bandit_cli.runner.helpers import Helpers, take_back
from bandit_cli.runner.task import Batch, Task


def compile_ahead(tasks: list[Task], helpers: Helpers) -> None:
    """Plug-ins are left to their tasks, which also report any fault."""
    missing = {
        recipe.key: recipe
        for task in tasks
        for recipe in recipes_of(task)
        if is_built_in(recipe.layout) and not recipe.is_compiled()
    }
    helpers.expect(len(missing))
    errands = [helpers.offer(partial(fulfil, x.layout, x.method)) for x in missing.values()]
    take_back(errands)
    for errand in errands:
        key, kernel = errand.result()
        if kernel.portable:
            KERNELS[key] = kernel


def recipes_of(task: Task) -> list[Recipe]:
    with suppress(Exception), task.users_code.provided():
        batch = Batch(task, None)
        batch.seat_players()
        return [machine.recipe for machine in batch.machines()]
    return []


def is_built_in(layout: Layout) -> bool:
    return all(part.cls.__module__.startswith("bandit_cli.") for part in layout.nested())


def fulfil(layout: Layout, method: str) -> tuple[str, Kernel]:
    """A helper makes its own key, in case the source has changed since the command loaded it."""
    recipe = Recipe(layout, method)
    return recipe.key, recipe.kernel()
