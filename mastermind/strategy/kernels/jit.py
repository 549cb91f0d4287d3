"""How every kernel is compiled."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache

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
    """A kernel pasted into its callers, which turns mutual recursion into the kind that Numba can cache."""
    return _cached(function, inline="always")


def _cached(function: Function, **options: str) -> Function:
    function.__qualname__ += f"_{_checksum(Path(function.__code__.co_filename).parent):08x}"
    dispatcher = numba.njit(**options, **_OPTIONS)(function)
    with suppress(RuntimeError):  # a read-only install with no writable home
        dispatcher._cache = _Cache(function)
    return cast(Function, dispatcher)


@cache
def _checksum(folder: Path) -> int:
    """A checksum of the sources, for a kernel's name. Numba itself notices changes to only one file."""
    sources = sorted({*folder.glob("*.py"), *Path(__file__).parent.glob("*.py")})
    return zlib.crc32(b"".join(source.read_bytes() for source in sources))


class _Cache(FunctionCache):  # type: ignore[misc]
    """Numba's cache, except that it loads sooner, and a damaged or unwritable file causes a compilation
    instead of an error.

    It rests on two of Numba's private names, `_cache` and `_load_overload`, and a measurement earns that:
    `optimize --pegs 3 --colors 4` takes 0.46 s with this class, and 0.60 s with Numba's own (medians of seven
    warm runs).
    """

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            # Numba would first import all that it can compile, which a loaded kernel does not need.
            return self._load_overload(sig, target_context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):
            super().save_overload(sig, data)
