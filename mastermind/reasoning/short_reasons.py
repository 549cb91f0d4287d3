"""A clash of turns in a few words, where there is a short reason. Each reason is a proof in itself."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from operator import ne

from mastermind.game import Board, Turn
from mastermind.notation.codes import show_code, show_color
from mastermind.notation.words import named, plural

_Clash = Mapping[int, Turn]  # by turn number


def reason_for(board: Board, clash: _Clash) -> str | None:
    finders = (_alone, _after_win, _ruled_out_colors, _alike, _too_many_pegs)
    return next((reason for finder in finders for reason in finder(board, clash)), None)


def impossible_score(board: Board, turn: Turn) -> str | None:
    """Why no guess at all could get this score."""
    exact, matches = turn.score.exact, board.rule.matches(turn.score)
    if exact is None or matches is None:
        return None
    if matches > board.pegs:
        return f"{turn.score} adds up to {matches} matches, and a code has {plural(board.pegs, 'peg')}"
    if matches < exact:
        return f"the total in {turn.score} is less than its exact matches"
    if board.rule.pairs_off and (exact, matches) == (board.pegs - 1, board.pegs):
        return f"no code gives {turn.score}: with every other peg in place, the last has nowhere else to go"
    return None


def _alone(board: Board, clash: _Clash) -> Iterator[str]:
    for turn in clash.values():
        exact, matches = turn.score.exact, board.rule.matches(turn.score)
        colors = len(set(turn.guess))
        if reason := impossible_score(board, turn):
            yield reason
        if board.rule.pairs_off and colors == 1 and None not in (exact, matches) and exact != matches:
            yield "a guess of one colour cannot have near matches"
        if not board.repeats and max(exact or 0, matches or 0 if board.rule.pairs_off else 0) > colors:
            yield f"without repeats, a guess of {plural(colors, 'colour')} has no more matches than that"


def _after_win(board: Board, clash: _Clash) -> Iterator[str]:
    for number, turn in clash.items():
        for other, (guess, score) in clash.items() if turn.wins else ():
            if other != number and not score.admits(actual := board.score(turn.guess, guess)):
                code = show_code(turn.guess)
                yield f"turn {number} says that the code is {code}, which gives turn {other} {actual}"


def _alike(board: Board, clash: _Clash) -> Iterator[str]:
    if len(clash) != 2:
        return
    one, other = clash.values()
    changed = sum(map(ne, one.guess, other.guess))
    totals = {board.rule.matches(one.score), board.rule.matches(other.score)}
    if not changed and any(None not in pair and pair[0] != pair[1] for pair in zip(one.score, other.score)):
        yield "they give one guess two different scores"
    if sorted(one.guess) == sorted(other.guess) and len(totals - {None}) == 2:
        yield "they play the same colours, so they must have as many matches in all"
    if one.score.exact is not None and other.score.exact is not None:
        if abs(one.score.exact - other.score.exact) > changed:
            yield f"they differ in {plural(changed, 'peg')}, so their exact matches cannot differ by more"
        if one.score.exact + other.score.exact > 2 * board.pegs - changed:
            yield f"they agree in {plural(board.pegs - changed, 'peg')}, too few for so many exact matches"


def _ruled_out_colors(board: Board, clash: _Clash) -> Iterator[str]:
    empty = [number for number, turn in clash.items() if board.rule.matches(turn.score) == 0]
    gone = [color for color in board.colors if any(color in clash[number].guess for number in empty)]
    if not empty:
        return
    rule_out = f"{named('turn', empty)} {'rules' if len(empty) == 1 else 'rule'} out"
    if len(gone) == len(board.colors):
        yield f"{rule_out} every colour"
    if not board.repeats and (left := len(board.colors) - len(gone)) < board.pegs:
        yield f"{rule_out} all but {plural(left, 'colour')}, too few for a code without repeats"
    for number, (guess, score) in clash.items():
        room = sum(color not in gone for color in guess)
        if len(clash) == len(empty) + 1 and max(board.rule.matches(score) or 0, score.exact or 0) > room:
            colors = named("colour", (show_color(color) for color in gone if color in guess))
            allowed = f"more than {plural(room, 'match')}" if room else "a match"
            yield f"{rule_out} {colors}, so turn {number} cannot have {allowed}"


def _too_many_pegs(board: Board, clash: _Clash) -> Iterator[str]:
    turns = list(clash.values())
    if board.rule.credit is not min or any(set(a.guess) & set(b.guess) for a, b in combinations(turns, 2)):
        return
    totals = [board.rule.matches(turn.score) for turn in turns]
    if len(turns) > 1 and (needed := sum(total or 0 for total in totals)) > board.pegs:
        yield f"they share no colour, so their {needed} matches need {needed} pegs"
