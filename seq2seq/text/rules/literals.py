"""Things that are not words: addresses, code, placeholders and formulas. They arrive as typed."""

from collections.abc import Iterator

import regex

from seq2seq.text import english
from seq2seq.text.rules.draft import Claim

# Every repeat below is bounded or possessive, so that hostile text takes linear time.
_ALNUM = r"[\p{Latin}0-9_]"
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ"
_LOWERED = "₀-₉"
_FRACTION = "¼-¾⅐-⅞"
_CODE = regex.compile(r"(?<!`)(`{1,3}+)[^`]{1,500}+\1")
_URL_CHARACTER = r"[^\s<>\"“”\p{Han}，。；！？、（）【】\x01\x02]"
_ENCLOSED = regex.compile(
    rf"(?i:https?://|(?<![\w.])www\.){_URL_CHARACTER}*(?![.,;:!?)\]'’*]){_URL_CHARACTER}"
    r"|[$#%]?\{\{?[^{}\x01\x02]{0,80}+\}\}?"  # {name}, ${6*7}, {{ x }}
    r"|(?<!\d)\${1,2}(?=[\p{L}\\])(?:\p{L}|(?=[^$]{0,80}[\\^_=+])[^$\x01\x02]{1,200}+)\${1,2}(?!\d)"
    r"|%\(\w{1,40}+\)[sdf]|(?<![A-Za-z\d])%(?:\d\$)?[-\d.]{0,5}[sdfr@](?![A-Za-z])"
    r"|</?[A-Za-z_][\w-]{0,30}+>"  # <eos>; real tags are marks by now
    r"|\b[A-Z]:(?:\\[\w.-]{1,40}+(?: [\w().-]{1,40}+){0,2}(?=\\))++\\[\w.-]*\w"  # with spaces
    r"|#\p{Han}[\p{Han}\w]{0,20}+#|(?<!\w)[@#]\p{Han}\w{0,9}+(?=[\s，：]|$)"
    r"|\*{1,2}(?:kw)?args\b|(?<!\w)_{3,}+(?![A-Za-z])"
)
_COUNT = regex.compile(r"%.*[df]|\$?\{+ ?(?:n|num|number|count|total) ?\}+")
_NUMBER = r"[0-9]++(?:[.,][0-9]++)*+"
_OPERAND = (
    rf"\(*+-?(?:{_NUMBER}[a-z%]?|[A-Za-z]{{1,30}}+_[A-Za-z0-9_]{{1,40}}+|[a-z]{{2}}(?=[{_RAISED}^])"
    rf"|[A-Za-z\p{{Greek}}](?:\([a-z0-9]\))?)[{_RAISED}{_LOWERED}]*+(?!{_ALNUM}|['’]\w)\)*+"
)
_FORMULA = regex.compile(
    rf"(?<![\p{{Latin}}0-9_(.,'’]){_OPERAND}(?: ?(?:[-+*/×÷^−≤≥≠≈]|[<>=!]?=|[<>]) ?{_OPERAND})++"
)
_OPERATOR = regex.compile(r"[+*×÷^≤≥≠≈<>=]")  # a dash or a slash alone makes a range or a date
_UNSAFE_NUMBER = regex.compile(
    rf"(?<![\p{{Latin}}0-9.,])(?:(?:{_NUMBER} ?)?[{_FRACTION}]"
    rf"|{_NUMBER}(?:[{_RAISED}]++| ?[ckm]?m[²³]|e-?[0-9]++)"
    r"|(?<!/)(?:[0-9]{1,2} )?[0-9]{1,2}[/⁄][0-9]{1,2}(?!/|[.,][0-9]))"
    rf"(?!{_ALNUM})"
)
_TELEPHONE = regex.compile(
    r"(?<![\p{Latin}0-9.,/-])(?:\+[0-9]{1,3}[ -]?(?:\([0-9]{1,4}\) ?)?[0-9](?:[ -]?[0-9]){6,12}"
    r"|0[1-9](?: [0-9]{2}){4}|1[3-9][0-9](?: [0-9]{4}){2}"  # as France and China group them
    r"|(?:\([0-9]{3,4}\) ?|[0-9]{3,4}-)[0-9]{3,4}-[0-9]{4}|0[0-9]{2,3}-[0-9]{7,8}|[0-9]{11,}+)"
    rf"(?!{_ALNUM}|[.,-][0-9])"
)
# A run with no space in it, but for a call's arguments or an index.
_CHUNK = regex.compile(
    rf"(?:(?<={_ALNUM})(?:\([\w ,.=*'-]{{0,60}}+\)|\[[-\w ,:]{{1,30}}+\])"
    rf"|\?(?=\w{{1,40}}+=)|[\p{{Latin}}0-9_@#$%&+=/\\:.~^'{_RAISED}{_LOWERED}-])++"
)
_CORE = regex.compile(rf"[':]*+(?:\.{{2,}}+(?!/))?(.*[^.:'~{_RAISED}-][{_RAISED}]*)")
_NOT_A_WORD = regex.compile(
    r"[\p{L}\d]_++[\p{L}\d]|^_++[a-z]|\\|@\w|^#\w*\p{L}|^\$\p{L}|\w=\S|\w::\w|^--[a-z]|^-[a-z]{1,2}$"
    r"|^(?:~|\.{0,2})/\p{L}|^\.[a-z]{2}|^\d++\.\d++\.\d"
    r"|^[A-Za-z](?:\+\+|#)|[A-Z]&[A-Z]|^\p{L}++\+\w|^[A-Z]{2,}+-\d"
    r"|^\p{L}++\d|^[ie][A-Z][a-z]|^[a-z]{2,}+[A-Z][a-z]{2}"  # seq2seq, iPhone, maxLength
    r"|^[a-z][\w.]*+\((?!e?s\))(?![a-z ]{12})|\(\)|\w\[(?:0|[^\d\]])|^[a-z]\["
    rf"|[{_LOWERED}]|^(?![aI]\b)(?:\p{{L}}|[ckm]m)[{_RAISED}]"
)
_INITIALS = regex.compile(r"(?:\w++-)?(?:[\d:]*+\p{L}|Ph)(?:\.\p{L})++(?![\p{L}\d]).*")
_DOTTED = regex.compile(r"[\p{L}\d]\.\p{L}")
_TWO_CAPITALS = regex.compile(r"[A-Z][a-z]++[A-Z][A-Za-z]++")


