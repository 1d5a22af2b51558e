"""The model card, in the Hub's format."""

from collections.abc import Iterable, Mapping, Sequence

import yaml

from seq2seq.checkpoint.config import Architecture, Config, Metrics, Score


def front_matter(fields: Mapping[str, object]) -> str:
    return f"---\n{yaml.safe_dump(dict(fields), sort_keys=False, allow_unicode=True)}---\n"


def card_fields(config: Config) -> dict[str, object]:
    languages = [code for code in config.languages if code]
    return {
        "library_name": "seq2seq-lens",
        "pipeline_tag": "translation",
        "tags": ["gru", "seq2seq"],
        **({"language": languages} if languages else {}),
    }


def describe(architecture: Architecture) -> str:
    return (
        f"A GRU encoder-decoder {'with' if architecture.attention else 'without'} attention: "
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


def default_card(config: Config, metrics: Metrics) -> str:
    """The card of a model whose author has not written one."""
    title = f"{config.source_language or 'source'} to {config.target_language or 'target'}"
    sections = [f"# A GRU translator, {title}", describe(config.architecture)]
    if config.book:
        sections.append(
            "Imported from the notebook of *Dive into Deep Learning*. It keeps the book's "
            f"behaviour: it reads {config.book.num_steps} steps, padding included, and its "
            "context drifts while it predicts."
        )
    if metrics.scores:
        sections += ["## Scores", score_table(metrics.scores)]
    if metrics.curve:
        last = metrics.curve[-1]
        sections += [
            "## Training",
            f"`seq2seq train`, {last.step:,} steps, {last.sentences:,} sentences seen. "
            "The learning curve is in `metrics.json`.",
        ]
    sections += [
        "## Use",
        "With the `seq2seq-lens` package, give this folder or its Hub id to "
        "`seq2seq.Translator.from_pretrained` or to `seq2seq serve --model`.",
    ]
    return front_matter(card_fields(config)) + "\n\n".join(sections) + "\n"
