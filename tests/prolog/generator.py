"""Small random queries and rules, to be answered both here and by SWI-Prolog."""

import re

# A template's letters are filled from KINDS: N an integer, L a list, and so on. Most goals are well typed.
KINDS = {
    "V": ["X", "Y", "Z"],
    "I": ["0", "1", "2", "3", " -1", "4", "7"],
    "A": ["a", "b", "'A b'", "[]"],
    "N": ["$V", "$I", "$I"],
    "T": [
        "$V",
        "$V",
        "$I",
        "$A",
        "f($T)",
        "$T-$A",
        "[$T]",
        '"s"',
        "g($T,$T)",
        "$A:$I+$I",
        "-($T)",
        "1-($T-2)",
    ],
    "L": ["[]", "[$I,$I]", "[$I,$I,$I]", "[$T,$T]", "[$A,$I,$A,$I]", "[$N,$N,$N]", "[X,Y]"],
    "O": ["$V", "$V", "$V", "$L"],
    "P": ["[$I-$A,$I-$A,$I- $T]", "[$A-$N,$A-$N]", "[]"],
    "E": [
        "$N",
        "$I",
        "$I",
        "($E $F $E)",
        "($I $F $I $F $I)",
        "abs($E)",
        "sign($E)",
        "gcd($E,$E)",
        "max($E,$E)",
    ],
    "F": ["+", "-", "*", "//", "mod", "rem", "div", "xor", "/\\", "\\/", "<<", ">>"],
    "D": ["1..3", "0..2", "1..2", "0..1\\/3..4", "2\\/4"],
    "S": ["$V", "$V", "$I", "$V+$I", "$V+$V", "$V-$V"],
    "R": ["#=", "#\\=", "#\\=", "#<", "#>="],
    "C": ["$S $R $S", "$V $R $N", "all_different([X,Y,Z])", "$V in $D", "element($V,[3,1,3],$V)"],
    "W": ["~t", "~t", "~`-t", "~|", "~+", "~6|", "~3+", "~12|", "~n", "ab", "~~"],
}
PLAIN = r"""
    $T = $T | $T \= $T | $T == $T | $T \== $T | dif($T,$T) | $V = $T | $V = $I | var($T) | ground($T)
    | $V is $E | $V is $E | $E < $E | $E =:= $E | succ($N,$N) | plus($N,$N,$N) | between($I,$I,$N) | atom($T)
    | $I @< $A | f($I) @>= $A-$I | compare($V,$A-$I,$A-$I) | $T =.. $O | $V =.. [f,$T] | functor($T,$V,$N)
    | functor($V,f,$I) | arg($N,g($T,$T),$T) | copy_term($T,$T) | member($T,$L) | member($V,$L)
    | memberchk($T,$L) | append($L,$L,$O) | append($O,$O,$L) | append([$L,$L],$O) | length($L,$N)
    | length($O,$I) | nth0($N,$L,$T) | nth1($N,$L,$V) | last($L,$T) | reverse($L,$O) | select($T,$L,$O)
    | select($T,$L,$T,$O) | selectchk($T,$L,$O) | delete($L,$T,$O) | subtract($L,$L,$V) | same_length($L,$O)
    | flatten([$T,[$L,$T]],$O) | transpose([$L,$L],$O) | numlist($I,$I,$O) | sum_list($L,$N) | max_list($L,$N)
    | permutation($L,$O) | msort([$I,$A,f($I),"s",$I],$O) | sort([$A,$I,$I,$A],$O) | sort(0,@>=,[$I,$I,$A],$O)
    | sort(1,@<,$P,$O) | sort(1,@>,$P,$V) | keysort($P,$O) | pairs_keys_values($P,$O,$O) | pairs_keys($P,$V)
    | clumped([$A,$A,$T],$O) | group_pairs_by_key($P,$V) | max_member($V,[$I,$A,$I]) | list_to_set($L,$V)
    | min_member($V,[$I-$A,$I-$A]) | maplist([P,Q]>>(Q is P+$N),$L,$O) | maplist({Y}/[P]>>(P=Y),$L)
    | partition([P]>>(P<$I),$L,$O,$V) | foldl([P,Q,R,S]>>(S is R+P*Q),$L,$L,0,$V) | include(integer,$L,$O)
    | throw($T) | write($I-$A) | nl | print(- $I- -(a)*(b:-c))
    | format("$W~w$W$W~d$W$W",[$I,$I]) | format("$W~w$W$W~a$W$W",[$I,abc])
"""
CONSTRAINED = r"""
    $C | $C | $C | $V = $I | $V == $N | $V \== $N | integer($V) | var($V) | $V \= $N | ground([X,Y])
    | fd_size($V,_N), W = _N | lex_chain([[X,Y],[$N,$N]]) | label([$V]) | ($S $R $S) #<==> $V #= $I
"""
PEGS = r"""
    $V \= $N | $V == $N | $V @< $N | $E < $E | $E =:= $E | member($V,[1,2]) | succ($V,$N) | plus(X,Y,Z)
    | msort([X,Y,Z],[$N,_,_]) | maplist([P]>>(P =< $V),[X,Y]) | nth1($V,[X,Y,Z],$N) | max_member($N,[X,Y])
    | copy_term(X-_,$N-_) | clumped([X,Y,Z],[_,_]) | flatten([X,[Y]],[$N,$N]) | $V =.. [$N] | compare(<,$V,$V)
    | keysort([X-a,Y-b],[_-a|_]) | selectchk($N,[X,Y,Z],[$N,_]) | throw($V) | _ is 1 // ($V - 2) | $S $R $S
"""
CONTROL = ["$G"] * 9 + [
    "\\+ $G",
    "($G ; $G)",
    "($G -> $G ; $G)",
    "once($G)",
    "catch($G,error(B,_),(functor(B,K,_), W = K))",
    "catch(($G,$G),$T,true)",
    "forall($G,$G)",
]
THEMES = [
    ("", PLAIN),
    ("", PLAIN),
    ("X in $D, Y in $D, Z in $D, ", CONSTRAINED),
    ("consistent([X,Y,Z]), ", PEGS),
]


def _filled(template, rng, goals, depth=0):
    def fill(found):
        choices = goals if found[1] == "G" else KINDS[found[1]]
        return _filled(rng.choice(choices[:3] if depth > 3 else choices), rng, goals, depth + 1)

    return re.sub(r"\$([A-Z])", fill, template)


def query_and_rule(rng, name):
    """Half of the queries run their last goals through a rule of their own."""
    start, templates = rng.choice(THEMES)
    goals = [f"({goal.strip()})" for goal in re.split(r"\s\|\s", templates)]
    parts = [_filled(rng.choice(CONTROL), rng, goals) for _ in range(rng.randint(1, 3))]
    start = _filled(start, rng, goals)
    if rng.random() < 0.5:
        return start + ", ".join(parts), ""
    head = f"{name}(X,Y,Z,W)"
    body = parts.pop() + rng.choice(["", "", ", !"])
    rule = f"{head} :- {body}.\n" + rng.choice(["", f"{name}(1,_,_,_).\n"])
    return start + ", ".join([*parts, head]), rule
