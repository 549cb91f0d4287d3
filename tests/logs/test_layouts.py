"""One game in many layouts: each must give the same turns."""

import json

import openpyxl
import pytest
import twin

from mastermind import Board, check_file

SECRET = "2541"
GUESSES = ["1123", "4415", "2365", "5241", "2514"]
SCORES = [twin.score(SECRET, guess) for guess in GUESSES]
REMAINING = [len(twin.fitting(Board(), list(zip(GUESSES, SCORES))[:n])) for n in range(1, 6)]
SYMBOLS = {
    "letters": "ABCDEF",
    "names": ["red", "green", "blue", "yellow", "orange", "purple"],
    "emoji": "🔴🟢🔵🟡🟠🟣",
}
WORDS = ["no", "one", "two", "three", "four"]


def rows(template):
    lines = []
    for n, (guess, (a, b)) in enumerate(zip(GUESSES, SCORES), 1):
        spelled = {key: [symbols[int(peg) - 1] for peg in guess] for key, symbols in SYMBOLS.items()}
        fields = {"n": n, "g": guess, "a": a, "b": b, "t": a + b, "wa": WORDS[a], "wb": WORDS[b]}
        for key, pegs in {"digits": list(guess), **spelled}.items():
            for name, glue in (("", ""), ("_s", " "), ("_c", ","), ("_cs", ", "), ("_d", "-"), ("_p", " | ")):
                fields[key + name] = glue.join(pegs)
        for name, marks in {
            "xo": "XO-",
            "bw": "BW.",
            "dots": "●○·",
            "balls": "⚫⚪ ",
            "signs": "+- ",
        }.items():
            fields[name] = marks[0] * a + marks[1] * b + marks[2] * (4 - a - b)
        fields |= {"lower": fields["letters"].lower(), "camel": "".join(map(str.title, spelled["names"]))}
        lines.append(template.format(**fields))
    return "\n".join(lines) + "\n"


LINES = """\
{g} {a} {b}
{g},{a},{b}
{g};{a};{b}
{g}\t{a}\t{b}
{g} ({a},{b})
{g}({a},{b})
{g}: {a}, {b}
{g} -> {a}/{b}
{g} => ({a}, {b})
{g} → {a}-{b}
{g} = {a}:{b}
{g} [{a},{b}]
{g} {a}A{b}B
{g} {a}a {b}b
{g} {a}b{b}w
{g} {a}B{b}C
{g} B{a} W{b}
{g} W:{b} B:{a}
{g} +{a} -{b}
{g} {xo}
{g} {bw}
{g} | {dots}
{g} {balls}
{g} {signs}
{g} {a} black, {b} white
{g} - {b} white and {a} black
{g} black={a} white={b}
{g} Bulls: {a}, Cows: {b}
{g} ({a} bulls, {b} cows)
{g}: {wa} bulls and {wb} cows
{g} {a} exact {b} near
{g} {a} correct, {b} misplaced
{g} {a} in the right place, {b} in the wrong place
{g} {a} strikes {b} balls
{g} ({a},{b}) 12 codes left
{n} {g} {a} {b}
{n}. {g} {a} {b}
{n}) {g} {a}/{b}
#{n} {g} {a}A{b}B
({n}) {g} {a} {b}
{n}: {digits_s} : {a} {b}
{n}  {digits_s}  {a} {b}
{n} | {digits_s} | {a} | {b}
| {n} | {g} | {a} | {b} |
│ {n} │ {g} │ {a} │ {b} │
| {digits_p} | {a} | {b} |
- {g}: {a} black, {b} white
* **{g}** → {a} black, {b} white
Turn {n}: {g} -> {a} black, {b} white
Round {n} - guess {g} - score {a}/{b}
Guess {n}: {g} Result: {a} bulls, {b} cows
Guess #{n}: [{digits_cs}] => ({a}, {b})
Guess: {g}, Feedback: ({a}, {b})
Attempt {n}/10: {g} ({a},{b})
guess={g} exact={a} near={b}
turn={n} guess={g} black={a} white={b} elapsed=0.3
Alice guessed {g} and got {a} black, {b} white
Alice: {g} {a} {b}
Player 1 guessed {g}: {a} black, {b} white
g7,{g},{a},{b}
g7,{n},{g},{a},{b}
2026-03-01 10:00:0{n} {g} {a} {b}
2026-03-01T10:00:0{n}Z INFO game=4 turn={n} guess={g} score=({a},{b})
2026-03-01 10:00:0{n},123 - mastermind - INFO - Guess {g} -> {a}A{b}B
[10:0{n}] Game 4, turn {n}: {g} {a} {b}
[10:0{n}:00] <bob> {g} {a} {b}
{digits_s} {a} {b}
{digits_c} {a},{b}
{digits_c},{a},{b}
{digits_d} {a} {b}
{digits_s} - {xo}
({digits_cs}) ({a}, {b})
[{digits_c}] ({a},{b})
[{digits_c}]. ({a},{b}).
[{digits_s}] {a} {b}
{letters} {a} {b}
{letters} {a}A{b}B
{letters} {bw}
{letters_s} {a} {b}
{letters_c} -> {a} black {b} white
{lower} {a} {b}
{n}. {letters_s} {xo}
{names_s} {a} {b}
{names_cs}: {a} black, {b} white
{names_s} {a} green {b} yellow
{names_d} ({a},{b})
[{names_c}] ({a},{b})
{camel} {a} {b}
{emoji} {a} {b}
{emoji_s} {balls}
{emoji} → {balls}
{g}\\n{a} {b}
{digits_s}\\n{a} {b}
[{digits_c}].\\n({a},{b}).
|: [{digits_c}].\\n|: ({a},{b}).
Guess: {g}\\nFeedback: {a} black, {b} white
Guess {n}: {names_s}\\nScore {n}: {a}/{b}
Enter your guess: {g}\\nBlack: {a}, White: {b}
Turn {n}\\nGuess: {g}\\nResult: {a}A{b}B\\n
> {g}\\n{a} bulls, {b} cows
turn([{digits_c}],({a},{b})).
turn([{digits_cs}], ({a}, {b}))
turn([{letters_c}],({a},{b})).
?- turn([{names_c}],({a},{b})).\\ntrue.
turn(\\n  [{digits_c}],\\n  ({a},{b})\\n). % turn {n}
{{"guess":"{g}","exact":{a},"near":{b}}}
{{"id":{n},"guess":{g},"black":{a},"white":{b}}}
{{"game_id":7,"turn":{n},"guess":[{digits_c}],"feedback":[{a},{b}]}}
["{g}",{a},{b}]
Guess: {g}\\nWhite: {b}\\nBlack: {a}
Guess: {g}\\nCorrect color and position: {a}\\nCorrect color but wrong position: {b}
[Player 0] [{digits_s}]\\n[GAME] Submitted [{digits_s}]. Feedback: {a} black peg(s), {b} white peg(s).
3 March 2026 {g} {a} {b}
guess([{digits_c}],{a},{b}).
176000000{n} {g} {a} {b}
Mar  3 10:00:0{n} host mm[4321]: guess {g} -> {a}/{b}
10:00:0{n} INFO {{"game":1,"guess":"{g}","black":{a},"white":{b}}}
{g[0]}\ufe0f\u20e3{g[1]}\ufe0f\u20e3{g[2]}\ufe0f\u20e3{g[3]}\ufe0f\u20e3 {a} {b}
{{"guess":"{g}","correct":false,"score":0.5,"feedback":[{a},{b}]}}\\n{{"event":"tick"}}"""

