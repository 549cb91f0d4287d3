"""Where the command starts."""

import os
import signal


def main() -> None:
    """While the program loads there is nothing to tidy, so Ctrl-C simply ends it."""
    handler = signal.getsignal(signal.SIGINT)
    if handler is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda number, frame: os._exit(128 + number))
    from mastermind.cli import main as command

    signal.signal(signal.SIGINT, handler)
    command.main()


if __name__ == "__main__":
    main()
