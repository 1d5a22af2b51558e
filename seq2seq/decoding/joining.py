"""One Trace for a text of several sentences."""

from collections.abc import Sequence
from dataclasses import replace

from seq2seq.decoding.trace import Trace
from seq2seq.text.segment import Segment


def join_traces(traces: Sequence[Trace], layout: Sequence[Segment]) -> Trace:
    """`traces` has one Trace for each sentence in `layout`. The search trees are left out."""
    width = sum(len(trace.source_ids) for trace in traces)
    waiting, steps, text, seen = iter(traces), [], "", 0
    for part in layout:
        text += part.gap
        if not part.is_sentence:
            text += part.text
            continue
        trace = next(waiting)
        before, after = (0.0,) * seen, (0.0,) * (width - seen - len(trace.source_ids))
        for step in trace.steps:
            span = (len(text) + step.span[0], len(text) + step.span[1])
            attention = step.attention and before + step.attention + after
            steps.append(replace(step, span=span, attention=attention))
        text += trace.text
        seen += len(trace.source_ids)
    was_cut_off = any(trace.stop_reason == "length_limit" for trace in traces)
    return Trace(
        source=" ".join(trace.source for trace in traces),
        text=text,
        stop_reason="length_limit" if was_cut_off else "eos" if steps else "passed_through",
        source_tokens=tuple(token for trace in traces for token in trace.source_tokens),
        source_ids=tuple(token for trace in traces for token in trace.source_ids),
        steps=tuple(steps),
        notes=tuple(note for trace in traces for note in trace.notes),
    )
