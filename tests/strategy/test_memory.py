"""Reusing a strategy's answers must change no figure."""

from random import Random

import numpy as np
import pytest

import mastermind
from mastermind import Board
from mastermind.strategy.steadiness import WatchedForDraws


def steady():
    return lambda position: position.codes[0]


def drawing_late():
    return lambda position: position.rng.choice(position.codes) if position.turns[2:] else position.codes[0]


def with_its_own_generator():
    own = Random(3)
    return lambda position: own.choice(position.codes) if position.turns[3:] else position.codes[0]


def as_an_array():
    return lambda position: np.array(position.codes[0])


def with_its_own_list():
    left = []

    def strategy(position):
        if not position.turns:
            left[:] = position.codes
        for guess, score in position.turns[-1:]:
            left[:] = [code for code in left if position.board.score(code, guess) == score]
        return left[0] if left else position.codes[-1]

    return strategy


@pytest.mark.parametrize(
    "new_strategy", [steady, drawing_late, with_its_own_generator, as_an_array, with_its_own_list]
)
def test_a_sample_is_the_same_with_and_without_reuse(new_strategy, monkeypatch):
    histograms = []
    for seconds in (0, float("inf")):
        monkeypatch.setattr("mastermind.strategy.memory._LEAST_SECONDS", seconds)
        histograms.append(mastermind.evaluate(new_strategy(), Board(4, 4), sample=150, seed=1).histogram)
    assert histograms[0] == histograms[1]


def test_a_steady_strategy_is_not_asked_in_every_game(monkeypatch, capsys):
    monkeypatch.setattr("mastermind.strategy.memory._LEAST_SECONDS", 0)
    cache = {}

    def strategy(position):
        print()
        return cache.setdefault(position.turns, position.codes[0])

    mastermind.evaluate(strategy, Board(3, 3), sample=500, seed=1)
    assert len(capsys.readouterr().out) < 200


@pytest.mark.parametrize(
    ("data", "change"),
    [
        ("calls = 0", "global calls; calls += 1"),
        ("seen = [[] for _ in range(9)]", "seen[4].append(1)"),
        ("weights = [0.0] * 1296", "weights[7] += 1"),
        ("class Bot: games = 0", "Bot.games += 1"),
        ("class Bot: games = 0\nbot = Bot()", "bot.games += 1"),
        ("def helper(seen=[]): seen.append(1)", "helper()"),
        ("import random\nown = random.Random(1)", "own.random()"),
        ("", "f.calls = getattr(f, 'calls', 0) + 1"),
    ],
)
def test_a_strategy_that_keeps_a_state_is_asked_every_time(data, change, write, monkeypatch, capsys):
    monkeypatch.setattr("mastermind.strategy.memory._LEAST_SECONDS", 0)
    path = write(
        f"{data}\ndef f(position):\n    {change}\n    print()\n    return position.codes[0]", "mine.py"
    )
    result = mastermind.evaluate(f"{path}:f", Board(3, 3), sample=100, seed=1)
    assert len(capsys.readouterr().out) == result.total


def test_a_draw_is_not_forgotten_when_a_call_on_another_thread_ends_later():
    def strategy(position):
        if not position.turns:  # meanwhile, another call draws from its own position
            watched(mastermind.Position(Board(), [mastermind.Turn(tuple("1122"), mastermind.Score(0, 0))]))
            return position.codes[0]
        return position.rng.choice(position.codes)

    watched = WatchedForDraws(strategy)
    watched(mastermind.Position(Board()))
    assert watched.has_drawn
