"""Whether a Chinese translation has kept the "not" of an English statement.

The other directions are not checked, since their words for "not" have too many other uses.
"""

import re

_IN_ENGLISH = re.compile(
    r"(?i)\b(?:not|never|cannot|nobody|nothing|\w+n't)\b(?! (?:only|wait|help)\b)"
)
_IN_CHINESE = re.compile("[不没无别未非勿否莫禁]")
# Chinese rightly says these without one: "Won't you sit down?", "not until noon".
_SAID_OTHERWISE = re.compile(r"(?i)\?|\b(?:until|till)\b")


def lost_negations(
    text: str, translation: str, source: str | None, target: str | None
) -> list[str]:
    if (source, target) != ("en", "zh") or _SAID_OTHERWISE.search(text):
        return []
    return [] if _IN_CHINESE.search(translation) else _IN_ENGLISH.findall(text)[:1]
