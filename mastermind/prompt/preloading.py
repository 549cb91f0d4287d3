"""Loading the solver while the user types, since it takes longer than a first prompt should."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


def _import_libraries() -> None:
    from mastermind.model.cpsat import engine  # noqa: F401
    from mastermind.prompt import interpreter  # noqa: F401
    from mastermind.strategy import advice  # noqa: F401


_LOADER = threading.Timer(0.05, _import_libraries)  # the prompt is drawn first
_LOADER.daemon = True


@contextmanager
def loading_libraries() -> Iterator[None]:
    """Imports the heavy libraries in a thread during the block, and then waits for them.

    It waits because two threads in one import, or Ctrl-C in the middle of one, can leave a library broken.
    """
    if _LOADER.ident is None:
        _LOADER.start()
    yield
    _LOADER.join()
