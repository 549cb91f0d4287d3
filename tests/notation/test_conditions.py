"""Side conditions in English, against what they mean in Python."""

import math

import pytest
import twin

from mastermind import Board, InputError, check_file, count
from mastermind.model.constraints import holds
from mastermind.notation.conditions import read_conditions
from mastermind.notation.grammar.plain_words import with_numerals
from mastermind.prolog.game.givens import compile_given, given_from_flag
from mastermind.puzzles.condition_text import sentence_for

BOARD = Board(3, "0-9")
CLUES = "682 - One digit is correct and well placed.\n614 - One digit is correct but wrongly placed.\n"
MEANINGS = {
    "All the digits are different": lambda a, b, c: len({a, b, c}) == 3,
    "All three digits are different from each other": lambda a, b, c: len({a, b, c}) == 3,
    "The digits can't be repeated": lambda a, b, c: len({a, b, c}) == 3,
    "The code is made of three different digits": lambda a, b, c: len({a, b, c}) == 3,
    "The first digit is the largest": lambda a, b, c: a >= max(b, c),
    "The first digit is the largest digit": lambda a, b, c: a >= max(b, c),
    "The first digit is bigger than the others": lambda a, b, c: a > max(b, c),
    "No digit is smaller than the first": lambda a, b, c: a <= min(b, c),
    "The first plus the last digit add up to 7": lambda a, b, c: a + c == 7,
    "The last digit is not equal to 1 more than the first": lambda a, b, c: c != a + 1,
    "Every digit is different from 0": lambda a, b, c: 0 not in (a, b, c),
    "There is a digit 2": lambda a, b, c: 2 in (a, b, c),
    "The code can't start with 0": lambda a, b, c: a != 0,
    "Exactly one digit appears twice": lambda a, b, c: len({a, b, c}) == 2,
    "The digits sum to fourteen": lambda a, b, c: a + b + c == 14,
    "The digits add up to more than 20": lambda a, b, c: a + b + c > 20,
    "The product of the digits is 24": lambda a, b, c: a * b * c == 24,
    "The sum is even": lambda a, b, c: (a + b + c) % 2 == 0,
    "The middle digit is prime": lambda a, b, c: b in (2, 3, 5, 7),
    "Hint: the 1st digit isn't odd": lambda a, b, c: a % 2 == 0,
    "The last digit is at most 5": lambda a, b, c: c <= 5,
    "The second digit is twice the first": lambda a, b, c: b == 2 * a,
    "The last digit is half the first": lambda a, b, c: 2 * c == a,
    "The first digit is 3 less than the last": lambda a, b, c: a == c - 3,
    "The first digit is at least 7 less than the second": lambda a, b, c: a <= b - 7,
    "The last digit is more than 2 less than the first": lambda a, b, c: c < a - 2,
    "Exactly one digit is repeated": lambda a, b, c: len({a, b, c}) < 3,
    "The first and last are the same": lambda a, b, c: a == c,
    "The sum of the first two digits equals the third": lambda a, b, c: a + b == c,
    "The difference between the first and last digits is 2": lambda a, b, c: abs(a - c) == 2,
    "The digits are in ascending order": lambda a, b, c: a < b < c,
    "The digits never increase": lambda a, b, c: a >= b >= c,
    "The code is a palindrome": lambda a, b, c: a == c,
    "There are no zeros": lambda a, b, c: 0 not in (a, b, c),
    "The code contains a 7": lambda a, b, c: 7 in (a, b, c),
    "The code has exactly two 7s": lambda a, b, c: (a, b, c).count(7) == 2,
    "Exactly two digits are even": lambda a, b, c: a % 2 + b % 2 + c % 2 == 1,
    "No digit is greater than 6": lambda a, b, c: max(a, b, c) <= 6,
    "The number is a multiple of 7": lambda a, b, c: (100 * a + 10 * b + c) % 7 == 0,
    "It is less than 512": lambda a, b, c: 100 * a + 10 * b + c < 512,
    "I am an odd number": lambda a, b, c: c % 2 == 1,
    "I'm between two hundred and seven hundred": lambda a, b, c: 200 < 100 * a + 10 * b + c < 700,
    "I am less than one hundred and twenty-four": lambda a, b, c: 100 * a + 10 * b + c < 124,
    "I am not in the five times table": lambda a, b, c: c not in (0, 5),
    "I am not a multiple of 2 or 5": lambda a, b, c: c in (1, 3, 7, 9),
    "I don't end in 0 or 5": lambda a, b, c: c not in (0, 5),
    "I have no sixes or eights": lambda a, b, c: not {6, 8} & {a, b, c},
    "I have a 7 in my tens place": lambda a, b, c: b == 7,
    "Three is a factor of me": lambda a, b, c: (a + b + c) % 3 == 0,
    "My tens digit is half of my hundreds digit": lambda a, b, c: 2 * b == a,
    "My ones digit is two more than my tens digit": lambda a, b, c: c == b + 2,
    "My first digit is half the sum of my last two digits": lambda a, b, c: 2 * a == b + c,
    "My digits add up to twenty-one": lambda a, b, c: a + b + c == 21,
    "None of my digits are the same": lambda a, b, c: len({a, b, c}) == 3,
    "I am not prime": lambda a, b, c: sum((100 * a + 10 * b + c) % n == 0 for n in range(1, 1000)) != 2,
    "I am between fifty and two hundred": lambda a, b, c: 50 < 100 * a + 10 * b + c < 200,
    "I have no even digits": lambda a, b, c: a % 2 == b % 2 == c % 2 == 1,
    "I have no 1s": lambda a, b, c: 1 not in (a, b, c),
    "It ends in 25": lambda a, b, c: (b, c) == (2, 5),
    "I am a multiple of my ones digit": lambda a, b, c: c > 0 and (100 * a + 10 * b + c) % c == 0,
    "My smallest digit is half my largest": lambda a, b, c: 2 * min(a, b, c) == max(a, b, c),
    "There are no ones": lambda a, b, c: 1 not in (a, b, c),
    "The last digit is neither 0 nor 5": lambda a, b, c: c not in (0, 5),
    "The last digit is not 1, 2, 3, 5 or 7": lambda a, b, c: c in (0, 4, 6, 8, 9),
    "The sum is not 12 or 13": lambda a, b, c: a + b + c not in (12, 13),
    "The middle digit is not a factor of 12": lambda a, b, c: b in (0, 5, 7, 8, 9),
}


