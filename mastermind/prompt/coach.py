"""What a coach says: why a code cannot be the secret, what a guess is worth, and where to try again."""

from collections.abc import Iterator
from dataclasses import replace

from mastermind.errors import InputError, printable
from mastermind.game import Code
from mastermind.model.problem import Problem
from mastermind.notation.codes import show_code
from mastermind.notation.words import named, plural
from mastermind.prompt.state import State
from mastermind.reasoning.hindsight import broken_givens, wrong_scores
from mastermind.reports.puzzles import condition_text, write_sentence


def objections(problem: Problem, code: Code) -> Iterator[str]:
    """The answer to `why_not`. A code may fit despite some turns, where scores can be wrong."""
    board, wrong = problem.board, wrong_scores(problem, code)
    if board.allows(code) and problem.admits(code):
        how = (
            f"if the wrong scores are in {named('turn', (turn for turn, *_ in wrong))}"
            if wrong
            else "every clue"
        )
        yield f"Nothing rules out {show_code(code)}: it fits {how}."
        return
    reasons = [
        *(f"by turn {turn}: its guess would score {actual}, not {score}" for turn, score, actual in wrong),
        *(f"by given {n}: {printable(problem.givens[n - 1].text)}" for n in broken_givens(problem, code)),
    ]
    if not board.allows(code):
        reasons.append(f"by the board: it {board.objection.partition(',')[0]}")
    if board.lies.most and (wrong or not reasons):
        reasons.append(f"by the board, which has {board.lies.describe()} and no lie about a win")
    yield from (f"Ruled out {reason}." for reason in reasons)


def broken_clue(problem: Problem, code: Code, word: str) -> str:
    """The first clue that a code breaks, in that clue's own words. `word` is "turn" or "clue"."""
    board, shown = problem.board, show_code(code)
    if broken := broken_givens(problem, code):
        words = condition_text(problem.givens[broken[0] - 1], board)
        return f"{shown} breaks condition {broken[0]}: {printable(words)}"
    if board.lies.most:
        return f"{shown} does not fit the scores, with {board.lies.describe()}."
    number, recorded, actual = wrong_scores(problem, code)[0]
    said, would_say = (write_sentence(score, board).lower()[:-1] for score in (recorded, actual))
    guess = show_code(problem.turns[number - 1].guess)
    against = f'but against {shown} it would get "{would_say}"'
    return f'{shown} breaks {word} {number}: {guess} got "{said}", {against}.'


def worth_of(state: State, guess: Code) -> str:
    """The codes that are left, and the most that this guess can leave of them."""
    from mastermind.strategy.advice import largest_part

    position, shown = state.position(), show_code(guess)
    left, sample = position.count, len(position.pool.codes)
    now = (
        f"{plural(left.value, 'code')} {'is' if left.value == 1 else 'are'} left."
        if left.exact
        else f"Codes left: {left}."
    )
    if state.board.lies.most or sample < 2:
        return now
    if position.pool.complete:
        return f"{now} Whatever {shown} scores, at most {largest_part(position, guess):,} will be."
    return f"{now} Of a sample of {sample:,}, {shown} leaves at most {largest_part(position, guess):,}."


def second_chance(state: State) -> State:
    """The game as it was before its costliest move, with a secret that fits: a new one, if there is one."""
    from mastermind.reports.review import costliest_turn

    turn = costliest_turn(state.problem, state.rng(), state.solver)
    again = replace(state.next_game("codebreaker", state.problem.until(turn - 1)), coach=state.coach)
    if not (codes := again.position().codes):
        raise InputError("no code is known to fit this game, so it cannot be played again")
    hidden = again.rng().choice([code for code in codes if code != state.secret] or codes)
    return replace(
        again,
        hidden=hidden,
        intro=f"Back to turn {turn}, with a secret drawn afresh from the codes that fit.",
    )
