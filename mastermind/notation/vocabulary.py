"""The English in which games are told. Logs, cells and prompts all take their words from here.

Each entry is a regular expression in small letters, to be built into larger ones or searched by `says`.
"""

import re
from functools import cache, lru_cache


def any_of(words: str) -> str:
    """Whole words, given with spaces between them. An underscore stands for a space inside a phrase."""
    return rf"\b(?:{'|'.join(words.split()).replace('_', ' ')})\b"


@cache
def compiled(entry: str) -> re.Pattern[str]:
    return re.compile(entry, re.IGNORECASE)


@lru_cache(maxsize=16_384)  # each trial of a sample asks much the same of its lines
def says(text: str, entry: str) -> bool:
    return compiled(entry).search(text) is not None


# Numbers and pegs.
SMALL = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBERS = {word: n for n, word in enumerate(SMALL)} | {"zero": 0, "none": 0, "nothing": 0, "neither": 0}
COLOR = "red|green|blue|yellow|orange|purple|black|white|brown|pink|grey|gray|cyan|magenta|violet|teal|lime"
PEG = any_of(
    "digits? numbers? pegs? pins? colou?rs? letters? stones? values? symbols? ones pieces? elements? "
    "characters?"
)

# The two numbers of a score, by name and by description.
NAMES = {
    "exact": any_of(
        "bulls? blacks? greens? reds? (?<!non.)exact(?:ly|s)? (?<!near_)hits? strikes? fermis? "
        "perfect(?:ly)? large dead full"
    ),
    "near": any_of(
        "cows? whites? yellows? near(?:ly|s)? blows? balls? pic[oa]s? partial(?:ly|s)? almost close small "
        "inexact non.?exact imperfect injured wounded"
    ),
}
PLACE = any_of("place[ds]? placement pos position(?:ed|s)? spots? slots? order locations? holes? index")
DESCRIPTIONS = {
    "total": any_of("in_all total in_common altogether overall regardless"),
    "near": rf"\b(?:wrong(?:ly)?|incorrect(?:ly)?|badly|different|(?:an)?other|out of)(?: \w+)?? {PLACE}"
    rf"|\b(?:mis ?|dis)placed|\b(?:else|some)where|(?:\bnot|n't) (?:\w+ ){{0,3}}{PLACE}"
    rf"|{PLACE} (?:is |are )?(?:wrong|incorrect|not)$|{PEG} only\b|\bonly (?:\w+ ){{0,2}}colou?r"
    r"|\bin (?:correct |right )?colou?r$",
    "exact": PLACE,
    "absent": any_of("wrong incorrect not absent miss(?:es|ed|ing)? empty blanks? outs?") + "|n't",
}
PRESENT = any_of("correct(?:ly)? right match(?:es|ed|ing)? present in_the_(?:code|number|secret)")
OF_THOSE = any_of("of_(?:those|these|them|which)")  # then the number before it is a total
FILLER = any_of(
    "is are was were and but only just of which them these those with you i have has got the there more "
    "other also result feedback score hint guess your that key both all it its their in a an well s how many"
)
NOTHING = (
    r"\bbagels?\b|\bno (?:\w+ )?(?:match(?:es)?|pegs?|pins?|stones?|marks?|correct(?: \w+s)?)\b"
    r"|\bno \w+ n?or \w+s\b|\b(?:nothing|none|miss|nope)(?: at all)?(?=\W*$)|(?<!\w )\bout(?=\W*$)"
    r"|\b(?:all|every\w*)(?: \w+){0,4} (?:wrong|incorrect)(?=\W*$)"
)
EXPECTING = any_of(r"should expect(?:ed|ing|s)? correct_(?:is|would_be) instead_of ought counting_on want")
BOUND = any_of("at_least at_most (?:more|fewer|less)_than or_(?:more|fewer|less) up_to")

