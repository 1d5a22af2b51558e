"""The training mixes of the Chinese models."""

import random
import re
from collections import Counter, defaultdict
from pathlib import Path

from recipes import pairs
from recipes.corpora import ensure
from recipes.lexicon import substitute
from recipes.variety import Variety
from seq2seq.corpus.pairs import Pair
from seq2seq.text.normalize import normalize, sentence_case
from seq2seq.translator import Translator

EVERYDAY = Path(__file__).with_name("everyday.en-zh.tsv")
# Copies of each corpus in one round of the mix: everyday language counts most.
_COPIES = {
    "jec": 2, "storybooks": 2, "xsid": 1, "massive": 1, "xquad-questions": 1, "mgsm": 1, "pud": 1,
    "tico19": 1, "pydocs": 1,
}  # fmt: skip
_TATOEBA_COPIES = 3
_EVERYDAY_COPIES = 12
_QUESTION = re.compile(r"(what|who|where|when|why|how|which|is|are|do|does|did|can|could|will)\b")
_SHORT_SENTENCE = re.compile(r"[A-Z][A-Za-z\d ,'-]{8,70}[.?!]")
_WORD = re.compile(r"[a-z]+")
_TAUGHT_TIMES = 3
_CHINESE_PER_ENGLISH_CHARACTER = 0.32


def tatoeba(data: Path) -> list[Pair]:
    return _load(ensure(data, "tatoeba.en-zh.train.tsv.xz"))


def real_mix(data: Path, names: list[str], seed: int) -> tuple[list[Pair], list[Pair]]:
    """One round of the public pairs: English to Chinese, and Chinese to English."""
    core, everyday = tatoeba(data), _load(EVERYDAY)
    others = {name: _load(ensure(data, f"more.en-zh/{name}.tsv")) for name in _COPIES}
    more = [_punctuate(pair) for name, rows in others.items() for pair in rows * _COPIES[name]]
    variety = Variety(names, "zh", seed)
    sentences = core * _TATOEBA_COPIES + more + everyday * _EVERYDAY_COPIES
    sentences += variety.vary(core * 3, pronoun_share=0.15)
    sentences += variety.vary(others["jec"] + others["xsid"] + everyday * 80)

    support = _support(_words(data), core + more)
    support |= {pair: len(sentences) for pair in everyday if pair[0][-1].isalpha()}
    to_chinese = _best_senses(support)
    to_chinese += [(word.capitalize(), sense) for word, sense in to_chinese[::3]]
    to_english = _best_senses({(zh, en): count for (en, zh), count in support.items()})
    typed_in_haste = [(pair[0], _punctuate(pair)[1]) for pair in others["massive"][seed % 2 :: 2]]
    return sentences + typed_in_haste + to_chinese, pairs.flip(sentences) + to_english


def words_in_context(data: Path, english: list[str], count: int) -> list[Pair]:
    core, words = tatoeba(data), _words(data)
    support = _support(words, core)
    attested = {word for (word, _), times in support.items() if times}
    likely = [pair for pair in words if support[pair] or pair[0] not in attested]
    return substitute(core, likely, english, count)


def familiar_english(english: list[str], real: list[Pair], count: int) -> list[str]:
    """Short sentences all of whose words the real pairs have taught, in a fixed random order."""
    taught = Counter(
        word for text in {pair[0] for pair in real} for word in _WORD.findall(text.lower())
    )
    familiar = {
        text
        for text in english
        if _SHORT_SENTENCE.fullmatch(text)
        and all(taught[word] >= _TAUGHT_TIMES for word in _WORD.findall(text.lower()))
    }
    fresh = sorted(familiar - {text for text, _ in real})
    return random.Random(0).sample(fresh, min(count, len(fresh)))


def back_translate(teacher: Translator, english: list[str]) -> list[Pair]:
    """Each sentence with the teacher's Chinese, the surest first, less the plainly wrong."""
    rows = [teacher.codec.read(text)[1] for text in english]
    found = teacher.search(rows, beam_size=1, scored=True)
    ranked = sorted(zip(english, found, strict=True), key=lambda item: -item[1].score)
    made = ((text, teacher.codec.write(best.ids())) for text, best in ranked)
    return [pair for pair in made if pairs.is_sound(pair, _CHINESE_PER_ENGLISH_CHARACTER)]


def reword_english(teacher: Translator, data: Path) -> list[Pair]:
    """Tatoeba's Chinese with the teacher's English, where that is a new way to say it."""
    real = tatoeba(data)
    chinese = sorted({text for _, text in real})
    made = set(zip(teacher.translate(chinese, beam_size=2), chinese, strict=True)) - set(real)
    sound = (pair for pair in sorted(made) if pairs.is_sound(pair, _CHINESE_PER_ENGLISH_CHARACTER))
    return pairs.trainable(sound)


def _words(data: Path) -> list[Pair]:
    return [p for name in ("cedict", "tufs") for p in _load(ensure(data, f"more.en-zh/{name}.tsv"))]


def _load(path: Path) -> list[Pair]:
    rows = [
        (re.sub(r" ([.,?!])(?= |$)", r"\1", english), normalize(chinese, "zh"))
        for english, chinese in pairs.trainable(pairs.read(path))
    ]
    # A pair that spells a number out on one side would teach the model not to copy digits.
    return [pair for pair in rows if pairs.same_digits(pair)]


def _punctuate(pair: Pair) -> Pair:
    """The written form of a spoken request, which comes in lower case with no final mark."""
    english, chinese = pair
    if not (english.islower() and english[-1].isalnum()):
        return pair
    marks = "?？" if _QUESTION.match(english) else ".。"
    return sentence_case(english) + marks[0], chinese.rstrip("。？") + marks[1]


def _support(words: list[Pair], sentences: list[Pair]) -> dict[Pair, int]:
    """For each dictionary entry, how many sentence pairs bear it out."""
    chinese_by_word = defaultdict(list)
    for english, chinese in sentences:
        for word in set(_WORD.findall(english.lower())):
            chinese_by_word[word].append(chinese)
    return {
        (word, sense): sum(sense in chinese for chinese in chinese_by_word.get(word.lower(), ()))
        for word, sense in words
    }


def _best_senses(support: dict[Pair, int]) -> list[Pair]:
    """One sense a word, the best attested; a common word comes three times."""
    best = {word: (word, sense) for word, sense in sorted(support, key=support.__getitem__)}
    return [pair for pair in best.values() for _ in range(3 if support[pair] >= 3 else 1)]
