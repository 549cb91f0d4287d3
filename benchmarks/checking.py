"""The speed and memory of `check`, beside a plain Python filter. --scale adds runs of a million games."""

import argparse
import json
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice, product
from pathlib import Path
from random import Random

from measure import ours, row

import mastermind

Game = list[tuple[str, tuple[int, int]]]

CONTRADICTORY = 10_000
CODES = ["".join(code) for code in product("123456", repeat=4)]
LAYOUTS: dict[str, tuple[str, Callable[[int, Game], str]]] = {
    "Prolog": (
        "",
        lambda n, game: (
            f"game(g{n}).\n" + "".join(f"turn([{','.join(g)}],({a},{b})).\n" for g, (a, b) in game)
        ),
    ),
    "Text": ("", lambda n, game: f"Game {n}\n" + "".join(f"{g} {a} {b}\n" for g, (a, b) in game)),
    "Text with timestamps": (
        "",
        lambda n, game: "".join(
            f"[2026-03-01 10:{n // 60 % 60:02}:{n % 60:02}.{turn:03}] "
            f"Game {n} - Turn {turn}: Guess={g}, Result=({a}, {b})\n"
            for turn, (g, (a, b)) in enumerate(game, 1)
        ),
    ),
    "Printed, on two lines": (
        "",
        lambda n, game: "".join(
            f"Guess {turn}: {g}\n{a} bulls, {b} cows\n" for turn, (g, (a, b)) in enumerate(game, 1)
        ),
    ),
    "CSV": ("game,guess,exact,near\n", lambda n, game: "".join(f"g{n},{g},{a},{b}\n" for g, (a, b) in game)),
    "JSON Lines": (
        "",
        lambda n, game: (
            json.dumps({"id": n, "turns": [{"guess": g, "exact": a, "near": b} for g, (a, b) in game]}) + "\n"
        ),
    ),
}


def plain_score(secret: str, guess: str) -> tuple[int, int]:
    exact = sum(one == other for one, other in zip(secret, guess))
    return exact, (Counter(secret) & Counter(guess)).total() - exact


def consistent_games() -> Iterator[Game]:
    """Five random guesses against a random secret."""
    rng, rule = Random(1), mastermind.Board().score
    while True:
        secret = rng.choice(CODES)
        yield [(guess, rule(secret, guess)) for guess in rng.choices(CODES, k=5)]


def contradictory_games() -> Iterator[Game]:
    for game, other in zip(consistent_games(), islice(consistent_games(), 1, None)):
        if not mastermind.count(mixed := [*game, other[0]]).value:
            yield mixed


def plain_seconds_a_game() -> float:
    games, start = list(islice(consistent_games(), 500)), time.process_time()
    for game in games:
        codes = CODES
        for guess, score in game:
            codes = [code for code in codes if plain_score(code, guess) == score]
    return (time.process_time() - start) / len(games)


def write(path: Path, layout: str, games: Iterator[Game], count: int) -> Path:
    header, lines = LAYOUTS[layout]
    with path.open("w") as file:
        file.write(header)
        file.writelines(map(lines, range(count), games))
    return path


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", action="store_true")
    scale = parser.parse_args().scale
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games")
        row("Layout", "Games", "Games/s", "Times plain Python", "Peak memory")
        for layout, count in product(LAYOUTS, (100_000, 1_000_000)[: 1 + scale]):
            write(path, layout, consistent_games(), count)
            # Before and after, because the speed of a shared machine drifts.
            before, usage, after = plain_seconds_a_game(), ours("check", path), plain_seconds_a_game()
            plain = (before + after) / 2
            speed = count / usage.cpu
            row(layout, f"{count:,}", f"{speed:,.0f}", f"{speed * plain:.0f}", f"{usage.megabytes:.0f} MB")
        usage = ours("check", write(path, "Prolog", contradictory_games(), CONTRADICTORY))
        print(f"A contradictory game, explained and proved: {usage.cpu / CONTRADICTORY * 1000:.1f} ms")
        print(
            f"The same file with --jobs 2: {usage.wall / ours('check', path, jobs=2).wall:.1f} times as fast"
        )