# Key pegs. A score is written in one family, since pegs and key pegs may look alike.
LETTER_PAIRS = ("ab", "bw", "bc", "rw", "gy", "en", "xo", "sb", "hb")  # exact first, as in 1A2B
LONE_LETTERS = {"a": "exact", "w": "near", "c": "near"}
KEYS = {"exact": frozenset("xb*+#●•■◉⬤⚫⬛🟢🟩🔴✓✔✅🐂🎯"), "near": frozenset("owc○◯◦□⚪⬜🟡🟨🐄🐮")}
EMPTY_KEYS = frozenset("-._·❌")
KEY_FAMILIES = ("xo", "bw", "bc", "*+#o", "🐂🎯🐄🐮", "●•■◉⬤○◯◦□o", "⚫⬛⚪⬜", "🔴⚪", "🟢🟩✅✓✔🟡🟨⚪")
KEY_WORD_FAMILIES = (
    "black white",
    "red white",
    "bull cow",
    "fermi pico pica nano",
    "green yellow",
    "large small",
)

# What stands before a code, and tells its part in the game.
TURN = "(?:turn|move|round|row|step|clue|hint|attempt|guess|try|t)"
GUESSING = (
    r"guess|\btr(?:y|ie)|\bmove|attempt|\bplay(?:s|ed|ing)?\b|submit|\benter|input|\bturn|\bround|\bclue"
    r"|propos|\bi put\b|\btyp(?:e|ed|ing)\b|\bis (?:it|your|the)\b|\b(?:how|what) about\b"
)
SUGGESTING = (
    r"suggest|recommend|advi[sc]e|\bbest\b|optimal|consider|previous|\blast\b|earlier|\bbetter\b"
    r"|\b(?:hint|tip)\W+try|\balready\b"
)
HEDGING = any_of(
    r"bet maybe perhaps probably likely think thought(?!_of) sure convinced believed? suspect(?:ed)? reckon "
    r"yesterday\S* previous last old"
)
SETTING = (  # a prompt for the secret
    r"\b(?:enter|choose|pick|type|create|make|set|input)\b.*"
    r"\b(?:secret|master|for (?:the computer|me)|to (?:break|crack))\b"
)
SECRET = (
    r"(?:\b(?:secret|target|solution|answer|hidden|mystery)(?:[ _]?(?:code|number|combination|sequence"
    r"|pattern|word|colou?rs|digits|key))?(?: \(.*\))?(?: (?:is|was|were|must be|turned out to be|of"
    r"|(?:is |was )?set to))?"
    r"|(?:^\W*|[.!] |\b(?:the|my|your|correct|right|actual|real|his|her|their|computer's) )"
    r"(?:(?:pass)?code|numbers?|digits|combination|sequence|pattern|word"
    r"|colou?rs)(?: \w+){0,4}? (?:is|was|were|(?:must|out to) be)"
    r"|\b(?:the|generated|random|master|correct|actual|real|computer(?:'s)?) (?:code|combination)"
    r"|(?:^\W*|[.!] )code(?: to (?:break|crack|find))?|\bagainst(?: the)?(?: code)?"
    r"|\b(?:it|mine) (?:was|must be)|\bthinking of|\bthought of"
    r"|\bhid(?:ing|den)?|\b(?:cracked|broke) the code)(?: actually| really)?[^\w?>]*$"
)
SCORE_LABEL = any_of("feedback result response reply hints? clues? scores? keys? pegs output marks?")
EXAMPLE = any_of(r"e\.?g like(?:_this|_so)? such_as examples? ex format as_in instance")
SUPPOSING = any_of(
    r"if suppos\w+ imagin\w+ assum\w+ examples? instance e\.g would could might 'd had_i hop(?:e|ed|ing) "
    "say_(?:my|the|your|that|i|you) since because given_that recall remember"
)
INSTRUCTING = any_of(
    "each every means? indicates? represents? stands?_for denotes? will when until to_win needs? goal called"
)

