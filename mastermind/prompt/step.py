"""The rules of every role, as one pure function from a state and an action to a state and its events."""

from dataclasses import replace
from random import Random

from mastermind.errors import InputError
from mastermind.game import Board, Code, Score, Turn
from mastermind.logs.games import RecordedGame
from mastermind.model.problem import Problem
from mastermind.notation.boards import write_statement
from mastermind.notation.codes import show_code
from mastermind.notation.words import plural
from mastermind.prolog.game.givens import compile_given
from mastermind.prompt.actions import (
    Action,
    AddTurn,
    Adopt,
    Advance,
    Assume,
    Check,
    Correct,
    Drop,
    Explain,
    Fix,
    Guess,
    Load,
    Quit,
    Restart,
    Reveal,
    SetBoard,
    Undo,
)
from mastermind.prompt.coach import broken_clue, worth_of
from mastermind.prompt.edits import corrected, moved_to, with_score, with_turn
from mastermind.prompt.events import (
    Changed,
    Clash,
    Ended,
    Event,
    Explained,
    Guessed,
    Loaded,
    Outlook,
    Revealed,
)
from mastermind.prompt.state import State
from mastermind.prompt.ways_out import likely_offers, offers_for, play_on
from mastermind.puzzles.solution import untold, work_out
from mastermind.reasoning.hindsight import won_at, wrong_scores
from mastermind.reasoning.verdict import find_witness
from mastermind.reports.contradiction import account_for

Outcome = tuple[State, list[Event]]

_ACCOUNT_SECONDS = 2.0
_SLIPS = 0.4  # how often the computer gives a wrong score, while it may
_LISTED = 8  # codes


def begin(state: State) -> State:
    """A codebreaker's game needs a secret. Unless one is known, it gets any that fits its clues."""
    if state.role != "codebreaker" or state.hidden:
        return state
    rng, problem = Random(state.seed), state.problem
    if secret := state.chosen or state.secret:
        if not problem.admits(secret):
            raise InputError(f"the secret {show_code(secret)} does not fit this game")
        return replace(state, hidden=secret)
    if not problem.clues:
        return replace(state, hidden=state.board.random_code(rng))
    if not (codes := state.position().codes):
        raise InputError("no code is known to fit this game, so it cannot go on; `mastermind check` says why")
    return replace(state, hidden=rng.choice(codes))


def resumed(state: State, game: RecordedGame) -> State:
    """Takes a recorded game up in any role, as if it had been played here: undo takes back a turn."""
    state.solver.accept(game.board)
    for count in range(len(game.turns) + 1):
        state = _edited(state, replace(game.problem, turns=tuple(game.turns[:count])))
    state = begin(replace(state, hidden=None, secret=game.secret, name=game.name, labels=game.labels))
    if state.role != "codebreaker":
        return state
    if state.adversarial or state.chosen:  # and so the recorded secret is not this game's
        return replace(state, secret=None)
    drawn = "This game has no saved secret, so one was drawn afresh from the codes that fit."
    return replace(state, intro="The game goes on with its saved secret." if game.secret else drawn)