TABLES = {
    "guess,exact,near": "{g},{a},{b}",
    "GUESS , WHITE , BLACK": "{g} , {b} , {a}",
    "Title;;\n;;\nGuess;Cows;Bulls": "{g};{b};{a}",
    "sep=;\nguess;score": "{g};{a}/{b}",
    "guess\tfeedback": "{names_s}\t{xo}",
    '"guess","result"': '"[{digits_c}]","({a},{b})"',
    "guess,score": "[{digits_c}],({a},{b})",
    "id,guess,black_pegs,white_pegs,comment": "{n},{g},{a},{b},hm",
    "Game ID,Turn No.,Guess,Correct Position,Wrong Position": "x,{n},{g}.0,{a}.0,{b}.0",
    "attempt,code,numBulls,numCows": '{n},="{g}",{a},{b}',
    "secret,guess,A,B": "2541,{g},{a},{b}",
    "p1,p2,p3,p4,b,w": "{digits_c},{a},{b}",
    "Club report,3,4\nguess,black,white": '"{g[0]},{g[1]}{g[2]}{g[3]}",{a},{b}',
    "guess,correct,black,white": "{g},0,{a},{b}",
    "guess,score,feedback": "{g},1,{a}A{b}B",
    "A,B,C,D,black,white": "{digits_c},{a},{b}",
    "guess,position,color": "{g},{a},{b}",
    "game,turn,player,guess,black,white": "1,{n},p{a},{g},{a},{b}",
    "Colors: red green blue yellow orange and purple": "{names_s} {a} {b}",
    "guess,exact,total": "{g},{a},{t}",
    "guess,Black (exact),White (near),": "{letters},{a},{b},",
    "| # | Guess | White | Black |\n|---|---|---|---|": "| {n} | {g} | {b} | {a} |",
    "+-------+---+---+\n| Guess | W | B |\n+-------+---+---+": "| {g}  | {b} | {a} |\n+-------+---+---+",
    "Guess   White  Black": "{digits_s}   {b}      {a}",
    "guess cows bulls": "{digits_s} {b} {a}",
    "# guess white black": "{g} {b} {a}",
    "turn guess black white left": "{n} {g} {a} {b} 99",
    "5": "{g} {a} {b}",
    "Mastermind\n==========\nPlayed on Friday by Kim\n": "{g} {a} {b}",
    "Pegs: 4\nColours: 6\nSecret: 2541": "{g} {a} {b}",
    "Board: 4 pegs, 6 colours, repeats allowed": "{n} {digits_s} {a} {b}",
    "My game\npegs(4). colors(6).": "[{digits_c}]. ({a},{b}).",
}

