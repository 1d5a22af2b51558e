"""From a trained model to one that can be bundled: its examples, scores and model card."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import chain
from pathlib import Path

import yaml

from recipes import pairs, robustness
from recipes.stages import Workshop
from seq2seq.checkpoint import card
from seq2seq.checkpoint.config import Config, CurvePoint, Metrics, Record, Score
from seq2seq.corpus.pairs import Pair
from seq2seq.training.evaluation import corpus_score, evaluate
from seq2seq.translator import Translator

CARDS = Path(__file__).with_name("cards")
_VALID = {"Tatoeba validation": "tatoeba.{}.valid.tsv"}
_TESTS = {"Tatoeba test": "tatoeba.{}.test.tsv", "NTREX (news)": "ntrex.{}.tsv"}
_FRENCH_TESTS = {"CoCoA-MT (chat)": "cocoa.{}.tsv"}
_PEER_BEAM = 4

Curve = tuple[CurvePoint, ...]


class CardText(Record):
    """A file in cards/: what a card says beyond what is measured."""

    title: str
    beam_size: int
    examples: list[Pair]
    history: str
    data: str  # the name of a Markdown file in cards/
    weaknesses: str
    failures: list[str]  # sources; the card shows what the model makes of them


def release(workshop: Workshop, name: str, stages: Sequence[Path]) -> Path:
    """`stages` are the checkpoints on the way; the last is the model."""
    text = CardText.model_validate(yaml.safe_load((CARDS / f"{name}.yaml").read_bytes()))
    saved = Translator.from_pretrained(stages[-1]).checkpoint
    examples = [{"source": source, "target": target} for source, target in text.examples]
    chosen = {"beam_size": text.beam_size, "examples": examples}
    saved = replace(saved, config=Config.model_validate(saved.config.model_dump() | chosen))
    translator = Translator(saved)

    files = _VALID | _TESTS | (_FRENCH_TESTS if "fr" in name else {})
    sets = {title: workshop.held_out(name, file) for title, file in files.items()}
    scores = {title: evaluate(translator, rows).score for title, rows in sets.items()}
    peer = _peer_scores(workshop, sets) if "fr" in name else {}
    french = workshop.french
    mixes = (pairs.read(workshop.work / f"{stage.name}.tsv") for stage in stages[1:])
    corpora = chain(french.tatoeba, french.talk, french.prose, *mixes)
    seen = (side for pair in corpora for side in pair)
    found = robustness.measure(translator, seen, sets["Tatoeba validation"])

    curves = (Translator.from_pretrained(stage).checkpoint.metrics.curve for stage in stages)
    metrics = Metrics(scores=scores, curve=reduce(_joined, curves))
    written = _write_card(text, translator, metrics, peer, found)
    folder = workshop.work / "release" / name
    replace(saved, metrics=metrics, card=written).save(folder)
    return folder


def _joined(first: Curve, second: Curve) -> Curve:
    """Both stages, with the second's steps counted on from the first's."""
    steps, sentences = (first[-1].step, first[-1].sentences) if first else (0, 0)
    return first + tuple(
        p.model_copy(update={"step": steps + p.step, "sentences": sentences + p.sentences})
        for p in second
    )


def _peer_scores(workshop: Workshop, sets: dict[str, list[Pair]]) -> dict[str, Score]:
    path = workshop.work / "peer.json"
    if not path.exists():
        from benchmarks.peer import Peer

        peer, scores = Peer(threads=0), {}
        for title, rows in sets.items():
            sources, references = zip(*rows, strict=True)
            scores[title] = corpus_score(peer.translate(sources, _PEER_BEAM), references)
        path.write_bytes(Metrics(scores=scores).to_bytes())
    return Metrics.model_validate_json(path.read_bytes()).scores


def _write_card(
    text: CardText,
    translator: Translator,
    metrics: Metrics,
    peer: dict[str, Score],
    found: robustness.Robustness,
) -> str:
    config = translator.config
    outputs = translator.translate(text.failures)
    curve = [
        (f"{p.step:,}", f"{p.train_loss:.2f}", f"{p.valid_loss:.2f}", f"{p.valid_bleu:.1f}")
        for p in translator.checkpoint.metrics.curve[::-2][::-1]
    ]
    sections = [
        f"# {text.title}",
        f"{card.describe(config.architecture)} Made for Seq2Seq Lens, to show how such a model "
        "works. Do not rely on its translations.",
        "## Scores",
        f"With a beam of {text.beam_size}, the default. Both sides are compared after NFKC and "
        "straight quotes. Tatoeba's sentences resemble each other, so its scores flatter any model "
        "trained on it. "
        + (
            f"The peer is t5-small in int8, with a beam of {_PEER_BEAM}."
            if peer
            else "The project's peer, t5-small, has no Chinese."
        ),
        card.score_table(metrics.scores, peer),
        f"In short sentences, {found.names:.1%} of names that it never saw ({found.unseen_names} "
        f"names, 8 sentences each) and {found.numbers:.1%} of 300 numbers arrive unchanged. "
        f"Without capitals and full stops, validation BLEU changes by {-found.hurried_cost:+.1f}.",
        "## Where it fails",
        text.weaknesses.strip(),
        card.table(("Source", "Its translation"), zip(text.failures, outputs, strict=True)),
        "## How it was made",
        text.history.strip(),
        "The last stage's learning curve, with greedy search, is below. `metrics.json` and the "
        "page have every stage's; the training loss jumps where the data changes.",
        card.table(("Step", "Training loss", "Validation loss", "Validation BLEU"), curve),
        "## Data",
        (CARDS / text.data).read_text(encoding="utf-8").strip(),
    ]
    fields = card.card_fields(config) | {"license": "cc-by-sa-4.0"}
    return card.front_matter(fields) + "\n\n".join(sections) + "\n"
