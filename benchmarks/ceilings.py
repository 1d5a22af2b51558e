"""How far the work is from what memory and arithmetic allow."""

from collections.abc import Iterator, Sequence
from functools import partial

import torch

from benchmarks.sentences import FILE_LINES, sentences
from benchmarks.timing import Row, best_seconds, median_ms
from seq2seq import Translator
from seq2seq.fast import accelerate
from seq2seq.fast.cores import in_batches
from seq2seq.translator import BATCH_ROWS

_FP16_BYTES = 2


def ceilings() -> Iterator[Row]:
    translator = Translator.from_pretrained("en-fr")
    model, layers = translator.model, translator.config.architecture
    # Multiplications, which are also the weights read: for a source token, and for a step.
    keys = layers.num_hiddens**2
    source = keys + sum(w.numel() for w in model.encoder.rnn.parameters() if w.dim() == 2)
    context = 3 * layers.num_hiddens**2  # multiplied once a sentence
    step = sum(w.numel() for w in model.decoder.parameters() if w.dim() == 2) - keys - context
    yield _step_against_bandwidth(translator, step * _FP16_BYTES)

    rate = _multiplications_a_second(translator)
    for kind, count in FILE_LINES.items():
        lines = sentences(kind, count)
        rows = [translator.read(line).ids for line in lines]
        steps = sum(best.length for best in translator.search(rows, 1))
        work = (source * sum(map(len, rows)) + step * steps) / count + context
        took = best_seconds(partial(translator.translate, lines, 1))
        limit = f"{2 * work / 1e6:.0f} MFLOP each at {2 * rate / 1e9:.0f} GFLOP/s"
        yield Row(f"A file, {kind}", f"{count / took:.0f}/s", f"{limit}: {rate / work:.0f}/s")


@torch.inference_mode()
def _step_against_bandwidth(translator: Translator, size: int) -> Row:
    decoder = accelerate(translator.model).decoder
    token = torch.tensor([[translator.codec.target.bos_id]])
    state = translator.encode([translator.read(sentences("short", 1)[0]).ids])
    step = median_ms(lambda _: decoder(token, state), range(300))
    floor = median_ms(torch.sum, [torch.ones(size // 4)] * 300)
    reference = f"summing as many bytes ({size / 1e6:.0f} MB): {floor:.2f} ms"
    return Row("One decoder step, batch 1", f"{step:.2f} ms", reference)


def _multiplications_a_second(translator: Translator) -> float:
    """Of the largest layer, with every core doing nothing else."""
    dense, rows = translator.model.decoder.dense, range(100 * BATCH_ROWS)

    @torch.inference_mode()
    def multiply(batch: Sequence[int]) -> Sequence[int]:
        accelerate(translator.model).decoder.dense(torch.ones(len(batch), dense.in_features))
        return batch

    took = best_seconds(lambda: in_batches(multiply, rows, BATCH_ROWS))
    return len(rows) * dense.weight.numel() / took
