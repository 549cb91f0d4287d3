"""A strategy of your own: among the codes that still fit, play the one with the smallest worst case."""

import mastermind


def cautious(position: mastermind.Position) -> mastermind.Code:
    return min(position.codes, key=lambda guess: max(position.partition(guess).values()))


result = mastermind.evaluate(cautious, mastermind.Board(pegs=4, colors=6))
print(f"total {result.total}, average {result.average:.3f}, worst {result.worst}")