def code(text: str) -> Iterator[Claim]:
    return (Claim(*found.span(), "name") for found in _CODE.finditer(text))


def enclosed(text: str) -> Iterator[Claim]:
    """What has a clear start and end of its own, such as a URL or a pair of braces."""
    for found in _ENCLOSED.finditer(text):
        yield Claim(*found.span(), "number" if _COUNT.fullmatch(found[0]) else "name")


def formulas(text: str) -> Iterator[Claim]:
    for found in _FORMULA.finditer(text):
        if _OPERATOR.search(formula := found[0]):
            # A bracket that the formula does not match belongs to the sentence.
            extra = formula.count("(") - formula.count(")")
            start = found.start() + min(max(extra, 0), len(formula) - len(formula.lstrip("(")))
            end = found.end() - min(max(-extra, 0), len(formula) - len(formula.rstrip(")")))
            yield Claim(start, end, "name" if regex.search(r"[\p{L}=<>]", formula) else "number")


def unsafe_numbers(text: str) -> Iterator[Claim]:
    """Normalising would make 106 of 10⁶, and 11⁄2 of 1½."""
    return (Claim(*found.span(), "number") for found in _UNSAFE_NUMBER.finditer(text))


def telephone_numbers(text: str) -> Iterator[Claim]:
    """A model loses its place in so many digits."""
    return (Claim(*found.span(), "number") for found in _TELEPHONE.finditer(text))


def identifiers(text: str) -> Iterator[Claim]:
    for chunk in _CHUNK.finditer(text):
        if core := _CORE.match(chunk[0]):
            word = core[1].removesuffix("'s")
            if _is_literal(word):
                start = chunk.start() + core.start(1)
                yield Claim(start, start + len(word), "name")


def _is_literal(word: str) -> bool:
    if word.isalpha() and (word.islower() or word.istitle()) and word.isascii():
        return False
    if _NOT_A_WORD.search(word):
        return True
    if _DOTTED.search(word):
        return not (_INITIALS.fullmatch(word) or _lacks_a_space(word))
    if word.count("/") > 1:  # not he/she/they, nor a date
        return not all(part.isdigit() or english.is_ordinary(part) for part in word.split("/"))
    return bool(_TWO_CAPITALS.fullmatch(word)) and english.usual_spelling(word) != word


def _lacks_a_space(word: str) -> bool:
    """`home.It` is the end of one sentence and the start of another."""
    before, _, after = word.partition(".")
    after = after.partition("'")[0]
    opens = after.lower() in english.OPENERS or (after.istitle() and english.usual_spelling(after))
    return bool(opens and (before.isdigit() or english.usual_spelling(before)))
