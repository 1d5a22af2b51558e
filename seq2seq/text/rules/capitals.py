"""English words in capitals shatter into rare tokens, so they are read in their usual spelling."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby

from seq2seq.text import english
from seq2seq.text.editing import Edit
from seq2seq.text.rules.draft import Claim
from seq2seq.text.source import Source

_MAY_BE_STRESSED = re.compile(r"[A-Z]['’]?[A-Z]| A [a-z]")
_WORD = re.compile(r"((?:O['’])?[A-Za-zÀ-ÖØ-öø-ÿŒœ]+)((?:['’][A-Za-z]{1,2}\b)?)")
_LONE_WORD = re.compile(r"\s*([A-Z][a-z]+)\s*(?::|$)")
_ALSO_NAMES = re.compile(
    "Bill|Bob|Dawn|Frank|Grace|Hope|Jack|Joy|Lily|Mark|Max|May|Nick|Pat|Ray|Rob|Rose|Sue|Will"
)
_NEXT_WORD = re.compile(r" ([A-Za-z]+)")
# Any other two capitals are likelier an acronym or a unit: AD, LA, MB.
_TWO_LETTER_WORDS = re.compile("A[NST]|B[EY]|[DGNST]O|H[EI]|I[FNS]|M[EY]|O[FHNR]|UP|WE")
_LONGEST_ACRONYM = 6
_SHORTEST_AMONG_CHINESE = 4

_DETERMINER = re.compile("the|an?|my|your|his|its|our|their")
_IT_WORK = re.compile(
    "compan|department|support|team|industr|job|sector|staff|manage|system|service|engineer"
    "|guy|people|skill|secur|infra|profession|work(?:er)?s$|class|course|project"
)
_ALSO_ACRONYMS = ("US", "IT", "WHO", "AM", "LED", "SAT", "AIDS", "VAT", "RAM", "SAP")
_BEFORE_A_LETTER = re.compile(
    "an?|the|plan|vitamin|type|grade|class|group|point|option|letter|section|part|matrix|set|team"
    "|hepatitis|from|let|if|and|or"
)


def capitals(text: str, language: str | None) -> Iterator[Claim]:
    if language not in ("en", "zh") or not _MAY_BE_STRESSED.search(text):
        return
    words = list(_WORD.finditer(text))
    if language == "zh":
        stressed = (word for word in words if word[0].isupper() and english.is_ordinary(word[0]))
        for word in (word for word in stressed if len(word[0]) >= _SHORTEST_AMONG_CHINESE):
            yield Claim(*word.span(), "respelling", word[0].lower())
        return
    for in_capitals, group in groupby(enumerate(words), lambda item: item[1][1].isupper()):
        run = list(group) if in_capitals else []
        shouted = len(run) > 1 and any(_is_plain(word[1]) for _, word in run)
        for index, word in run:
            before = words[index - 1][0] if index else ""
            calm = _calm(word, before, shouted, is_last=index == run[-1][0]) + word[2].lower()
            if index == 0 and not any(map(str.isalnum, text[: word.start()])):
                calm = calm[0].upper() + calm[1:]
            if calm != word[0]:
                yield Claim(*word.span(), "respelling", calm)


def lone_word(
    text: str, language: str | None, encode: Callable[[str], list[int]]
) -> Iterator[Claim]:
    """`Guitar` as a heading or a label. There only a whole token tells it from a name."""
    if language == "en" and (found := _LONE_WORD.match(text)):
        word = found[1]
        if english.is_ordinary(word) and not _ALSO_NAMES.fullmatch(word) and len(encode(word)) > 1:
            yield Claim(*found.span(1), "respelling", word.lower())


def first_capital(source: Source, text: str) -> list[Edit]:
    """The translation gets back the capital that `lone_word` took."""
    was_lowered = source.typed[:1].isupper() and source.text[:1].islower()
    is_due = was_lowered and text[:1].islower() and not source.marks_are_placed
    return [Edit(0, 1, text[0].upper())] if is_due else []


def _calm(found: re.Match[str], before: str, shouted: bool, is_last: bool) -> str:
    """`shouted` says that its neighbours are plain words in capitals too."""
    word, ending = found.groups()
    usual = english.usual_spelling(word)
    following = _NEXT_WORD.match(found.string, found.end())
    after = following[1] if following else ""
    if word in _ALSO_ACRONYMS:
        is_word = ending.isupper() or _is_meant_as_a_word(found, before.lower(), after, shouted)
        return word.lower() if is_word else word
    if len(word) == 1:
        is_article = (shouted and not is_last) or _is_an_article(before, after)
        return "a" if word == "A" and is_article else word
    if _is_plain(word) or (shouted and len(word) > 4 and not usual) or ending == "'T":
        return usual if usual and not usual.isupper() else word.lower()
    return word


def _is_meant_as_a_word(found: re.Match[str], before: str, after: str, shouted: bool) -> bool:
    """`Tell US why` and `WHO said so?`, but not `the US`, `US troops` or `I work in IT`."""
    word, text, start = found[1], found.string, found.start()
    if _DETERMINER.fullmatch(before) or text[max(start - 2, 0) : start].strip().isdigit():
        return False
    if shouted:
        return True
    match word:
        case "IT":
            return not (before in ("in", "study", "studies", "studied") or _IT_WORK.match(after))
        case "WHO":
            return before not in ("", "by", "to", "at") or "?" in text[start : start + 500]
        case "AM":
            return "i" in (before, after.lower())
        case "US":
            names_a_thing = after not in ("", "go", "know", "all") and after not in english.OPENERS
            return before not in ("", "in") and not names_a_thing
        case "SAT" | "LED":
            return after in english.OPENERS or after in ("down", "on", "up", "me", "us", "him")
    return False


def _is_an_article(before: str, after: str) -> bool:
    """`She has A dog`, but not `vitamin A helps` or `so A is larger`."""
    is_a_label = not before.islower() or _BEFORE_A_LETTER.fullmatch(before)
    may_be_a_verb = after in english.OPENERS or after.endswith("s")
    return bool(after.islower() and not is_a_label and not may_be_a_verb)


def _is_plain(word: str) -> bool:
    """Whether the word is surely no acronym."""
    usual = english.usual_spelling(word)
    if not usual:
        return len(word) > _LONGEST_ACRONYM or bool(re.fullmatch(r"\w{3,}(?:ED|ING|LY)", word))
    if len(word) == 2:
        return bool(_TWO_LETTER_WORDS.match(word))
    return word not in _ALSO_ACRONYMS and not usual.isupper()
