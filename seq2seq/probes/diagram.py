"""All that the diagram draws: the figure, and whichever of its details are open."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

from seq2seq.decoding.trace import TokenIds
from seq2seq.errors import InputError
from seq2seq.probes.bleu import WorkedBleu, spaced, work_bleu
from seq2seq.probes.cell import CellPlace, OpenCell, open_cell
from seq2seq.probes.steering import Edits, decode_again, find_mistake, source_len
from seq2seq.probes.unrolled import Unrolled, unroll
from seq2seq.probes.walkthrough import Walkthrough, book_example, walk_through
from seq2seq.probes.watching import Watched, watch
from seq2seq.translator import Translator
from seq2seq.views.notebook import Drawn

LONGEST_SHOWN_NGRAM = 4

CodeExample = Literal["sentence", "book"]


@dataclass(frozen=True)
class Choices:
    """One that points outside the sentence is left out, because a link may outlive a model."""

    training: bool = False
    reference: str | None = None
    edits: Edits = field(default_factory=Edits)
    mistake: bool = False  # find a wrong token to put in, unless the edits have one
    cell: CellPlace | None = None
    code: CodeExample | None = None
    bleu: int | None = None  # the longest n-gram


@dataclass(frozen=True)
class Problem:
    error: str
    kind: str


@dataclass(frozen=True)
class DiagramAnswer:
    figure: Unrolled
    edits: Edits  # those that were made
    text: str  # the model's translation
    reference: str  # as typed; or else the example's; or else the model's own
    cell: OpenCell | None
    code: Walkthrough | None
    bleu: WorkedBleu | None
    refused: Problem | None = None  # why the typed reference was not used


@dataclass(frozen=True)
class RecordedMode:
    plain: DiagramAnswer
    mistaken: DiagramAnswer  # with a wrong token


@dataclass(frozen=True)
class RecordedDiagram(Drawn):
    """Enough to use the diagram with no server, but for opening cells and masking attention."""

    predicting: RecordedMode
    training: RecordedMode
    book: Walkthrough
    bleu: list[WorkedBleu]  # for k = 1, 2, …


def record_diagram(
    translator: Translator, text: str, reference: str | None = None, beam_size: int | None = None
) -> RecordedDiagram:
    """The diagram of one sentence. `reference` is the translation that training is shown with."""
    target = translator.trace(text, beam_size).target_ids

    def record(training: bool) -> RecordedMode:
        plain = Choices(training, reference, code="sentence")
        both = plain, replace(plain, mistake=True, code=None)
        return RecordedMode(*(diagram(translator, text, target, one, beam_size) for one in both))

    predicting = record(training=False)
    pair = spaced(predicting.plain.text), spaced(predicting.plain.reference)
    scores = [work_bleu(*pair, k + 1) for k in range(LONGEST_SHOWN_NGRAM)]
    return RecordedDiagram(predicting, record(training=True), book_example(), scores)


def diagram(
    translator: Translator,
    sentence: str,
    target: Sequence[int],
    choices: Choices,
    beam_size: int | None = None,
    forced_steps: int = 0,
) -> DiagramAnswer:
    """`target` is the sentence's translation, of which `forced_steps` tokens were forced."""
    source, reader = translator.read_strictly(sentence), translator.reader
    reference = (choices.reference or "").strip() or _example(translator, sentence)
    shown, edits = TokenIds(source.ids, target), _possible(translator, choices.edits, source.ids)
    taught = shown
    if reference and (choices.training or choices.mistake):
        taught = TokenIds(source.ids, reader.read_pair(sentence, reference)[1])
    if choices.mistake and not edits.wrong:
        edits = replace(edits, wrong=find_mistake(translator, shown, taught.target_ids, beam_size))

    if choices.training:
        predicted, edits = watch(translator, shown), edits.within(len(taught.target_ids))
        run = watch(translator, taught, training=True, edits=edits)
    else:
        ids, edits = decode_again(translator, shown, edits, beam_size, forced_steps)
        run = predicted = watch(translator, TokenIds(source.ids, ids), edits=edits)
    said, weights = predicted.labels[0].tolist(), predicted.forced.attention
    text = reader.write(source, said, None if weights is None else weights[0])[0].text
    reference = reference or text
    return DiagramAnswer(
        figure=unroll(translator, run, target),
        edits=edits,
        text=text,
        reference=reference,
        cell=_cell(translator, run, choices.cell),
        code=_code(translator, run, choices.code),
        bleu=work_bleu(spaced(text), spaced(reference), choices.bleu) if choices.bleu else None,
    )


def plain_diagram(translator: Translator, sentence: str, run: Watched, text: str) -> DiagramAnswer:
    """With no choices made, from the pass that gave `text` as the sentence's translation."""
    reference = _example(translator, sentence) or text
    return DiagramAnswer(unroll(translator, run), run.edits, text, reference, None, None, None)


def _example(translator: Translator, sentence: str) -> str | None:
    return {one.source: one.target for one in translator.config.examples}.get(sentence)


def _possible(translator: Translator, edits: Edits, source: list[int]) -> Edits:
    attends = translator.config.architecture.attention
    positions = range(source_len(translator, source) if attends else 0)
    tokens = range(len(translator.codec.target.tokens))
    pointed, wrong = edits.pointed, edits.wrong
    return Edits(
        hidden=tuple(place for place in positions if place in edits.hidden),
        pointed=pointed if pointed and pointed[0] >= 0 and pointed[1] in positions else None,
        wrong=wrong if wrong and wrong[0] >= 0 and wrong[1] in tokens else None,
    )


def _cell(translator: Translator, run: Watched, place: CellPlace | None) -> OpenCell | None:
    if place:
        with suppress(InputError):
            return open_cell(translator, run, place)
    return None


def _code(translator: Translator, run: Watched, example: CodeExample | None) -> Walkthrough | None:
    if example != "sentence":
        return book_example() if example else None
    fed = run.inputs if run.training else run.inputs[:, :1]  # predicting feeds one step a call
    return walk_through(translator.model, translator.config.architecture, run.source, fed)
