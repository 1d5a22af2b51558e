"""The book's BLEU for one sentence, with its working."""

import math
import re
from collections import Counter
from dataclasses import dataclass

from seq2seq import limits
from seq2seq.views.notebook import Drawn

LONGEST_NGRAM = 100  # past this, an exponent of 1 / 2**n is too small to matter

_HAN = "\u3400-\u9fff"
_WORDS = re.compile(rf"<unk>|[{_HAN}]|(?:(?![{_HAN}])\w|(?<=\w)['-](?=\w))+|\S")


@dataclass(frozen=True)
class Precision:
    """How many of the prediction's n-grams the label has too."""

    n: int
    matched: list[bool]  # for the n-gram that starts at each token
    value: float
    factor: float  # value ** (1 / 2**n)


@dataclass(frozen=True)
class WorkedBleu(Drawn):
    prediction: list[str]
    label: list[str]
    brevity_penalty: float
    precisions: list[Precision]
    score: float  # the penalty times every factor


def bleu(pred_seq: str, label_seq: str, k: int) -> float:
    """BLEU from 0 to 1, on n-grams of up to `k` tokens. Tokens have a space between them."""
    return work_bleu(pred_seq, label_seq, k).score


def work_bleu(pred_seq: str, label_seq: str, k: int) -> WorkedBleu:
    """A prediction shorter than `k` is scored on the n-grams that it has."""
    prediction, label = (limits.check_text(text).split(" ") for text in (pred_seq, label_seq))
    limits.check_range("k", k, 1, LONGEST_NGRAM)
    penalty = math.exp(min(0, 1 - len(label) / len(prediction)))
    precisions = [_precision(prediction, label, n) for n in range(1, min(k, len(prediction)) + 1)]
    score = math.prod((precision.factor for precision in precisions), start=penalty)
    return WorkedBleu(prediction, label, penalty, precisions, score)


def spaced(text: str) -> str:
    """Text as `bleu` takes it: lower case, with each word, mark and Chinese character apart."""
    return " ".join(_WORDS.findall(text.lower().replace("’", "'")))


def _precision(prediction: list[str], label: list[str], n: int) -> Precision:
    unused = Counter(_ngrams(label, n))  # an n-gram of the label can be matched only once
    matched = []
    for ngram in _ngrams(prediction, n):
        matched.append(unused[ngram] > 0)
        unused[ngram] -= 1
    value = sum(matched) / len(matched)
    return Precision(n, matched, value, value ** (0.5**n))


def _ngrams(tokens: list[str], n: int) -> list[tuple[str, ...]]:
    return [tuple(tokens[start : start + n]) for start in range(len(tokens) - n + 1)]