def fitting(given):
    return [code for code in twin.codes(BOARD) if holds(given.constraint, BOARD, code)]


@pytest.mark.parametrize("sentence", MEANINGS)
def test_a_sentence_in_a_file_means_what_it_says(sentence, write):
    [report] = check_file(write(f"{CLUES}{sentence}.\n"))
    left = [code for code in twin.fitting(BOARD, report.turns) if MEANINGS[sentence](*map(int, code))]
    assert len(report.turns) == 2
    assert report.count == len(left)


@pytest.mark.slow
@pytest.mark.parametrize("sentence", MEANINGS)
def test_what_is_written_reads_back_the_same(sentence):
    given = compile_given(sentence, BOARD)
    wanted = [code for code in twin.codes(BOARD) if MEANINGS[sentence](*map(int, code))]
    assert fitting(compile_given(sentence_for(given, BOARD), BOARD)) == wanted


@pytest.mark.parametrize(
    "text",
    [
        "The first digit is odd, I think",
        "The digits add up to 14 or so",
        "I have no ones",
        *("I have two", "I have no whites", "I start with 1123", "My total is 3", "My last is 4415"),
        *("It is 2541 or 3541", "3 is in the first place"),
        "I don't have any ones",
        "I am between two and three hundred",
        "I am two or three hundred",
        "I am between two hundred and fifty and sixty",
        "I am a multiple of twenty one or two",
        "I am a three-digit number",
        "I am thinking of a number",
        "The code is 123",
        "Two digits add up to 7",
        "The first digit is at most 2 less than the last",
        "The first digit is odd. It is greater than 5",
        "The sum is odd and big",
        "The code contains a letter",
        "It ends in ES",
        "It starts with A B",
        "A digit comes before 5",
    ],
)
def test_a_word_left_over_spoils_the_reading(text):
    assert read_conditions(text) == []


@pytest.mark.slow
def test_a_goal_that_no_sentence_means_has_none():
    assert (
        sentence_for(compile_given(given_from_flag("Code = [A,B,C], A*A #= B + 2*C"), BOARD), BOARD) is None
    )


@pytest.mark.parametrize(
    ("words", "numerals"),
    [
        ("a hundred and five", "105"),
        ("forty two", "42"),
        ("two thousand and twenty-seven", "2027"),
        ("nine thousand nine hundred and ninety-nine", "9999"),
        ("one thousand and two thousand", "1000 and 2000"),
        ("one hundred and twenty-five thousand", "100 and 25000"),
        ("one hundred and ten and two hundred", "110 and 200"),
        ("the hundreds and tens", "the hundreds and tens"),
    ],
)
def test_numbers_in_words_become_numerals(words, numerals):
    assert with_numerals(words) == numerals


@pytest.mark.parametrize("sentence", ["There is no A or B", "The first letter is A or I", "A comes before I"])
def test_a_stored_condition_on_letters_is_written_in_english(sentence):
    board = Board(3, "A-J")
    stored = compile_given(compile_given(sentence, board).text, board)
    assert sentence_for(stored, board).lower().replace("somewhere ", "") == sentence.lower()


@pytest.mark.parametrize("line", ["I am a cube", "It is symmetrical", "I have no noughts"])
def test_a_riddles_line_that_is_not_read_is_no_title(line, run, write):
    result = run("solve", write(f"The old mill\n{line}\n{CLUES}"))
    assert result.code == 2
    assert line in result.err


