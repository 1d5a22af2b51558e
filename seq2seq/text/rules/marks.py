"""Markup and symbols, which are taken off before the model reads and then put back."""

from collections.abc import Iterator

import regex

from seq2seq.text import english
from seq2seq.text.rules.draft import TAKEN_OFF, Claim

_PICTURE = r"(?:[\p{Extended_Pictographic}--[©®™‼⁉↔-↪]]|\p{Regional_Indicator}|[#*\d]\uFE0F?\u20E3)"
_JOINER = r"[\u200D\uFE0F\p{Emoji_Modifier}\U000E0020-\U000E007F]"
EMOJI = regex.compile(rf"{_PICTURE}(?: ?{_PICTURE}|{_JOINER})*+", regex.V1)
TAG = regex.compile(
    r"<(?P<closes>/?)(?P<name>[A-Za-z][\w:-]{0,30}+)(?P<more>(?:\s[^<>]{0,500}+|/)?)>"
)
_HTML = regex.compile(r"(?i)[abipsu]|br|hr|em|strong|span|div|li|[ou]l|h[1-6]|t[dhr]|su[bp]|mark")
_LINK_END = regex.compile(r"\]\([^\s()\x01\x02]{1,500}+\)")
_UNDERSCORED = regex.compile(
    r"(?<![A-Za-z\d_])"
    r"(?!__(?:init|main|name|call|len|str|repr|dict|file|all|[a-z]{3}(?:item|attr))__)"
    r"(_{1,2}+)[^\s_][^_]{0,300}+(?<!\s)(\1)(?![A-Za-z\d_])"
)
_SYMBOL = regex.compile(
    rf"{EMOJI.pattern}|&(?:[a-z]{{2,6}}|#\d+);"
    rf"|\[\^?(?:\d{{1,3}}(?:[,–-] ?\d{{1,3}}){{0,9}}|[a-z ])\]"
    r"|(?<!\S)[:;]-?[()DP](?![\w(])|<3(?!\d)|[-=]{1,2}>|<-|\*++|_++|~~|~++(?!\s?\d)|[\[\]【】〖〗|｜`]"
    r"|(?<=[!?！？])(?<![!?！？]{2})[!?！？]{2,}+"  # all but the first of !!!!
    r"|[⁰¹²³⁴-⁹①-⓿†‡•※\p{Block=Arrows}[\p{So}--[°℃℉№㎀-㏿]]]++\uFE0F?",
    regex.V1,
)
_LAST_WORD = regex.compile(r"\b([A-Za-z]++) $")
_FOLLOWS_A_NOUN = regex.compile(
    r" (?:and|or|but|is|are|was|were|has|in|on|at|for|with|to)\b|[,.!?]"
)
_WANTS_A_NOUN = regex.compile(r"(?:love|like|want|need|eat|drink|buy|hate)s?$|some$")
CLOSER_OF = dict(zip("(（“«「『‘\"'[【〖", ")）”»」』’\"']】〗", strict=True))
_QUOTE_OR_BRACKET = regex.compile(
    r"[()（）“”«»「」『』\"]|(?<![\p{Latin}\d])['‘’]|['’](?!\p{Latin})"
)
_FILLER = f" \t{TAKEN_OFF}()（）“”«»「」『』\"'‘’"


def tags(text: str) -> Iterator[Claim]:
    """HTML, and the address of a Markdown link. A tag that is talked about is left for a name."""
    found = list(TAG.finditer(text))
    closed = {tag["name"] for tag in found if tag["closes"]}
    for tag in found:
        apart = text[tag.start() - 1 : tag.start()] == text[tag.end() : tag.end() + 1] == " "
        if tag["more"] or tag["name"] in closed or (_HTML.fullmatch(tag["name"]) and not apart):
            yield Claim(*tag.span(), "mark")
    yield from (Claim(*link.span(), "mark") for link in _LINK_END.finditer(text))


def underscores(text: str) -> Iterator[Claim]:
    """Those of `_emphasis_`, which would else be taken for part of an identifier."""
    for found in _UNDERSCORED.finditer(text):
        yield from (Claim(*found.span(side), "mark") for side in (1, 2))


def pictured_nouns(text: str) -> Iterator[Claim]:
    """An emoji that the sentence cannot do without, as in `the 🐶 is hungry`."""
    for found in EMOJI.finditer(text):
        start, end = found.span()
        before = _LAST_WORD.search(text, max(start - 12, 0), start)
        word = before[1].lower() if before else ""
        is_awaited = word in english.UNFINISHED or _WANTS_A_NOUN.match(word)
        if is_awaited and _FOLLOWS_A_NOUN.match(text, end):
            yield Claim(start, end, "name")


def symbols(text: str) -> Iterator[Claim]:
    return (Claim(*found.span(), "mark") for found in _SYMBOL.finditer(text))


def outer_quotes(text: str) -> Iterator[Claim]:
    """Quotes and brackets around the whole sentence, or whose partner is in another sentence."""
    if not _QUOTE_OR_BRACKET.search(text):
        return
    first = len(text) - len(text.lstrip(_FILLER))
    last = len(text.rstrip(_FILLER + ".!?。！？"))
    for opener, closer in quotations(text):
        if opener is None or closer is None or (opener < first and closer >= last):
            places = (place for place in (opener, closer) if place is not None)
            yield from (Claim(place, place + 1, "mark") for place in places)


def quotations(text: str) -> Iterator[tuple[int | None, int | None]]:
    """Where each quotation or bracket opens and closes; None if that is not in this text."""
    opened: list[int] = []
    for found in _QUOTE_OR_BRACKET.finditer(text):
        mark, place = found[0], found.start()
        before, after = text[place - 1 : place], text[place + 1 : place + 2]
        if opened and _same(CLOSER_OF[text[opened[-1]]], mark):
            yield opened.pop(), place
        elif mark in "'’":  # mostly an apostrophe
            if before and before in ".,!?。！？":
                yield None, place
            elif mark == "'" and after.isalpha():
                opened.append(place)
        elif mark in CLOSER_OF and (mark != '"' or after.strip(" .,!?。，！？" + TAKEN_OFF)):
            opened.append(place)
        else:
            yield None, place
    yield from ((place, None) for place in opened if text[place] != "'" or place == 0)


def is_quote(letter: str) -> bool:
    """Whether it opens a quotation."""
    return letter in CLOSER_OF and letter not in "(（[【〖"


def _same(closer: str, mark: str) -> bool:
    return closer == mark or {closer, mark} in ({")", "）"}, {'"', "”"}, {"'", "’"})
