"""A bundled model's card: what was measured, around the text in this folder."""

from dataclasses import dataclass
from pathlib import Path

import yaml

from recipes.checks.first_sentences import Verdicts
from seq2seq.checkpoint import card
from seq2seq.checkpoint.config import Metrics, Record, Score
from seq2seq.corpus.pairs import Pair
from seq2seq.translator import Translator

PEER_BEAM = 4
_CURVE_ROWS = 8
_FOLDER = Path(__file__).parent


class CardText(Record):
    """What a card says beyond what is measured."""

    title: str
    beam_size: int
    examples: list[Pair]
    history: str
    data: list[str]  # names of Markdown files in this folder
    weaknesses: str
    failures: list[str]  # sources; the card shows what the model makes of them


@dataclass(frozen=True)
class Findings:
    metrics: Metrics
    peer: dict[str, Score]
    kinds: dict[str, float]  # the share of each kind's cases that came out right
    cases: int
    first_sentences: Verdicts | None


def read_card_text(model: str) -> CardText:
    return CardText.model_validate(yaml.safe_load((_FOLDER / f"{model}.yaml").read_bytes()))


def write_card(text: CardText, translator: Translator, found: Findings) -> str:
    outputs = [result.text for result in translator.translate_in_detail(text.failures)]
    points = [point for point in found.metrics.curve if point.valid_bleu is not None]
    curve = [
        (f"{p.step:,}", f"{p.train_loss:.2f}", f"{p.valid_loss:.2f}", f"{p.valid_bleu:.1f}")
        for p in points[:: -1 - len(points) // _CURVE_ROWS][::-1]
    ]
    sections = [
        f"# {text.title}",
        f"{card.describe(translator.config.architecture)} Made for Seq2Seq Lens, to show how such "
        "a model works. Do not rely on its translations.",
        *_scores(text, found),
        *_meaning(found),
        "## Where it fails",
        text.weaknesses.strip(),
        card.table(("Source", "Its translation"), zip(text.failures, outputs, strict=True)),
        "## How it was made",
        text.history.strip(),
        "These are points of its learning curve, with greedy search. `metrics.json` has them all.",
        card.table(("Step", "Training loss", "Validation loss", "Validation BLEU"), curve),
        "## Data",
        *((_FOLDER / name).read_text("utf-8").strip() for name in text.data),
    ]
    fields = card.card_fields(translator.config) | {"license": "cc-by-sa-4.0"}
    return card.front_matter(fields) + "\n\n".join(sections) + "\n"


def _scores(text: CardText, found: Findings) -> list[str]:
    peer = f" The peer is t5-small in int8, with a beam of {PEER_BEAM}, on the same pairs."
    return [
        "## Scores",
        f"These are with a beam of {text.beam_size}, the default, and both sides are compared "
        "after NFKC and straight quotes. A pair is left out of a set if either of its sides, "
        "without case, spaces or marks, is in a training corpus or in the phrasebook. Tatoeba's "
        "sentences still resemble each other, so its scores flatter any model trained on it."
        + peer
        * bool(found.peer),
        card.score_table(found.metrics.scores, found.peer),
    ]


def _meaning(found: Findings) -> list[str]:
    sections = [
        "## Does the meaning arrive?",
        f"A script makes {found.cases} inputs of each kind, and checks that the troublesome part "
        "arrives, by the model or by the package's text rules. It does not judge the rest of the "
        "sentence. The sentences that it fills in are in no mix, and numbers of three digits or "
        "more are ones that the rows made by script leave out. The set phrases are the "
        "phrasebook's own, so that row measures only what a model has memorised. Marks go around "
        "a noun that the model translates when it has none. The text rules were written with the "
        "script's failures in view, so other sentences may do worse.",
        card.table(("Kind of input", "Right"), [(k, f"{v:.1%}") for k, v in found.kinds.items()]),
    ]
    if first := found.first_sentences:
        sections.append(
            f"Of {first.total} model-made sentences such as a visitor types first, none of them in "
            f"its training data, {first.acceptable} have an acceptable translation. The verdicts "
            "are model-labelled, and are in `recipes/checks/first_sentences/`."
            + f" Another {first.unjudged} translations have no verdict."
            * bool(first.unjudged)
        )
    return sections
