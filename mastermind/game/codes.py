"""The one listing of a board's codes. Here a colour is its place in the palette, so names do not matter."""

from itertools import chain, permutations

from mastermind.game.board import Shape


def columns(shape: Shape) -> list[bytes]:
    """[position][index]: the colour that each code has there, with the codes in ascending order."""
    colors, pegs = range(shape.colors), shape.pegs
    if not shape.repeats:
        flat = bytes(chain.from_iterable(permutations(colors, pegs)))
        return [flat[position::pegs] for position in range(pegs)]
    listed = []
    for position in range(pegs):
        run = shape.colors ** (pegs - 1 - position)
        listed.append(b"".join(bytes([color]) * run for color in colors) * shape.colors**position)
    return listed
