"""A person's translation beside the model's."""

from dataclasses import dataclass

from seq2seq.decoding.trace import Trace
from seq2seq.text.normalize import plain
from seq2seq.translator import Translator


@dataclass(frozen=True)
class Judgement:
    yours: Trace
    model: Trace
    mean_loss: float  # of yours, a token
    chrf: float  # of the model's, with yours as the reference: 0 to 100


def judge(translator: Translator, text: str, translation: str) -> Judgement:
    from sacrebleu.metrics import CHRF  # slow to import, and the first screen does without

    yours, model = translator.score(text, translation), translator.trace(text)
    mean_loss = sum(step.loss for step in yours.steps) / len(yours.steps)
    chrf = CHRF().sentence_score(plain(model.text), [plain(yours.text)]).score
    return Judgement(yours, model, mean_loss, chrf)