# Numbers that count something other than pegs.
EFFORT = r"(?:guess(?:es)?|tries|try|attempts?|turns?|moves?|rounds?|rows?|steps?|chances?|lives|games?)"
TALLY = (
    r"(?:possib\w+|candidates?|remain\w*|left|codes|combinations|options|choices|solutions|secrets|open"
    r"|permutations|minutes?|seconds?|secs?|ms|s|bits?|points?|pts|tokens|time|elapsed|entropy|pool|size|space"
    r"|survivors|consistent|eliminated|nodes|page|seed|port|pid|build|version|copyright|latency|cost)"
)
IDENTIFIED = any_of(  # things that go by a number
    "seed port error lot batch style sku item article product invoice ticket paddock pen barn herd year"
)

# What is said between the turns.
WIN = (
    r"\b(?:you|i|computer|player|codebreaker)(?:'ve| have| has)? (?:wins?|won|got it|did it"
    r"|(?:guessed|found|cracked|broke|broken) (?:it|the|my|your))"
    r"|\b(?:congrat\w*|well done|solved|cracked|got it|bingo|victory|winner|success|access granted|unlocked"
    r"|that(?:'s| is) (?:it|right|correct)|guessed (?:it|correctly|right)|found (?:it|in \d+)|correct guess"
    r"|code broken|(?:great|good|nice) (?:job|work)(?=\W*$| \w+!)|w[io]n in \d+|exactly right|spot on"
    r"|nailed it|that(?:'s| is) the one|(?:are|become) (?:a|the) mastermind"
    r"|(?:safe|lock|door|vault) (?:opens|(?:swings|clicks|pops|springs) open)"
    r"|found (?:after \d+|the \w+ in \d+))\b"
)
ASSENT = r"^\W*(?:you(?: are|'re) )?(?:correct|win|won|right|yes)\s*(?:!|\W*$)"
DENIAL = r"\bnot\b|n't|\bnever\b|\b(?:if|to|when|until|nearly|almost) "
LOSS = (
    r"\bgame over\b|\byou(?:'ve| have)? (?:lose|lost)\b"
    r"|\b(?:out of|no more) (?:guesses|tries|attempts|turns|moves)"
    r"|\b(?:play|go) again\b|\b(?:another|next) game\b|\banother round\b|\brematch\b|\b(?:gave|i give) up\b"
    r"|\bwas (?:your|my|the) last\b|\bbetter luck\b|\b(?:computer|codemaker|i) wins?\b"
)
OPENING = (
    r"^\W*welcome to\b|\brestart(?:ed|ing)\b|\bstart(?:ing)? (?:over|afresh)\b|^\W*game started\W*$"
    r"|^\W*(?:restart|reset)\W*$|\b(?:new|fresh) (?:secret|code (?:\w+ )?(?:drawn|chosen|set|generated))\b"
    r"|\b(?:chosen?|choosing|picked|picking|generated|thinking of|thought of|have|set) (?:an? )?"
    r"(?:new|fresh|another) (?:\S+ )?(?:secret|code|number|combination|one)\b"
)
REFUSAL = any_of(
    r"invalid illegal error must please malformed already duplicates? repeat\w* unique distinct "
    r"should needs? "
    r"only exactly_(?:\d+|three|four|five) wrong_(?:choice|input"
    r"|length) expected rejected unknown unrecogni\w+ (?:not|\w+n't)_(?:know|understand|recogni\w+|an?) "
    r"cannot can't bad too_(?:long|short|many|few) not_(?:\w+_)?(?:valid|allowed|counted) different twice"
)
RETRACTION = any_of(
    "undo undone (?:take|took|taken|takes)_(?:that_|it_)?back retract(?:ed)? scratch_that correction "
    "i_meant miscounted mis-?scored mistyped typo disregard ignore_(?:that|the|my) roll(?:ed|ing)?_?back "
    "(?:does|did)(?:n't|_not)_count voided reverted"
)
NO_REPEATS = (
    r"\b(?:no|without|not?(?: \w+){1,2}|not|never|cannot|can't|don't|none of (?:the \w+|them)) "
    r"(?:be |is |are |have |contain |any )?(?:repeat|repetition|duplicate)|\bnon-?repeating\b"
    r"|\b(?:repeats|duplicates|repetitions?)(?: are| is)? (?:not allowed|forbidden)"
    r"|\ball (?:(?:of )?(?:the )?(?:\w+ )?(?:digits|colou?rs|numbers) )?(?:are |must be )?"
    r"(?:different|distinct|unique)|\b(?:with|has) (?:unique|distinct) digits"
    r"|\bno (?:digit|colou?r|number) (?:\w+ ){1,2}(?:twice|more than once)"
)

