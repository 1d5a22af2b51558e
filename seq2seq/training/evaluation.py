"""BLEU and chrF, by sacreBLEU."""

from collections.abc import Sequence

from sacrebleu.metrics import BLEU, CHRF

from seq2seq.checkpoint.config import Score
from seq2seq.corpus.pairs import Pair
from seq2seq.text.normalize import is_chinese, plain
from seq2seq.translator import Translator


def corpus_score(outputs: Sequence[str], references: Sequence[str]) -> Score:
    """Both sides are compared after NFKC and straight quotes."""
    hypotheses, expected = [plain(text) for text in outputs], [plain(text) for text in references]
    bleu, chrf = BLEU(tokenize="zh" if is_chinese(expected) else "13a", force=True), CHRF()
    return Score(
        bleu=bleu.corpus_score(hypotheses, [expected]).score,
        chrf=chrf.corpus_score(hypotheses, [expected]).score,
        sentences=len(expected),
        bleu_signature=str(bleu.get_signature()),
        chrf_signature=str(chrf.get_signature()),
    )


def evaluate(translator: Translator, pairs: Sequence[Pair], beam_size: int | None = None) -> Score:
    results = translator.translate_in_detail([source for source, _ in pairs], beam_size)
    return corpus_score([result.text for result in results], [target for _, target in pairs])
