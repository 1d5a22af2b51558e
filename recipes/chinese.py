"""The pairs of English and Chinese, and how much of each a mix holds."""

import re
from pathlib import Path

from recipes import pairs
from recipes.corpora import ensure
from seq2seq.corpus.pairs import Pair
from seq2seq.text.normalize import normalize, sentence_case

# Copies of each corpus in a mix. Everyday language counts most, and loose translations least.
_MORE = {
    "massive": 1, "xsid": 1, "xquad-questions": 2, "mgsm": 1, "pud": 3, "tico19": 1.5,
    "pydocs": 0.5,
}  # fmt: skip
_WIDE = {
    "dictionary-gpt4": 2, "ngsl-gpt": 2, "cet4-deepseek": 2, "hsk-sentences": 3,
    "dictionary-examples": 1.5, "dictionary-definitions": 0.5, "hanzigraph-common": 1.5,
    "hanzigraph-rare": 0.8, "gsm8k-zh": 1, "woz-human": 1, "cataclysm": 0.6, "wiktionary": 0.5,
    "d2l": 3, "hf-courses": 1, "tensorflow-docs": 0.7, "ai-engineering": 0.7, "xquad-passages": 3,
}  # fmt: skip
SENTENCES: dict[str, float] = {
    "tatoeba.en-zh.train.tsv.xz": 2.5,
    **{f"more.en-zh/{name}.tsv": copies for name, copies in _MORE.items()},
    **{f"wide.en-zh/{name}.tsv.xz": copies for name, copies in _WIDE.items()},
}
WORDS = ("more.en-zh/cedict.tsv", "more.en-zh/tufs.tsv")
CHARACTERS_PER_ENGLISH = 0.32

_QUESTION = re.compile(r"(what|who|where|when|why|how|which|is|are|do|does|did|can|could|will)\b")
_SWEARING = re.compile(
    r"(?i)fuck|shit|bitch|bastard|asshole|\b(?:ass|(?:god)?damn\w*|crap\w*|piss\w*|dick|cunt|hell)\b"
    r"|[他你]妈的?|妈的|操你|我操|卧槽|[傻牛]逼|狗屎|混蛋|婊子|该死|去死|狗娘"
)


def load(data: Path, name: str) -> list[Pair]:
    rows = pairs.read(ensure(data, name))
    if "cataclysm" in name:
        return [pair for pair in rows if not _SWEARING.search(" ".join(pair))]
    if name.startswith("more"):  # the others come normalised
        rows = [(re.sub(r" ([.,?!])(?= |$)", r"\1", en), normalize(zh, "zh")) for en, zh in rows]
        return rows if name in WORDS else list(map(_punctuate, rows))
    return rows


def conversation() -> list[Pair]:
    """Model-made pairs, on what people say every day."""
    files = sorted(Path(__file__).with_name("conversation").glob("*.tsv"))
    return [pair for path in files for pair in pairs.read(path)]


def _punctuate(pair: Pair) -> Pair:
    """The written form of a spoken request, which comes in lower case with no final mark."""
    english, chinese = pair
    if not (english.islower() and english[-1].isalnum()):
        return pair
    marks = "?？" if _QUESTION.match(english) else ".。"
    return sentence_case(english) + marks[0], chinese.rstrip("。？") + marks[1]
