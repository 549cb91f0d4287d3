"""How every kernel is compiled."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels never allocate. Without the runtime, passing arrays costs no atomic reference counting.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

# Numba checks a cache against one file, but a kernel holds code from several. So its name changes with any.
_SOURCES = zlib.crc32(b"".join(file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py"))))


def kernel(function: Function) -> Function:
    """A kernel that Python calls. It is compiled once and cached, wherever a cache can be written."""
    return _cached(function)


def inner(function: Function) -> Function:
    """A kernel that only kernels call. Its code is cached with theirs."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """A kernel pasted into its callers, which turns mutual recursion into the kind that Numba can cache."""
    return _cached(function, inline="always")


def _cached(function: Function, **options: str) -> Function:
    function.__qualname__ += f"_{_SOURCES:08x}"
    try:
        return cast(Function, numba.njit(cache=True, **options, **_OPTIONS)(function))
    except RuntimeError:  # a read-only install with no writable home
        return cast(Function, numba.njit(**options, **_OPTIONS)(function))
