import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu.metrics import BLEU

from seq2seq.errors import InputError
from seq2seq.probes.bleu import bleu, spaced, work_bleu

sentences = st.lists(st.sampled_from("abc"), min_size=4, max_size=12).map(" ".join)


def test_the_books_worked_example():
    worked = work_bleu("A B B C D", "A B C D E F", 4)
    assert [precision.value for precision in worked.precisions] == [4 / 5, 3 / 4, 1 / 3, 0]
    assert worked.precisions[0].matched == [True, True, False, True, True]
    assert worked.brevity_penalty == pytest.approx(math.exp(1 - 6 / 5))
    assert worked.score == 0


def test_the_figures_that_the_book_prints():
    assert bleu("va !", "va !", k=2) == 1
    assert f"{bleu('il est riche .', 'il est calme .', k=2):.3f}" == "0.658"


@given(sentences, sentences, st.integers(1, 4))
def test_it_is_the_books_formula_on_sacrebleus_counts(prediction, label, k):
    counted = BLEU(tokenize="none").corpus_score([prediction], [[label]])
    expected = min(1, math.exp(1 - counted.ref_len / counted.sys_len))
    for n in range(1, k + 1):
        expected *= (counted.counts[n - 1] / counted.totals[n - 1]) ** (1 / 2**n)
    assert bleu(prediction, label, k) == pytest.approx(expected)


def test_a_prediction_shorter_than_k_divides_by_nothing():
    assert bleu("va", "va !", 2) == pytest.approx(math.exp(-1))
    assert bleu("", "va !", 4) == 0


@pytest.mark.parametrize("arguments", [("a", "a", 0), ("a", "a", 1.5), (["a"], "a", 2)])
def test_bad_arguments_are_named(arguments):
    with pytest.raises(InputError, match="must be"):
        bleu(*arguments)


def test_typed_text_is_spaced_as_the_book_spaces_it():
    assert spaced("J’ai  perdu, n'est-ce pas\u202f?") == "j'ai perdu , n'est-ce pas ?"
    assert spaced("Tom买了12本书。") == "tom 买 了 12 本 书 。"
    assert spaced("va <unk> !") == "va <unk> !"
