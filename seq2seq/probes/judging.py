"""A person's translation beside the model's."""

from collections.abc import Sequence
from dataclasses import dataclass

from seq2seq import limits
from seq2seq.decoding.joining import join_traces
from seq2seq.decoding.trace import Trace
from seq2seq.text.normalize import plain
from seq2seq.text.reader import check_length
from seq2seq.text.segment import segment, sentences_of
from seq2seq.translator import Translator
from seq2seq.views.notebook import Drawn


@dataclass(frozen=True)
class Judgement(Drawn):
    yours: Trace
    model: Trace
    mean_loss: float  # of yours, a token
    chrf: float  # of the model's, with yours as the reference: 0 to 100


def judge(
    translator: Translator,
    text: str,
    translation: str,
    beam_size: int | None = None,
    prefix: Sequence[int] = (),
    sentence: int | None = None,
) -> Judgement:
    """Scores `translation` against the whole of `text`, beside what `translate` gives for it.

    `prefix` is forced on the model in sentence number `sentence`, by default the last.
    """
    from sacrebleu.metrics import CHRF  # slow to import, and the first screen does without

    translator.read_strictly(text)
    yours = _score(translator, text, limits.check_text(translation))
    check_length("translation", yours.steps)
    layout = translator.split(text)
    sentences = sentences_of(layout)
    traces = [trace for trace, _ in translator.trace_all(sentences, beam_size)]
    if prefix and sentences:
        chosen = -1 if sentence is None else min(sentence, len(sentences) - 1)
        traces[chosen] = translator.trace(sentences[chosen], beam_size, prefix=prefix)
    model = join_traces(traces, layout)
    if yours.text == model.text and model.steps:
        yours = model  # it may have spelt these words with other tokens than the tokenizer would
    mean_loss = sum(step.loss for step in yours.steps) / len(yours.steps)
    chrf = CHRF().sentence_score(plain(model.text), [plain(yours.text)]).score
    return Judgement(yours, model, mean_loss, chrf)


def _score(translator: Translator, text: str, translation: str) -> Trace:
    """Sentence by sentence, as the model works, if the two texts have as many; or else whole."""
    sources = sentences_of(translator.split(text))
    layout = segment(translation, translator.config.languages[::-1], lambda sentence: True)
    targets = sentences_of(layout)
    if len(sources) == len(targets) > 1 and all(translator.read(one).ids for one in sources):
        return join_traces(list(map(translator.score, sources, targets)), layout)
    return translator.score(text, translation)
