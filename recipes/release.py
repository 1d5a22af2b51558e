"""From a trained model to one that can be bundled: its examples, scores and card."""

from dataclasses import replace
from pathlib import Path

from recipes import held_out
from recipes.cards import PEER_BEAM, Findings, read_card_text, write_card
from recipes.checks.first_sentences import judged
from recipes.checks.kinds import mistakes
from recipes.rounds import Workshop, direction_of
from seq2seq.checkpoint.config import Config, Metrics, Score
from seq2seq.checkpoint.folder import Checkpoint
from seq2seq.corpus.pairs import Pair
from seq2seq.training.evaluation import corpus_score, evaluate
from seq2seq.translator import Translator


def release(workshop: Workshop, model: str, saved: Checkpoint, cases: int = 200) -> Path:
    """Gives the folder that it writes. `cases` are generated for each kind of input."""
    text = read_card_text(model)
    examples = [{"source": source, "target": target} for source, target in text.examples]
    chosen = {"beam_size": text.beam_size, "examples": examples}
    saved = replace(saved, config=Config.model_validate(saved.config.model_dump() | chosen))
    translator = Translator(saved)

    titles = held_out.SETS[direction_of(model).language]
    sets = {title: workshop.scored(model, title) for title in titles}
    metrics = Metrics(
        scores={title: evaluate(translator, rows).score for title, rows in sets.items()},
        curve=saved.metrics.curve,
    )
    findings = Findings(
        metrics=metrics,
        peer=_peer_scores(workshop, sets) if saved.config.target_language == "fr" else {},
        kinds={kind: 1 - len(wrong) / cases for kind, wrong in mistakes(translator, cases, seed=0)},
        cases=cases,
        first_sentences=judged(translator, model),
    )
    folder = workshop.work / "release" / model
    card = write_card(text, translator, findings)
    replace(saved, metrics=metrics, card=card).save(folder, overwrite=True)
    return folder


def _peer_scores(workshop: Workshop, sets: dict[str, list[Pair]]) -> dict[str, Score]:
    def make(path: Path) -> None:
        from recipes.checks.peer import Peer  # its libraries are in an extra

        peer, scores = Peer(threads=0), {}
        for title, rows in sets.items():
            sources, references = zip(*rows, strict=True)
            scores[title] = corpus_score(peer.translate(sources, PEER_BEAM), references)
        path.write_bytes(Metrics(scores=scores).to_bytes())

    return Metrics.model_validate_json(workshop.once("peer.json", make).read_bytes()).scores
