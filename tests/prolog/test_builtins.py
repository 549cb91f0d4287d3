"""Built-in predicates at the ends of their ranges and among equal terms."""

import mastermind


def test_between_includes_its_upper_end():
    assert list(mastermind.query("between(1,3,3).")) == [{}]


def test_sorting_by_key_keeps_the_first_of_equals():
    assert list(mastermind.query("sort(1,@<,[f(1,a),f(1,b)],L).")) == [{"L": "[f(1,a)]"}]


def test_a_term_does_not_come_after_itself():
    assert list(mastermind.query("a @=< a.")) == [{}]


def test_a_range_inside_another_does_not_shorten_it():
    assert list(mastermind.query("X in 1..9 \\/ 2..3, X = 7.")) == [{"X": "7"}]
