"""Model-made sentences such as a visitor types first, with model-labelled verdicts.

A row of `<model>.tsv` is a source, the translation that was judged, and `yes` or `no`.
A translation is acceptable if it keeps the meaning and is at most a little awkward.
"""

from dataclasses import dataclass
from pathlib import Path

from seq2seq.corpus.lines import read_lines
from seq2seq.translator import Translator


@dataclass(frozen=True)
class Verdicts:
    total: int
    acceptable: int
    unjudged: int  # the model now says something other than what was judged


def sources() -> list[str]:
    """Of every model. No mix may hold them."""
    files = Path(__file__).parent.glob("*.tsv")
    return [line.split("\t")[0] for path in files for line in read_lines(path)]


def judged(translator: Translator, model: str) -> Verdicts | None:
    path = Path(__file__).with_name(f"{model}.tsv")
    if not path.exists():
        return None
    rows = [line.split("\t") for line in read_lines(path)]
    results = translator.translate_in_detail([row[0] for row in rows])
    verdicts = [row[2] for row, now in zip(rows, results, strict=True) if row[1] == now.text]
    return Verdicts(len(rows), verdicts.count("yes"), len(rows) - len(verdicts))