PAIRS = [[guess, list(score)] for guess, score in zip(GUESSES, SCORES)]
TURNS = [{"guess": guess, "exact": a, "near": b} for guess, (a, b) in PAIRS]
DOCUMENTS = [
    {"turns": TURNS},
    [{"id": "a", "secret": SECRET, "turns": TURNS}],
    TURNS,
    PAIRS,
    {"games": [{"history": PAIRS, "target": SECRET}], "config": {"code_length": 4, "num_colors": 6}},
    {"friday": {"moves": [[guess, a, b] for guess, (a, b) in PAIRS]}},
    {"guesses": GUESSES, "feedbacks": [list(score) for score in SCORES]},
    {"guesses": GUESSES, "scores": [{"white": b, "black": a} for a, b in SCORES]},
    {"Turns": [{"Guess": list(map(int, g)), "Feedback": {"Bulls": a, "Cows": b}} for g, (a, b) in PAIRS]},
    {"attempts": [{"code": guess, "result": f"{a}A{b}B"} for guess, (a, b) in PAIRS], "won": False},
    {"clues": [f"{guess} {a} {b}" for guess, (a, b) in PAIRS]},
    {"guessHistory": [{"guess": guess, "blackPegs": a, "whitePegs": b} for guess, (a, b) in PAIRS]},
    {"guesses": GUESSES, "black": [a for a, _ in SCORES], "white": [b for _, b in SCORES]},
    dict(PAIRS),
    {"rounds": [{"turns": TURNS}]},
]

SAMPLES = [
    *(rows(line.replace("\\n", "\n")) for line in LINES.splitlines()),
    *(f"{header}\n{rows(line)}" for header, line in TABLES.items()),
    *(json.dumps(document, indent=indent) for document in DOCUMENTS for indent in (None, 2)),
]


def assert_is_the_game(path):
    [report] = check_file(path)
    assert (report.ok, report.remaining) == (True, REMAINING), report.diagnostics


@pytest.mark.parametrize("text", SAMPLES, ids=lambda text: " ".join(text.split())[:60])
def test_layout(text, write):
    assert_is_the_game(write(text))


RESAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows": lambda text: f"Soirée de jeu\n{text}".replace("\n", "\r\n").encode("cp1252"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "stray blank": lambda text: text.replace("\n", "\n\n", 3).replace("\n\n", "\n", 2),
    "no final newline": str.rstrip,
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
}


@pytest.mark.parametrize("resave", RESAVED.values(), ids=RESAVED)
@pytest.mark.parametrize(
    "text",
    [rows("{g} {a} {b}"), "guess,near,exact\n" + rows("{g},{b},{a}"), rows("turn([{digits_c}],({a},{b})).")],
)
def test_the_way_a_file_was_saved_changes_nothing(text, resave, write):
    assert_is_the_game(write(resave(text)))


@pytest.mark.parametrize("header", [["Guess", "Black", "White"], []])
def test_workbook(header, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes", 2026, 11] if header else ["Notes"])
    sheet = book.create_sheet("games")
    for row in [["Club night"], [], header, *([int(guess), *score] for guess, score in PAIRS)]:
        sheet.append(row)
    book.save(tmp_path / "games.xlsx")
    assert_is_the_game(tmp_path / "games.xlsx")


def test_sheets_name_their_games_and_formulas_without_values_show(tmp_path):
    book = openpyxl.Workbook()
    for name, row in (("Kim", [1123, 0, 2]), ("Lee", ["=1000+123", "=1-1", "=1+1"])):
        sheet = book.create_sheet(name)
        for cells in (["guess", "black", "white"], [4415, 0, 3], row):
            sheet.append(cells)
    book.save(tmp_path / "games.xlsx")
    assert [(report.game, report.ok) for report in check_file(tmp_path / "games.xlsx")] == [
        ("Kim", True),
        ("Lee", False),
    ]


def test_a_number_format_keeps_leading_zeros(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["guess", "bulls", "cows"])
    book.active.append([471, 4, 0])
    book.active["A2"].number_format = "0000"
    book.save(tmp_path / "games.xlsx")
    assert next(check_file(tmp_path / "games.xlsx")).code == tuple("0471")


def test_swapping_scores_leaves_a_lone_number(run, write):
    path = write("1122 1\n1344 0\n")
    assert run("solve", path, "--count", "--swap-scores").out == run("solve", path, "--count").out