def step(state: State, action: Action) -> Outcome:
    problem = state.problem
    match action:
        case Advance():
            return _show(state) if state.phase == "show" else _think(replace(state, phase="wait"))
        case Check(patient):
            return _check(state, patient)
        case Explain(whole=True):
            return state, [Explained(work_out(problem, state.solver), None)]
        case Explain():
            return _next_step(state)
        case Guess(code) if state.is_puzzle and not problem.admits(code):
            return state, [f"Not yet. {broken_clue(problem, code, 'clue')}"]
        case Guess(code) if state.coach and code != state.questioned and not problem.admits(code):
            probe = f"It cannot win, but it may teach. {worth_of(state, code)} Enter it again to play it."
            return replace(state, questioned=code), [broken_clue(problem, code, "turn"), probe]
        case Guess(code) if state.hidden:
            return _score(state, code, state.hidden), []
        case Guess(code):
            return replace(state, guess=code), [Guessed(code, by_user=True)]
        case AddTurn(turn):
            warning = f"Warning: that guess {state.board.objection}."
            return _edited(state, with_turn(problem, turn)), [] if state.board.allows(turn.guess) else [
                warning
            ]
        case Assume(text):
            givens = (*problem.givens, compile_given(text, state.board))
            return _edited(state, replace(problem, givens=givens)), []
        case Fix(number, score):
            return _edited(state, with_score(problem, number, score)), []
        case Correct(fixes):
            return _edited(state, corrected(problem, fixes)), []
        case Drop(number):
            return _edited(state, with_score(problem, number, None)), []
        case Adopt(variant):
            return _edited(state, variant.apply(problem)), []
        case Reveal(secret):
            return _reveal(replace(state, secret=secret), secret)
        case SetBoard(board):
            return _set_board(state, board)
        case Load(game):
            return resumed(state, game), [Loaded(game)]
        case Undo():
            if not state.past:
                raise InputError("there is nothing to undo")
            return replace(_edited(state, state.past[-1]), past=state.past[:-1]), []
        case Restart():
            return _restart(state)
        case Quit():
            return _end(state, "")
    raise AssertionError(action)


def _edited(state: State, problem: Problem) -> State:
    past, turns = (*state.past, state.problem), state.problem.turns
    is_extension = replace(problem, turns=problem.turns[: len(turns)]) == state.problem
    told = state.told if is_extension else ()
    return replace(
        state,
        problem=problem,
        past=past,
        phase="show",
        guess=None,
        questioned=None,
        told=told,
        offers=(),
        play_on=None,
    )


def _next_step(state: State) -> Outcome:
    """The first step that leads to something which the player has not been told."""
    solution = work_out(state.problem, state.solver)
    fresh = untold(state.board, solution, state.told)
    if state.is_puzzle and len(fresh) < 2:
        return state, ["One step is left, and it gives the answer. Try it yourself; explain. shows it."]
    if not fresh:
        is_open = (
            state.role != "toplevel"
            and solution.is_whole
            and not (solution.code or solution.is_contradictory)
        )
        onward = ["codes lists what fits, and hint. gives a guess that tells those apart."] * is_open
        return state, [Explained(solution, len(solution.steps) + 1), *onward]
    told = (*state.told, fresh[0])
    return replace(state, told=told), [Explained(solution._replace(steps=list(told)), len(told))]


def _score(state: State, guess: Code, secret: Code) -> State:
    if state.adversarial:
        from mastermind.strategy.adversary import evade

        secret = evade(state.position(), guess, secret)
    turn = Turn(guess, _answer(state, secret, guess))
    return replace(_edited(state, with_turn(state.problem, turn)), hidden=secret)


def _answer(state: State, secret: Code, guess: Code) -> Score:
    """Where wrong scores are allowed, an adversary gives them to do harm, and any other scorer by chance."""
    board, rng = state.board, state.rng()
    if board.lies.most:
        from mastermind.strategy.lying import false_scores, harmful_score

        if state.adversarial:
            return harmful_score(state.position(), secret, guess)
        slip = board.score(board.random_code(rng), guess)  # a score that looks likely
        if rng.random() < _SLIPS and slip in false_scores(state.position(), secret, guess):
            return slip
    return board.score(secret, guess)


def _reveal(state: State, secret: Code) -> Outcome:
    events: list[Event] = [Revealed(secret), *(_wrong_scores(state, secret) or ["Every score was right."])]
    if not state.offers:
        return state, events
    return replace(state, offers=offers_for(state.problem, secret), play_on=None), [
        *events,
        Clash(None, state.is_brief),
    ]


def _wrong_scores(state: State, secret: Code) -> list[str]:
    return [
        f"Wrong score: turn {turn} got {recorded}, and should have got {actual}."
        for turn, recorded, actual in wrong_scores(state.problem, secret)
    ]


