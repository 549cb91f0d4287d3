"""How every kernel is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels never allocate. Without the runtime, passing arrays costs no atomic reference counting.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """A kernel that Python calls. It is compiled once and cached, wherever a cache can be written."""
    return _cached(function)


def inner(function: Function) -> Function:
    """A kernel that only kernels call. Its code is cached with theirs."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """A kernel that is pasted into its callers, which turns mutual recursion into the kind Numba can cache."""
    return _cached(function, inline="always")


def _cached(function: Function, **options: str) -> Function:
    try:
        return cast(Function, numba.njit(cache=True, **options, **_OPTIONS)(function))
    except RuntimeError:  # a read-only install with no writable home
        return cast(Function, numba.njit(**options, **_OPTIONS)(function))
