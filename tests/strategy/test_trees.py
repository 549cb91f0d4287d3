import json
import re
from contextlib import suppress
from pathlib import Path

import pytest
import twin
from hypothesis import given
from hypothesis import strategies as st

import mastermind
from mastermind import Board, InputError, load_tree, save_tree
from mastermind.strategy.books import BOOKS, book_path

SAMPLE = Path(__file__).parent.parent / "samples/tree-1.json"
RECORDS = {
    "classic": (5625, 6),
    "classic-within-5": (5626, 5),
    "bulls-and-cows": (26274, 7),
    "sattim-daira": (55634, 7),
    "super": (178452, 8),
    "super-within-7": (178453, 7),
    "4x11": (85583, 8),
    "4x12": (126749, 9),
    "4x12-within-8": (127278, 8),
    "5x10": (606488, 8),
}


@pytest.mark.slow
@pytest.mark.parametrize(("board", "book"), [(board, book) for board in BOOKS for book in BOOKS[board]])
def test_each_book_against_every_secret(board, book):
    lengths = twin.replay(board, load_tree(book_path(book)).root)
    assert (sum(lengths), max(lengths)) == RECORDS[book]


@pytest.mark.parametrize(("board", "total"), [(Board(colors="A-F"), 5625), (Board(guesses=5), 5626)])
def test_best_plays_the_book_that_suits_the_board(board, total):
    assert mastermind.evaluate("best", board).total == total


@pytest.mark.slow
def test_the_classic_book_is_what_optimize_writes(run):
    run("optimize", "--jobs", 1, "--save-tree", "classic.json.xz")
    assert load_tree("classic.json.xz") == load_tree(book_path("classic"))


def test_format_1_still_opens():
    tree = load_tree(SAMPLE)
    assert tree.board == Board(2, "red,green,blue")
    assert mastermind.evaluate(tree).total == 24


@given(twin.boards(3, 3), st.sampled_from(["tree.json", "tree.json.xz"]))
def test_a_saved_tree_reads_back(tmp_path_factory, board, name):
    tree, path = mastermind.evaluate("knuth", board).tree, tmp_path_factory.getbasetemp() / name
    save_tree(tree, path)
    assert load_tree(path) == tree


def test_graphviz_keeps_names_as_text(tmp_path):
    save_tree(mastermind.evaluate("first", Board(1, ['"]; x', "b\\"])).tree, tmp_path / "tree.dot")
    labels = re.findall(r'n\d \[label="((?:[^"\\]|\\.)*)"];', (tmp_path / "tree.dot").read_text())
    assert sorted(labels) == ["(0,0)", '\\"]; x', "b\\\\"]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda tree: tree["root"]["next"].popitem(), "after the scores .* there is no guess"),
        (lambda tree: tree["root"]["next"].update({"9,9": {}}), "branch '9,9'"),
        (lambda tree: tree["root"].update(guess=["red", "pink"]), "at the root .* no code"),
        (lambda tree: tree.update(mastermind_tree=3), "newer"),
        (lambda tree: tree["board"].update(pegs=40), "at most"),
        (lambda tree: tree.pop("board"), "board"),
    ],
)
def test_a_damaged_tree_is_refused(damage, cause, write):
    tree = json.loads(SAMPLE.read_text())
    damage(tree)
    with pytest.raises(InputError, match=cause):
        load_tree(write(json.dumps(tree)))


@given(
    st.integers(0, 700),
    st.integers(0, 12),
    st.binary(max_size=4) | st.sampled_from([b"[]", b"null", b"{}", b"1", b'"']),
)
def test_any_bytes_give_a_whole_tree_or_a_message(tmp_path_factory, at, length, patch):
    text, path = SAMPLE.read_bytes(), tmp_path_factory.getbasetemp() / "fuzzed.json"
    path.write_bytes(text[:at] + patch + text[at + length :])
    with suppress(InputError):
        tree = load_tree(path)
        assert len(twin.replay(tree.board, tree.root)) == tree.board.size
