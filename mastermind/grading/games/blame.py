"""Whether failed games are the program's fault. Where they may be ours, a Fault says why there is no mark."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from mastermind.game import Board, Score
from mastermind.game.codelist import has_a_repeat
from mastermind.grading.games.matching import Fit, is_most
from mastermind.grading.games.outcomes import Evidence, GameOutcome
from mastermind.grading.games.runs import GamePlan
from mastermind.grading.games.secrets import Secrets, exacts_of
from mastermind.grading.games.trial import Trial, Unplayable
from mastermind.grading.games.wording import Words, words_in
from mastermind.grading.subjects import MAY_BE_A_TOTAL, Fault
from mastermind.notation.labels import mentions_in
from mastermind.reasoning.bugs import FALSE_WIN, MISSED_WIN
from mastermind.reasoning.diagnosis import Diagnosis

_FEWEST_PLAIN_TURNS = 8  # without a repeat, to show that a reply with no known label is read rightly


def blame(outcomes: Sequence[GameOutcome], trial: Trial, secrets: Secrets) -> str | None:
    """The name of the known bug that explains a program's failed games, or None.

    Raises a Fault, so that it gets no mark, if the grader may have misread the program or played it on the
    wrong board.
    """
    failing = [outcome for outcome in outcomes if outcome.fails]
    if all(outcome.missed_win for outcome in failing):
        return MISSED_WIN
    if all(outcome.winner and secrets.fit(outcome.scored_turns) for outcome in failing):
        return FALSE_WIN
    diagnosis = _diagnosis_of(outcomes, secrets)
    # Some games print exact plus near as their second number. That is a bug only if it is called near.
    if diagnosis.fitting_bugs == ["total"] and not trial.reading.is_evident:
        raise Fault(MAY_BE_A_TOTAL)
    if diagnosis.likely_bug:
        return diagnosis.likely_bug
    games_that_fit_another_board = sum(secrets.beyond_the_board.fit(outcome.turns) for outcome in failing)
    if is_most(games_that_fit_another_board, len(failing)):
        raise Fault("its replies fit secrets that are not on this board: check --colors and --no-repeats")
    if not diagnosis.fitting_bugs:
        _require_understanding(outcomes, trial, secrets)
    return None


def _diagnosis_of(outcomes: Sequence[GameOutcome], secrets: Secrets) -> Diagnosis:
    """Narrows the known bugs down to those that give the scores of all these games."""
    diagnosis = Diagnosis()
    for each in outcomes:
        game = secrets.problem(each.scored_turns)
        secret = each.winner if each.is_fairly_won(secrets.board) else None
        diagnosis.narrow(game, secret, hint=each.winner)
        if each.is_contradictory:
            diagnosis.weigh(game, secret)  # a failed game is evidence for the bugs that are left
    return diagnosis


def _require_understanding(outcomes: Sequence[GameOutcome], trial: Trial, secrets: Secrets) -> None:
    """Raises a Fault if we may have misread the program's replies, or it may have misread our guesses.

    It is called before a program is failed for scores that no known bug explains.
    """
    won = [each for each in outcomes if each.is_fairly_won(secrets.board)]
    _require_replies_read_rightly(outcomes, won, trial, secrets)
    _require_guesses_understood(outcomes, won, trial, secrets)


def _require_replies_read_rightly(
    outcomes: Sequence[GameOutcome], won: Sequence[GameOutcome], trial: Trial, secrets: Secrets
) -> None:
    """Raises a Fault if we may have taken the wrong numbers for scores, or two rounds for one game."""
    is_reading_sure = trial.reading.is_direct or _is_right_without_repeats(won, secrets.board)
    if not is_reading_sure:
        raise Unplayable(f"no score can be read for certain: {trial.runs[0].exchanges[0]}")
    if trial.reading.marks and (culprit := _reply_behind_all_failures(outcomes, secrets)):
        raise Fault(f"{culprit.exchange}, which may be words and not key pegs")
    if restart := _start_of_new_round(outcomes, secrets):
        raise Fault(f"{restart.exchange}, and its later scores fit only if a new round began there")


def _require_guesses_understood(
    outcomes: Sequence[GameOutcome], won: Sequence[GameOutcome], trial: Trial, secrets: Secrets
) -> None:
    """Raises Unplayable unless the games show that the program took our guesses as we meant them.

    They show it if one was won, and either the exact matches fit in every game, or two games failed although
    each of their guesses got a score.
    """
    if won and all(secrets.fit(exacts_of(each.scored_turns)) for each in outcomes):
        return
    doubt = f"its scores fit no secret and no known bug: {trial.example}"
    fully_scored_failures = sum(each.is_contradictory and each.has_every_score for each in outcomes)
    if fully_scored_failures < 2:
        raise Unplayable(f"{doubt}. Other replies have no score, so it may want other input")
    if not won:
        raise Unplayable(f"{doubt}. No game was won, so it may not take our guesses as they are meant")


def _reply_behind_all_failures(outcomes: Sequence[GameOutcome], secrets: Secrets) -> Evidence | None:
    """Finds a kind of reply, such as `no black or white pegs`, that alone makes the failed games fail.

    Returns one such reply if every failed game fits a secret once that kind is left out, and otherwise None.
    """

    def kind(clue: Evidence) -> tuple[Score, Words]:
        """Its score, and its words without the next prompt."""
        return clue.turn.score, words_in(clue.exchange.reply.lines[:-1], secrets.board.colors)

    def fits_without(odd: Evidence, game: Sequence[Evidence]) -> bool:
        return secrets.fit([clue.turn for clue in game if kind(clue) != kind(odd)])

    failed = [outcome.clues for outcome in outcomes if outcome.is_contradictory]
    candidates = failed[0] if failed else []
    return next((odd for odd in candidates if all(fits_without(odd, game) for game in failed)), None)


def _start_of_new_round(outcomes: Sequence[GameOutcome], secrets: Secrets) -> Evidence | None:
    """Finds a reply after which the program seems to have drawn a new secret; None if there is none.

    Such a reply has a rare word, and every failed game makes sense once it is cut into rounds at that word.
    """
    clues = [clue for outcome in outcomes for clue in outcome.clues]
    words = {clue: words_in(clue.exchange.reply.lines, secrets.board.colors) for clue in clues}
    replies_with = Counter(word for its_words in words.values() for word in its_words)
    failed = [outcome.clues for outcome in outcomes if outcome.is_contradictory]

    def fits_in_rounds(game: Sequence[Evidence], word: str) -> bool:
        """Whether each stretch of a game, up to a reply with this word, fits a secret of its own."""
        cuts = [turn for turn, clue in enumerate(game, 1) if word in words[clue]]
        rounds = (game[start:end] for start, end in pairwise([0, *cuts, len(game)]))
        return all(secrets.fit([clue.turn for clue in one_round]) for one_round in rounds)

    first_failed_game = failed[0] if failed else []
    replies = len(words)
    for clue in first_failed_game:
        rare_words = [word for word in words[clue] if replies_with[word] < replies / 5]
        if any(all(fits_in_rounds(game, word) for game in failed) for word in rare_words):
            return clue
    return None


def _is_right_without_repeats(won: Sequence[GameOutcome], board: Board) -> bool:
    """Whether enough turns with no repeated colour are all right. Most bugs need a repeat; a misreading does
    not.
    """
    checks = [
        score.admits(board.score(game.winner, guess))
        for game in won
        for guess, score in game.scored_turns
        if game.winner and not (has_a_repeat(game.winner) or has_a_repeat(guess))
    ]
    return len(checks) >= _FEWEST_PLAIN_TURNS and all(checks)


def require_usual_labels(trial: Trial, plan: GamePlan) -> None:
    """Raises a Fault if a game's labels are the other way round, and that may be its own rule.

    Some courses do call a peg in place a cow. The swap counts as a bug, and grading goes on, only if most
    games fit it and the program's greeting explains the labels the usual way.
    """
    if not trial.match.is_swapped:
        return
    greeting, exchanges = trial.runs[0].greeting, trial.runs[0].exchanges
    do_most_games_fit_swapped = trial.match.fit is Fit.MOST_GAMES
    if do_most_games_fit_swapped and _explains_labels_as_usual(" ".join(greeting.lines)):
        return
    flag = "leave --swap-scores out" if plan.swaps_scores else "give --swap-scores"
    example = next((each for each in exchanges if not each.reply.is_last), exchanges[0])
    raise Fault(f"its labels fit only the other way round: {example}. If that is its rule, {flag}")


def _explains_labels_as_usual(greeting: str) -> bool:
    """Whether labels and their explanations come in the same order, as in `A bull is in the right place, and
    a cow in the wrong place`. A greeting with neither passes too.
    """
    mentions = mentions_in(greeting)
    labels = [mention.meaning for mention in mentions if mention.is_name]
    explanations = [mention.meaning for mention in mentions if not mention.is_name]
    return labels == explanations
