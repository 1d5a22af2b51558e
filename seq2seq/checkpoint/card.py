"""The model card, in the Hub's format."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import yaml

from seq2seq.checkpoint.config import TRAINING_PAIRS, Architecture, Config, Metrics, Score

# What a run's scores are called: on pairs that it was not trained on, and on pairs that it was.
VALIDATION = "validation"

_CELLS = {"gru": "A GRU", "lstm": "An LSTM", "rnn": "An RNN"}
_ATTENTIONS = {
    False: "without attention",
    True: "with attention",
    "additive": "with additive attention",
}
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?\n)?---[ \t]*(?:\n|\Z)", re.DOTALL)
_CREDITS = re.compile(r"^## (?:Data|Credits?|Licen[cs]e)\b.*?(?=^## |\Z)", re.DOTALL | re.MULTILINE)
_LICENCE_FIELDS = ("license", "license_name", "license_link")
# The parts of a default card that change as a run goes on.
_FIGURES = (
    re.compile(rf"\| (?:{VALIDATION}|{TRAINING_PAIRS})(?: \| [\d,.]+){{3}} \|".encode()),
    re.compile(rb"`seq2seq train`, [\d,]+ steps, [\d,]+ sentences seen"),
)


@dataclass(frozen=True)
class Parent:
    """The model that another was fine-tuned from."""

    name: str | None  # a bundled name, a folder's own name, or a Hub id
    card: str


def split_card(card: str) -> tuple[dict[str, str], str]:
    """The front matter's fields of text, and the Markdown below it."""
    found = _FRONT_MATTER.match(card)
    if not found:
        return {}, card
    try:
        fields = dict(yaml.safe_load(found[1] or "{}"))
    except (yaml.YAMLError, TypeError, ValueError, RecursionError):
        fields = {}
    texts = {key: value for key, value in fields.items() if isinstance(value, str)}
    return texts, card[found.end() :]


def with_figures_of(fresh: bytes, edited: bytes) -> bytes:
    """`edited`, with the scores and the step count of `fresh` and every other byte as it was."""
    for pattern in _FIGURES:
        if figures := pattern.search(fresh):
            edited = pattern.sub(figures[0], edited, count=1)
    return edited


def front_matter(fields: Mapping[str, object]) -> str:
    return f"---\n{yaml.safe_dump(dict(fields), sort_keys=False, allow_unicode=True)}---\n"


def card_fields(config: Config) -> dict[str, object]:
    languages = [code for code in config.languages if code]
    return {
        "library_name": "seq2seq-lens",
        "pipeline_tag": "translation",
        "tags": [config.architecture.cell, "seq2seq"],
        **({"language": languages} if languages else {}),
    }


def describe(architecture: Architecture) -> str:
    return (
        f"{_CELLS[architecture.cell]} encoder-decoder {_ATTENTIONS[architecture.attention]}: "
        f"{architecture.count_parameters():,} parameters, embed_size {architecture.embed_size}, "
        f"num_hiddens {architecture.num_hiddens}, {architecture.encoder_layers} encoder and "
        f"{architecture.decoder_layers} decoder layers, "
        f"{architecture.target_vocab_size:,} target tokens."
    )


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def score_table(scores: Mapping[str, Score], peer: Mapping[str, Score] | None = None) -> str:
    header = ["Set", "Sentences", "BLEU", "chrF", *(["Peer BLEU", "Peer chrF"] if peer else [])]
    rows = []
    for name, own in scores.items():
        both = [own, peer[name]] if peer else [own]
        figures = [f"{value:.1f}" for score in both for value in (score.bleu, score.chrf)]
        rows.append([name, f"{own.sentences:,}", *figures])
    signatures = {
        f"`{s}`" for own in scores.values() for s in (own.bleu_signature, own.chrf_signature)
    }
    return f"{table(header, rows)}\n\nsacreBLEU signatures: {', '.join(sorted(signatures))}"


def default_card(config: Config, metrics: Metrics, parent: Parent | None = None) -> str:
    """The card of a model whose author has not written one."""
    title = f"{config.source_language or 'source'} to {config.target_language or 'target'}"
    sections = [
        f"# {_CELLS[config.architecture.cell]} translator, {title}",
        describe(config.architecture),
    ]
    if config.book:
        sections.append(
            "It reads as a model in *Dive into Deep Learning* does: each line whole, with no text "
            f"rules, in {config.book.num_steps} steps."
        )
    if metrics.scores:
        sections += ["## Scores", score_table(metrics.scores)]
    if TRAINING_PAIRS in metrics.scores:
        sections.append(
            "These scores are on pairs that the model was trained on. They show how much it "
            "remembers, and say nothing of how it translates new sentences."
        )
    if metrics.curve:
        last = metrics.curve[-1]
        sections += [
            "## Training",
            f"`seq2seq train`, {last.step:,} steps, {last.sentences:,} sentences seen. "
            "The learning curve is in `metrics.json`.",
        ]
    inherited, origin = _inheritance(parent) if parent else ({}, [])
    sections += [
        *origin,
        "## Use",
        "With the `seq2seq-lens` package, give this folder or its Hub id to "
        "`seq2seq.Translator.from_pretrained` or to `seq2seq serve --model`.",
    ]
    return front_matter(card_fields(config) | inherited) + "\n\n".join(sections) + "\n"


def _inheritance(parent: Parent) -> tuple[dict[str, str], list[str]]:
    """The fields and the sections that name the parent and carry its licence and credits."""
    theirs, body = split_card(parent.card)
    fields = {key: theirs[key] for key in _LICENCE_FIELDS if key in theirs}
    if parent.name and "/" in parent.name:
        fields["base_model"] = parent.name
    title = re.search(r"^# (.+)", body, re.MULTILINE)
    name = f"`{parent.name}`" if parent.name else f'"{title[1]}"' if title else "another model"
    licence = fields.get("license_name") or fields.get("license")
    terms = f"whose licence, `{licence}`, it inherits" if licence else "which states no licence"
    credits = [re.sub(r"^#", "##", part.strip(), flags=re.M) for part in _CREDITS.findall(body)]
    opening = f"Fine-tuned from {name}, {terms}."
    if credits:
        opening += " The rest of this section is from that model's card."
    return fields, ["## Credits of the parent model", opening, *credits]
