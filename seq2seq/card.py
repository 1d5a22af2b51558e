"""The model card, in the Hub's format."""

from collections.abc import Mapping

import yaml

from seq2seq.config import Architecture, Config, Metrics, Score


def front_matter(fields: Mapping[str, object]) -> str:
    return f"---\n{yaml.safe_dump(dict(fields), sort_keys=False, allow_unicode=True)}---\n"


def card_fields(config: Config) -> dict[str, object]:
    languages = [code for code in (config.source_language, config.target_language) if code]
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


def score_table(scores: Mapping[str, Score]) -> str:
    rows = [
        f"| {name} | {score.sentences:,} | {score.bleu:.1f} | {score.chrf:.1f} |"
        for name, score in scores.items()
    ]
    signatures = sorted({f"`{score.bleu_signature}`" for score in scores.values()})
    table = ["| Set | Sentences | BLEU | chrF |", "|---|---|---|---|", *rows]
    return "\n".join([*table, "", f"sacreBLEU signature: {', '.join(signatures)}"])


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
