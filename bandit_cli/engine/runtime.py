"""Numba's C helpers, for compiled code that calls them."""

import ctypes
import functools
import importlib.util
import sys
from importlib.machinery import PathFinder
from typing import Any

import llvmlite.binding as llvm

MEMORY_MANAGER = "numba.core.runtime._nrt_python"


def provide(helpers: list[str]) -> None:
    """Tell LLVM where they are. Most kernels need none, or only those that allocate arrays."""
    for name in helpers:
        if address := memory_manager().c_helpers.get(name.removeprefix("NRT_")):
            llvm.add_symbol(name, address)
        else:
            from numba.core.registry import cpu_target

            cpu_target.target_context.refresh()


def release(owner: int) -> None:
    """Free an array that compiled code allocated."""
    ctypes.CFUNCTYPE(None, ctypes.c_void_p)(memory_manager().c_helpers["MemInfo_release"])(owner)


@functools.cache
def memory_manager() -> Any:
    """Loaded apart from its package, whose import takes half a second."""
    if MEMORY_MANAGER not in sys.modules:
        numba: Any = importlib.util.find_spec("numba")
        folders = [f"{folder}/core/runtime" for folder in numba.submodule_search_locations]
        spec: Any = PathFinder.find_spec(MEMORY_MANAGER, folders)
        sys.modules[MEMORY_MANAGER] = module = importlib.util.module_from_spec(spec)
        module.memsys_use_cpython_allocator()
    return sys.modules[MEMORY_MANAGER]
