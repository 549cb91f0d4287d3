import math
import re

import pytest
import twin

from mastermind import Board, InputError, evaluate, load_tree
from mastermind.files import OutputFile
from mastermind.optimal.optimize import optimize
from mastermind.optimal.searcher import Searcher


def total_of(board, **options):
    best, proved, floor, _ = optimize(board, **options)
    assert proved
    if best:
        assert floor == best.total
        lengths = twin.replay(board, best.tree.root)
        assert sum(lengths) == best.total
        assert max(lengths) == best.worst
        assert best.worst <= (options.get("max_guesses") or math.inf)
    return best.total if best else math.inf


SMALL = [
    *(Board(*size) for size in [(1, 1), (1, 5), (2, 2), (2, 4), (2, 6), (3, 2), (3, 3), (4, 2), (5, 2)]),
    *(Board(*size, repeats=False) for size in [(2, 6), (3, 3), (3, 4), (4, 4)]),
    *(Board(3, 3, scoring=scoring) for scoring in twin.SCORINGS[1:]),
]


@pytest.mark.slow
@pytest.mark.parametrize("board", SMALL, ids=str)
@pytest.mark.parametrize("consistent_only", [False, True])
@pytest.mark.parametrize("max_guesses", [None, 2, 3, 4, 5])
def test_search_agrees_with_the_exhaustive_twin(board, consistent_only, max_guesses):
    expected = twin.optimum(board, max_guesses, consistent_only)
    assert total_of(board, max_guesses=max_guesses, consistent_only=consistent_only) == expected


@pytest.mark.slow
def test_search_agrees_with_the_twin_where_no_guess_separates_all():
    assert total_of(Board(3, 4)) == twin.optimum(Board(3, 4))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "options", "total"),
    [
        (Board(3, 6), {}, 854),
        (Board(3, 10), {}, 5242),
        (Board(4, 4), {}, 905),
        (Board(4, 5), {}, 2463),
        (Board(), {"jobs": 2}, 5625),
        (Board(), {"memory_gb": 0.62}, 5625),
        (Board(), {"max_guesses": 5}, 5626),
        (Board(), {"max_guesses": 4}, math.inf),
        (Board(), {"consistent_only": True}, 5660),
        (Board(4, 7), {"jobs": 2}, 11228),
    ],
)
def test_published_optima(board, options, total):
    assert total_of(board, **options) == total


@pytest.mark.slow
@pytest.mark.parametrize("options", [{"width": 1}, {"width": 5}, {"time_limit": 1e-9}])
def test_an_incomplete_search_gives_a_tree_and_claims_no_proof(options):
    best, proved, floor, _ = optimize(Board(4, 7), **options)
    assert not proved
    assert sum(twin.replay(Board(4, 7), best.tree.root)) == best.total >= 11228 >= floor


@pytest.mark.slow
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_killed_run_resumes(tmp_path, monkeypatch, newline):
    path, attempts, solve = tmp_path / "search", [], Searcher.solve
    monkeypatch.setattr(Searcher, "solve", lambda *args: attempts.append(1) or solve(*args))
    assert total_of(Board(4, 5), checkpoint=path) == 2463
    whole, text = len(attempts), path.read_text()
    path.write_text(text[: len(text) - 200], newline=newline)  # ends in half a line
    attempts.clear()
    assert total_of(Board(4, 5), checkpoint=path) == 2463
    assert 0 < len(attempts) < whole / 10
    kept = path.read_bytes()
    with pytest.raises(InputError, match="no checkpoint of this search"):
        optimize(Board(4, 4), checkpoint=path)
    assert path.read_bytes() == kept


@pytest.mark.slow
def test_the_best_tree_is_on_disk_all_through_the_search(tmp_path):
    path, totals, gaps = tmp_path / "tree.json", {}, []

    def look(state, done, of):
        if "best" in state:
            best, gap = map(int, re.search(r"best (\d+), gap (\d+)", state).groups())
            gaps.append(gap)
            if best not in totals:
                totals[best] = evaluate(load_tree(path)).total

    optimize(Board(4, 5), destination=OutputFile(path, print), progress=look)
    assert len(totals) > 1
    assert list(totals) == list(totals.values())
    assert gaps == sorted(gaps, reverse=True)


def test_a_tree_and_a_checkpoint_cannot_share_a_file(tmp_path):
    with pytest.raises(InputError, match="a file each"):
        optimize(
            Board(), checkpoint=tmp_path / "a.json", destination=OutputFile(tmp_path / "." / "a.json", print)
        )


def test_a_slow_first_tree_is_announced_before_it_is_begun():
    def give_up(warning):
        raise TimeoutError(warning)

    with pytest.raises(TimeoutError, match=r"first tree, which takes about \d+ s"):
        optimize(Board(6, 8), time_limit=1, warn=give_up)


@pytest.mark.slow
def test_a_damaged_record_is_done_again_with_a_warning(tmp_path):
    path, warnings = tmp_path / "search", []
    optimize(Board(4, 5), checkpoint=path)
    header, *records = path.read_text().splitlines()
    lowered = [re.sub(r",(\d)(\d\d),", r",1\2,", record) for record in records]
    path.write_text("\n".join([header, *lowered, "\0junk", ""]))
    best, proved, floor, _ = optimize(Board(4, 5), checkpoint=path, warn=warnings.append)
    assert best.total == 2463
    assert floor == 2463
    assert proved is True
    assert "damaged records, first on line" in warnings[0]


@pytest.mark.slow
def test_records_of_another_search_are_not_believed(tmp_path):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    optimize(Board(4, 4), checkpoint=ours)
    optimize(Board(4, 4), checkpoint=theirs, consistent_only=True)
    ours.write_text(ours.read_text().splitlines(True)[0] + "".join(theirs.read_text().splitlines(True)[1:]))
    assert total_of(Board(4, 4), checkpoint=ours) == 905


@pytest.mark.slow
def test_a_total_that_its_tree_does_not_have_is_no_proof(monkeypatch):
    solve = Searcher.solve

    def flattering(*args):
        outcome = solve(*args)
        return outcome._replace(total=outcome.total - 1)

    monkeypatch.setattr(Searcher, "solve", flattering)
    with pytest.raises(AssertionError, match="the tree totals"):
        optimize(Board(3, 3))


@pytest.mark.slow
def test_the_one_lie_book_beats_any_liar_in_seven(run):
    assert evaluate("best", Board(lies=1)).worst == 7
