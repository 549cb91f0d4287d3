"""The two ways in which a request can fail, and how their messages quote users' text."""


class InputError(ValueError):
    """The input is wrong. The message names the cause and is fit to show to a user."""

    def __reduce__(self) -> tuple[object, ...]:
        """Pickles it without a second call of `__init__`, whose arguments differ in subclasses."""
        return type(self).__new__, (type(self), *self.args), vars(self)


class OutOfTime(Exception):
    """The time limit passed. Nothing is known about the answer, least of all that there is none."""


def printable(text: str) -> str:
    """`text` with control characters spelled out, so that it cannot drive a terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() or char == "\u200d" else ascii(char)[1:-1] for char in text)


def quoted(text: object, width: int = 60, mark: str = "'") -> str:
    """A short, harmless quotation for a message."""
    text = str(text).strip()
    return f"{mark}{printable(text if len(text) <= width else text[: width - 3] + '...')}{mark}"


def cause_of(error: Exception) -> str:
    """What the system says went wrong, to end a message with."""
    return str(getattr(error, "strerror", None) or error).lower()
