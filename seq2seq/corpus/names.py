"""What the name of a column says about it: `English`, `target_text`, `zh-CN`, `id`, `译文`."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

Role = Literal["source", "target", "aside", "text"]

# In order of precedence: `source_id` is an aside, and `source_text` a source.
_ROLES: dict[Role, str] = {
    "aside": """id idx index n no nr num number key guid uuid score weight count rank level date
        time tag tags note notes comment comments context category topic label split author speaker
        attribution license licence url audio lang language unnamed pinyin 序号 编号 备注 拼音""",
    "source": "source src input original front question prompt msgid 原文 源文 原句 源语言",
    "target": """target tgt trg output translation translated reference ref back answer definition
        meaning msgstr traduction 译文 翻译 释义 目标语言""",
    "text": """text sentence sentences sent phrase phrases word words term segment string column col
        field expression utterance 句子 单词 文本 例句""",
}
_ROLE_OF = {word: role for role, words in _ROLES.items() for word in words.split()}
_CHINESE_WORDS = "|".join(word for word in _ROLE_OF if not word.isascii())
_BOUNDARY = re.compile(rf"({_CHINESE_WORDS})|(?<=[a-z])(?=[A-Z][a-z]|ID\b)|[\W\d_]+")
_SENTENCE = re.compile(r".*[!?。！？，]|.*\w{3}\.$|.{41}")
# What people write that the standards lack.
_CUSTOMARY = {
    "cn": "zh",
    "chs": "zh",
    "cht": "zh",
    "汉语": "zh",
    "漢語": "zh",
    "nb": "no",
    "jp": "ja",
    "kr": "ko",
}


class Meaning(NamedTuple):
    role: Role | None = None
    language: str | None = None  # such as `en` or `zh-Hant`


@lru_cache(maxsize=4096)
def meaning_of(name: str) -> Meaning | None:
    """None if this is not what a column would be called."""
    if _SENTENCE.match(name):
        return None
    words = [word.lower() for word in _BOUNDARY.split(name) if word]
    roles = {_ROLE_OF.get(word) for word in words}
    role = next((role for role in _ROLES if role in roles), None)
    rest = [word for word in words if word not in _ROLE_OF]
    if role and all(len(word) == 1 and word.isascii() for word in rest):  # `text_a`
        return Meaning(role)
    language = _language(rest) if 0 < len(rest) <= 3 else None
    return Meaning(role, language) if language else None


def language_in(name: str) -> str | None:
    meaning = meaning_of(name)
    return meaning.language if meaning else None


@lru_cache
def base_language(language: str | None) -> str | None:
    """`zh` for `zh-Hant` and for `cmn`."""
    return language and (_language(language.split("-")) or language).partition("-")[0]


def script_of(language: str) -> str | None:
    """The ISO 15924 code of its usual script."""
    import langcodes

    return langcodes.get(language).maximize().script if langcodes.tag_is_valid(language) else None


def _language(words: list[str]) -> str | None:
    import langcodes

    tag = "-".join([_CUSTOMARY.get(words[0], words[0]), *words[1:]])
    try:
        found = (
            langcodes.get(tag) if langcodes.tag_is_valid(tag) else langcodes.find(" ".join(words))
        )
    except LookupError:
        return None
    standard = langcodes.standardize_tag(found, macro=True)
    # Thousands of short words, such as `tea` and `Even`, are also some small language's.
    code = standard.partition("-")[0]
    return standard if len(code) == 2 or langcodes.get(code).writing_population() > 10**6 else None
