"""English words in capitals shatter into rare tokens, so they are read in their usual spelling."""

import re
from collections.abc import Iterator
from itertools import groupby

from seq2seq.text import english
from seq2seq.text.rules.draft import Claim

_TWO_CAPITALS = re.compile(r"[A-Z]['’]?[A-Z]")
_WORD = re.compile(r"([^\W\d_]+)((?:['’][A-Za-z]{1,2}\b)?)")
_ALSO_ACRONYMS = ("US", "IT", "WHO", "AM", "LED", "SAT", "AIDS")
# Any other two capitals are likelier an acronym or a unit: AD, LA, MB.
_TWO_LETTER_WORDS = re.compile("A[NST]|B[EY]|[DGNST]O|H[EI]|I[FNS]|M[EY]|O[FHNR]|UP|WE")
_LONGEST_ACRONYM = 6


def capitals(text: str) -> Iterator[Claim]:
    if not _TWO_CAPITALS.search(text):
        return
    words = list(_WORD.finditer(text))
    for in_capitals, group in groupby(enumerate(words), lambda item: item[1][1].isupper()):
        run = list(group) if in_capitals else []
        shouted = len(run) > 1 and any(_is_plain(word[1]) for _, word in run)
        for index, word in run:
            before = words[index - 1][0].lower() if index else ""
            calm = _calm(word, before, shouted, is_last=index == run[-1][0]) + word[2].lower()
            if index == 0 and not any(map(str.isalnum, text[: word.start()])):
                calm = calm[0].upper() + calm[1:]
            if calm != word[0]:
                yield Claim(*word.span(), "respelling", calm)


def _calm(found: re.Match[str], before: str, shouted: bool, is_last: bool) -> str:
    """`shouted` says that its neighbours are plain words in capitals too."""
    word, ending = found.groups()
    usual = english.usual_spelling(word)
    if word == "AM" and found.string[max(found.start() - 2, 0) : found.start()].strip().isdigit():
        return word
    if word in _ALSO_ACRONYMS:
        is_word = shouted or ending.isupper() or (word, before) == ("AM", "i")
        return word.lower() if is_word and before != "the" else word
    if len(word) == 1:
        return "a" if word == "A" and shouted and not is_last else word
    if _is_plain(word) or (shouted and len(word) > 4 and not usual) or ending == "'T":
        return usual if usual and not usual.isupper() else word.lower()
    return word


def _is_plain(word: str) -> bool:
    """Whether the word is surely no acronym."""
    usual = english.usual_spelling(word)
    if not usual:
        return len(word) > _LONGEST_ACRONYM
    if len(word) == 2:
        return bool(_TWO_LETTER_WORDS.match(word))
    return word not in _ALSO_ACRONYMS and not usual.isupper()
