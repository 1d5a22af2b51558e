"""A model at work on one batch of sentences. Call it under `torch.inference_mode()`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from torch import Tensor

from seq2seq.decoding.choosing import choose
from seq2seq.decoding.forcing import Forced, teacher_force
from seq2seq.decoding.search import Hypothesis, search
from seq2seq.decoding.trace import Trace, record_trace, record_tree
from seq2seq.model.encoder_decoder import EncoderDecoder
from seq2seq.model.state import DecoderState
from seq2seq.text.padding import pad
from seq2seq.text.placement import needs_alignment
from seq2seq.text.reader import Reader, Sentence
from seq2seq.text.source import Source

Rows = Sequence[Sequence[int]]
Width = Callable[[Sequence[int], Sequence[int]], int]


@dataclass
class Run:
    model: EncoderDecoder
    reader: Reader
    drifting: bool = False

    def encode(self, rows: Rows) -> DecoderState:
        state = self.model.encode(*self.reader.batch(rows))
        state.drifting = self.drifting or self.reader.drifting
        return state

    def search(self, rows: Rows, beam_size: int, scored: bool = False) -> list[Hypothesis]:
        max_steps = [self.reader.max_steps(row) for row in rows]
        state, target = self.encode(rows), self.reader.codec.target
        return search(self.model.decoder, state, target, max_steps, beam_size, scored=scored)

    def translate(self, sources: Sequence[Source], beam_size: int) -> list[Sentence]:
        sources, found = self._chosen(sources, self.search([one.ids for one in sources], beam_size))
        targets = [best.ids() for best in found]
        # A search keeps no attention, so the few sentences that need it are run again.
        marked = [row for row, source in enumerate(sources) if needs_alignment(source)]
        attention = {}
        if marked:
            state = self.encode([sources[row].ids for row in marked])
            forced = self.force(state, [targets[row] for row in marked])
            for place, row in enumerate(marked):
                own = forced.unpadded(place, len(sources[row].ids), len(targets[row])).attention
                attention[row] = None if own is None else own[0]
        return [
            self.reader.write(source, targets[row], attention.get(row))[0]
            for row, source in enumerate(sources)
        ]

    def trace(
        self, sources: Sequence[Source], beam_size: int, prefix: Sequence[int], width: Width | None
    ) -> Iterator[tuple[Trace, Tensor]]:
        """Searches, then records the best translation of each source."""
        target, state = self.reader.codec.target, self.encode([one.ids for one in sources])
        max_steps = [max(self.reader.max_steps(one.ids), len(prefix)) for one in sources]
        tree: list[Hypothesis] | None = [] if beam_size > 1 else None
        found = search(self.model.decoder, state, target, max_steps, beam_size, prefix, tree)
        sources, found = self._chosen(sources, found)
        recorded = self._record(sources, state, [best.ids() for best in found], len(prefix), width)
        for best, (trace, logits) in zip(found, recorded, strict=True):
            yield replace(trace, tree=record_tree(tree or [], best, target.tokens)), logits

    def score(self, source: Source, ids: list[int]) -> Trace:
        return next(self._record([source], self.encode([source.ids]), [ids], len(ids)))[0]

    def _chosen(
        self, sources: Sequence[Source], winners: list[Hypothesis]
    ) -> tuple[list[Source], list[Hypothesis]]:
        chosen = [choose(self.reader, *pair) for pair in zip(sources, winners, strict=True)]
        return [source for source, _ in chosen], [best for _, best in chosen]

    def _record(
        self,
        sources: Sequence[Source],
        state: DecoderState,
        targets: list[list[int]],
        forced: int,
        width: Width | None = None,
    ) -> Iterator[tuple[Trace, Tensor]]:
        pairs = list(zip(sources, targets, strict=True))
        num_steps = max(max(len(ids), width(one.ids, ids) if width else 0) for one, ids in pairs)
        outputs = self.force(state, targets, num_steps)
        for row, (source, ids) in enumerate(pairs):
            own = outputs.unpadded(row, len(source.ids), len(ids))
            yield record_trace(self.reader, source, ids, own, forced), outputs.logits[row : row + 1]

    def force(self, state: DecoderState, targets: Rows, num_steps: int | None = None) -> Forced:
        vocabulary = self.reader.codec.target
        labels, _ = pad(targets, vocabulary.pad_id, num_steps)
        return teacher_force(self.model.decoder, state, labels, vocabulary.bos_id)