@pytest.mark.parametrize("ending", ["2541 4 0", "2365 1 1\nGame over\nThe code was 2541."])
def test_in_a_game_that_is_over_the_first_person_is_the_player(ending, write):
    [report] = check_file(write(f"I am under 18\n1123 0 2\n4415 0 3\n{ending}\nMy number is even\n"))
    assert report.count > 0
    assert sum("may be the player" in found.message for found in report.diagnostics) == 2


def test_a_riddle_that_states_its_answer_keeps_its_conditions(write):
    [report] = check_file(write(f"I am even\n{CLUES}Answer: 042\n"))
    assert report.count == sum(int(code[-1]) % 2 == 0 for code in twin.fitting(BOARD, report.turns))


def test_a_title_in_the_first_person_is_asked_about(run, write):
    assert run("solve", write(f"Puzzle 1: I am prime\n{CLUES}")).code == 2


def test_a_riddles_line_above_a_table_is_not_dropped(run, write):
    assert run("solve", write("I am a cube.\nguess,exact,near\n682,1,0\n614,0,1\n", "lock.csv")).code == 2


def test_the_first_person_between_two_turns_is_asked_about(run, write):
    result = run("solve", write("1123 0 2\nI have a 2\n4415 0 3\n"))
    assert result.code == 2
    assert "I have a 2" in result.err


def test_a_condition_that_no_code_meets_is_said_as_it_was_typed():
    assert sentence_for(compile_given("The last digit is 12", BOARD), BOARD) == "the last digit is 12"


def test_a_clue_flag_is_said_back(run):
    result = run("solve", "--clue", "682 1 0", "--clue", "The digits total 3", "--colors", "0-9")
    assert "as: the digits add up to 3" in result.err
    assert result.out.split() == ["[0,1,2]", "[1,0,2]"]


def test_the_prompt_takes_a_sentence(run):
    assert (
        "Given 1: there is no red.\nN = 1."
        in run("--colors", "red,blue", typed="There is no red.\ncount(N).\n").out
    )


def test_a_place_that_the_code_lacks_is_an_error(write):
    [report] = check_file(write(f"{CLUES}The fifth digit is odd.\n"))
    assert "has no fifth peg" in report.diagnostics[-1].message


@pytest.mark.parametrize(
    ("sentence", "cause"),
    [
        ("There is no 25", "25 is not one of the colours"),
        ("Each digit is one more than the last", "no one meaning"),
        ("All the digits are not odd", "may mean none"),
        ("The two digits add up to 7", "speaks of 2 pegs"),
    ],
)
def test_what_has_no_one_meaning_is_refused(sentence, cause):
    with pytest.raises(InputError, match=cause):
        compile_given(sentence, BOARD)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sentence", "amount"),
    [
        ("The first digit is a square", lambda code: code[0]),
        ("The sum is a square", sum),
        ("The product is a square", math.prod),
        ("The digits multiply to a perfect square", math.prod),
        ("The product of the first two digits is a square", lambda code: code[0] * code[1]),
        ("The code is a square", lambda code: int("".join(map(str, code)))),
    ],
)
@pytest.mark.parametrize("engine", ["sweep", "cpsat"])
def test_a_square_is_known_on_six_pegs(sentence, amount, engine):
    board = Board(6, "1,4,9")
    amounts = [amount(list(map(int, code))) for code in twin.codes(board)]
    wanted = sum(math.isqrt(each) ** 2 == each for each in amounts)
    assert count([], board, givens=[sentence], engine=engine).value == wanted


@pytest.mark.parametrize(
    ("sentence", "codes"),
    [
        ("There is no A", 5**4),
        ("There are no A's", 5**4),
        ("The code contains an A", 6**4 - 5**4),
        ("The first letter is A", 6**3),
        ("The last letter is not A", 5 * 6**3),
        ("A is in the code", 6**4 - 5**4),
        ("The code has exactly four As", 1),
        ("A letter is repeated", 6**4 - 360),
    ],
)
def test_the_colour_a_is_named_like_any_other(sentence, codes):
    assert count([], Board(colors="A-F"), givens=[sentence]).value == codes


@pytest.mark.parametrize("sentence", ["There is no zero", "The first peg is two"])
def test_a_number_is_no_colour_of_a_board_of_names(sentence):
    with pytest.raises(InputError, match="is a number, and the colours are not"):
        compile_given(sentence, Board(2, "zero,one,two"))


@pytest.mark.parametrize("sentence", ["The first peg is prime", "No peg is a square"])
@pytest.mark.parametrize("colors", ["red,green", "1,2,3,A,B"])
def test_only_numbers_are_prime_or_square(sentence, colors):
    with pytest.raises(InputError, match="no arithmetic"):
        compile_given(sentence, Board(2, colors))