MAY_REPEAT = r"\b(?:not|n't) (?:necessarily|need|have to|all)|\b(?:may|can) (?:be )?repeat|need not"
OF_THE_SECRET = any_of(
    r"secret code answer solution combination hid\w* mine my was were picked chose\w* number"
)

# Names of the game and definitions, which look like scores.
TITLE = r"^\W*(?:welcome to )?(?:bagels?|1A2B|pico\W+fermi\W+bagels?)(?:[ a-z]* game)?\W*$"
DEFINING = r"=|(?::|\b(?:is|earns|scores|gives|gets)) an? \w+\W*$|^\W*\w+(?::| +-| ) +[a-z]"

# Words that show a text to be about this game.
GAME = (
    rf"guess|mastermind|codebreaker|\b(?:bulls?|cows?|pegs|bagels|fermi|pico|misplaced)\b"
    r"|(?<![a-z\d.])\d\d?A ?\d\d?B(?![a-z\d]|\.\d)"
    rf"|\b(?:well|wrong(?:ly)?|right|correct(?:ly)?) {PLACE}|\bblack\b.*\bwhite\b|\bwhite\b.*\bblack\b"
    r"|\b(?:digits?|numbers?|nothing) (?:is|are) (?:right|correct)|\d correct\b|\bexact\b.*\bnear\b"
    r"|\bstones?\b"
)
_COUNTED = (
    r"(?:bulls?|cows?|blacks?|whites?|reds?|greens?|yellows?|exact|near|strikes?|balls?|hits?|blows?|perfect|close"
    r"|(?:mis|well )placed|correct|(?:right|wrong) (?:place|position|spot)s?)\b"
)
TOLD_SCORE = (  # a quick test, which ordinary prose seldom passes
    rf"\b(?:\d|no|one|two|three|four) ?(?:(?:{PEG}\S*|is|are|in|the|of|large|small) ){{0,4}}{_COUNTED}"
    rf"|\b{_COUNTED}[\w ]{{0,20}}\W{{1,3}}\d\b|\b\d[ab][\W_]?\d[bwc]\b|\b(?:fermi|pico|bagels)\b"
    rf"|(?:{PEG}|nothing) (?:is|are) (?:right|correct)|\bguess\w*\W.{{0,30}}(?:\d\W{{0,2}}){{3}}"
    r"|\b(?:feedback|clues?)\W*[:=]"
)

# Words of the game's own talk, which are never pegs or codes.
TALK = (
    r"(?:guess|tr(?:y|ie)|turn|move|round|attempt|game|score|result|feedback|answer|secret|code|hint|clue|bull"
    r"|cow|peg|digit|colou?r|player|play|enter|number|exact|near|correct|wrong|right|place|mark|reply|response"
    r"|solution|target|info|done|win|won|lose|lost|over|your?|the|and|is|was|got|get|gave|give|for|my|with|none"
    r"|no|are|have|has|in|of|out|not|next|that|this|it|to|i|say|quit|exit|help|undo|yes|hidden|unknown|found"
    r"|true|false|null|close|again|but|return|when|then|bagel|pico|fermi|invalid|error)(?:e?[sd]|ing)?"
)
