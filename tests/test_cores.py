import threading
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar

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


def test_workers_see_the_callers_context():
    name = ContextVar("name")
    name.set("caller")
    assert in_batches(lambda batch: [name.get()], "ab", 1, cores=2) == ["caller"] * 2


@pytest.fixture
def two_cores():
    """The other tests pin torch to one thread, on which nothing runs side by side."""
    before = torch.get_num_threads()
    torch.set_num_threads(2)
    yield
    torch.set_num_threads(before)


@pytest.mark.parametrize("beam_size", [1, 4])
def test_batches_side_by_side_translate_as_single_sentences_do(french, beam_size, request):
    lines = sentences("short", 60) + sentences("long", 6)
    alone = [french.translate(line, beam_size) for line in lines[::6]]
    request.getfixturevalue("two_cores")
    meeting, workers = threading.Barrier(2, timeout=60), set()

    def meet(layer, inputs):
        """No worker starts until a second one is inside the model too."""
        if threading.get_ident() not in workers:
            workers.add(threading.get_ident())
            meeting.wait()

    with french.model.encoder.embedding.register_forward_pre_hook(meet):
        assert french.translate(lines, beam_size)[::6] == alone
    assert len(workers) == 2
