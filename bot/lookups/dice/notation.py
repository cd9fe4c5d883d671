"""Reading what is typed into `/roll` and `/odds`: one or more expressions, then perhaps a comment."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from lark import Lark, ParseTree, Token, Tree, UnexpectedInput

from bot.engine.refusals import Illegal, Unreadable
from bot.engine.text import escape, fold, plain, quote
from bot.lookups.dice import pools
from bot.lookups.dice.terms import Number, Operation, Term, Wrapped, is_test

LONGEST_EXPRESSION = 200
DEEPEST_NESTING = 10
MOST_ROLLS = 20

EXAMPLES = (
    "Try `3d6`, `2d6+1`, `4d6kh3`, `6d6>=4`, `6 beams screen 1` or `bobbler`; `/help topic:dice` has more."
)

_PARSER = Lark(
    rf"""
    start: roll (_AND roll)*
    roll: TIMES? test
    ?test: sum | sum SIGN sum -> operation
    ?sum: product | sum PLUS product -> operation
    ?product: signed | product TIMES_SIGN signed -> operation
    ?signed: atom | PLUS signed -> signed
    ?atom: POOL | BEAMS | BOBBLES | NUMBER
        | "(" test ")" -> bracketed
        | "[" test "]" -> bracketed
        | atom NOTE -> noted

    _AND: /;|, (?=\d*d[\d%f])/i
    TIMES.4: /\d+ (?=\d+d[\d%f]|\()/i
    POOL.2: /{pools.POOL}/i
    BOBBLES.2: /{pools.BOBBLES}/i
    BEAMS.3: /{pools.BEAMS}/i
    NUMBER: /\d+(\.\d+)?|\.\d+/
    SIGN: /{pools.SIGN}/
    PLUS: /[-+]/
    TIMES_SIGN: /\/\/|[*x×·\/÷%]/i
    NOTE: /\[[^\[\]]*\]/
    %ignore " "
    """,
    parser="lalr",
    g_regex_flags=re.ASCII,
)
_SPELLINGS = dict.fromkeys("*xX·", "×") | {"÷": "/", "==": "="}
_COMMENT_MARK = re.compile(r"#| !(?= [^-+*/)<>=;]|[^\W\d])")  # Avrae's and Dice Maiden's
_WORD_ENDS = re.compile(r"(?<=\S)(?=[\s#]|[,:.?](?:\s|$)|$)")
# What is left over is no comment if it looks like more of the expression.
_UNFINISHED = re.compile(
    r"""[+×/÷%>=);]
    | \*(?!.*\w\*(?!\d))  # but not *emphasis*
    | <(?![@\#:a-z])  # but not a mention or an emoji
    | -(?!\ ?[^\W\d]{2})  # but not a dash before a word
    | \(?\d*d\d
    | (?:[\d.]+|x)(?:$|[ +*/-]+\d)
    | screens?\ ?-?\d""",
    re.VERBOSE,
)
_EDGE = re.compile(r"(?:(adv)|dis|disadv)(?:antage)?\b\s*", re.IGNORECASE)


@dataclass(frozen=True)
class Expression:
    rolls: tuple[Term, ...]
    comment: str


def read_expression(typed: str) -> Expression:
    """The longest run of words that is an expression. The rest is its comment, kept as it was typed."""
    typed = " ".join(typed.strip(" \ufeff\u200b").split())
    typed = typed[1:-1] if len(typed) > 2 and typed[0] == typed[-1] == "`" else typed
    body = _COMMENT_MARK.split(typed)[0].rstrip()
    for end in reversed([word.end() for word in _WORD_ENDS.finditer(body)]):
        if end <= LONGEST_EXPRESSION and _parsed(typed[:end]):
            # A bare number and a word, such as `3 dice`, is a mistake and not a roll.
            if not _UNFINISHED.match(fold(typed[end:])) and not (typed[:end].isdigit() and body[end:]):
                return _expression(typed[:end], re.sub(r"^[,:.?]? ?(?:[#!] ?)?", "", typed[end:]))
            break
    if len(body) > LONGEST_EXPRESSION:
        raise Illegal(f"That expression is too long: the limit is {LONGEST_EXPRESSION} characters.")
    raise Unreadable(f"I cannot read {quote(typed)} as dice. {EXAMPLES}")


def _parsed(text: str) -> ParseTree | None:
    # `plain` would turn `d6²` into `d62`.
    if any(unicodedata.category(letter) == "No" for letter in text):
        return None
    try:
        return _PARSER.parse(plain(text).replace("≥", ">=").replace("≤", "<="))
    except UnexpectedInput:
        return None


def _expression(text: str, comment: str) -> Expression:
    if edge := _EDGE.match(comment):
        keep = "2d20kh1" if edge[1] else "2d20kl1"
        text, replaced = re.subn(r"(?i)^1?d20\b", keep, text)
        comment = comment[edge.end() :] if replaced else comment
    if max(accumulate((sign in "([") - (sign in ")]") for sign in plain(text))) > DEEPEST_NESTING:
        raise Illegal(f"Those brackets are nested too deeply: the limit is {DEEPEST_NESTING} levels.")
    tree = _parsed(text)
    assert tree
    rolls: list[Term] = []
    for *times, term in (roll.children for roll in tree.find_data("roll")):
        count = int(str(times[0])) if times else 1
        if not 1 <= count <= MOST_ROLLS - len(rolls):
            raise Illegal(f"One command makes at least 1 roll, and the limit is {MOST_ROLLS}.")
        rolls += [_term(term)] * count
    return Expression(tuple(rolls), comment)


def _term(node: Tree[Token] | Token) -> Term:
    if isinstance(node, Token):
        readers = {"POOL": pools.read_pool, "BEAMS": pools.read_beams, "BOBBLES": pools.read_bobbles}
        if node.type in readers:
            return readers[node.type](node.lower())
        return Number(Fraction(node) if "." in node else int(node), str(node))
    first, last = node.children[0], node.children[-1]
    match node.data:
        case "bracketed":
            return Wrapped(_term(first), "(", ")")
        case "noted":
            return Wrapped(_term(first), "", f" {escape(str(last))}")
        case "signed":
            return _joined(Number(0, ""), "-", _term(last)) if first == "-" else _term(last)
    sign = str(node.children[1])
    return _joined(_term(first), _SPELLINGS.get(sign, sign), _term(last))


def _joined(left: Term, sign: str, right: Term) -> Term:
    """A comparison of totals takes in the whole sum, as in `d20+d4>=15`, though it was read with its dice."""
    if isinstance(right, Operation) and is_test(right):
        return Operation(Operation(left, sign, right.left), right.sign, right.right)
    if isinstance(left, Operation) and is_test(left):
        return Operation(left.left, left.sign, Operation(left.right, sign, right))
    return Operation(left, sign, right)