def _set_board(state: State, board: Board) -> Outcome:
    state.solver.accept(board)
    moved = moved_to(state.problem, board)
    cleared = "The clues do not fit this board and were cleared; undo. brings them back."
    return _edited(state, moved or Problem(board)), [] if moved else [cleared]


def _restart(state: State) -> Outcome:
    if state.is_puzzle:
        return replace(state, told=()), ["The hints start again."]
    fresh = replace(_edited(state, Problem(state.board)), secret=None)
    if not state.hidden:
        return fresh, []
    # The old turns were scored against another secret, so they cannot come back.
    fresh = begin(replace(fresh, past=(), hidden=None, seed=state.rng().getrandbits(64)))
    return fresh, [Revealed(state.hidden), f"Rules: {write_statement(state.board)}."]


def _show(state: State) -> Outcome:
    return replace(state, phase="think", shown=state.problem), [Changed(state.shown)]


def _think(state: State) -> Outcome:
    if state.role == "codebreaker":
        return _ending(state) or (state, [])
    if state.role == "toplevel" and not state.problem.clues:  # a wrong score that is demanded may yet come
        return state, []
    state, events = _check(state)
    if state.role == "toplevel" or any(isinstance(event, Clash) for event in events):
        return state, events
    state, more = _ending(state) or (_advise(state) if state.role == "assistant" else _guess(state))
    return state, [*events, *more]


def _ending(state: State) -> Outcome | None:
    turns = state.problem.turns
    if won := won_at(state.problem):
        return _end(
            state,
            "Solved." if state.is_puzzle else f"Solved in {plural(won, 'guess')}.",
            turns[won - 1].guess,
        )
    return _end(state, "Out of guesses.") if len(turns) >= state.board.guesses else None


def _end(state: State, outcome: str, winner: Code | None = None) -> Outcome:
    secret = state.hidden or winner
    events: list[Event] = [Ended(outcome)]
    if state.hidden:
        events.append(Revealed(state.hidden))
        state = replace(state, hidden=None, secret=secret)
    if secret:
        events += _wrong_scores(state, secret)
    return replace(state, phase="over"), events


def _guess(state: State) -> Outcome:
    from mastermind.strategy.catalog import guess_by, strategy_for

    guess = guess_by(strategy_for(state.strategy, state.board), state.position())
    return replace(state, guess=guess), [Guessed(guess)]


def _advise(state: State) -> Outcome:
    from mastermind.strategy.advice import advise

    position, board = state.position(), state.board
    guess, certain = advise(position)
    left = position.count
    codes = position.codes if position.pool.complete and left.value <= _LISTED else []
    outlook = Outlook(left, codes, board.guesses - len(position.turns), certain)
    return replace(state, guess=guess), [outlook, Guessed(guess)]


def _check(state: State, patient: bool = False) -> Outcome:
    """CP-SAT decides whether a code still fits. If none does: why, and the ways out."""
    problem, solver, deadline = state.problem, state.solver, state.solver.deadline()
    if patient:
        if solver.choose(state.board, "decide").find(problem, deadline):
            return state, ["There is no conflict: some code fits every clue."]
    elif problem.admits_every_code:
        return state, []
    elif not (witness := find_witness(problem, solver)).contradiction:
        return state, [] if witness.decided else ["Consistency: undecided in the time for one move."]
    secret = state.known_secret
    found = account_for(problem, solver, deadline if patient else deadline.within(_ACCOUNT_SECONDS), secret)
    if state.strict:
        return replace(state, phase="over"), [Clash(found), "Please restart the game."]
    is_brief = state.is_brief and not patient
    if secret:
        return replace(state, offers=offers_for(problem, secret)), [Clash(found, is_brief)]
    offers = likely_offers(problem, found, is_brief, state.offers)
    return replace(state, offers=offers, play_on=play_on(problem.board, found)), [Clash(found, is_brief)]
