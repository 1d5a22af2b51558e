import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.sentences import sentences
from seq2seq.fast.cores import in_batches


@given(st.integers(0, 40), st.integers(1, 9), st.integers(1, 8))
def test_every_row_is_answered_in_order_in_batches_within_the_size(count, size, cores):
    def work(batch):
        assert 0 < len(batch) <= size
        return [-row for row in batch]

    assert in_batches(work, range(count), size, cores) == [-row for row in range(count)]


def test_batches_run_side_by_side_and_leave_the_number_of_threads_alone():
    before, meeting = torch.get_num_threads(), threading.Barrier(2, timeout=30)

    def work(batch):
        meeting.wait()
        return [torch.get_num_threads()]

    assert in_batches(work, "ab", 1, cores=6) == [3, 3]
    assert torch.get_num_threads() == before
    with ThreadPoolExecutor(1) as new_thread:
        assert new_thread.submit(torch.get_num_threads).result() == before


def test_a_workers_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        in_batches(lambda batch: [1 / row for row in batch], [1, 2, 0, 3], 1, cores=2)


@pytest.mark.parametrize("beam_size", [1, 4])
def test_many_batches_translate_as_single_sentences_do(french, beam_size):
    lines = sentences("short", 120) + sentences("long", 10)
    together = french.translate(lines, beam_size)
    assert together[::6] == [french.translate(line, beam_size) for line in lines[::6]]
