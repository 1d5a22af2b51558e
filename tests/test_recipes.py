"""The data steps between the corpora and the trainer."""

import re

import pytest

from recipes import chinese, pairs
from recipes.lexicon import substitute
from recipes.variety import Variety, rare_names
from tests.conftest import bundled

NAMES = ["Ilka", "Bodo", "Sunniva"]


def test_rare_names_are_copied_words_that_are_never_ordinary():
    rows = [
        ("We met Ilka in London.", "Nous avons rencontré Ilka à Londres."),
        ("We met Rose.", "Nous avons rencontré Rose."),
        ("A rose is a rose is a rose.", "Une rose est une rose est une rose."),
    ]
    assert rare_names(rows * 2) == ["Ilka"]


@pytest.mark.parametrize(
    ("language", "target", "shape"),
    [
        ("fr", "Tom a vendu trois chèvres.", "{} a vendu {} chèvres."),
        ("zh", "汤姆卖了三只山羊。", "{}卖了{}只山羊。"),
    ],
)
def test_names_and_numbers_change_alike_on_both_sides(language, target, shape):
    varied = Variety(NAMES, language, seed=0).vary([("Tom sold three goats.", target)] * 300)
    assert len(set(varied)) > 100
    for source, translation in varied:
        name, number = re.fullmatch(r"(.+) sold (\d+) goats\.", source).groups()
        assert name != "Tom" and translation == shape.format(name, number)
        assert pairs.part_of(source) == "train"


def test_a_dictionary_word_replaces_its_like_on_both_sides():
    words = [("ladder", "梯子"), ("umbrella", "雨伞"), ("lazy", "懒惰")]
    english = ["Where is the umbrella?", "He is very lazy."] * 2
    made = substitute([("She borrowed a ladder.", "她借了梯子。")], words, english, count=20)
    assert set(made) == {("She borrowed an umbrella.", "她借了雨伞。")}


def test_only_new_sentences_of_taught_words_are_back_translated():
    real = [(f"The cat {verb} the dog.", "") for verb in ("sees", "likes", "hears")]
    english = ["The dog, the cat.", "The cat sees the dog.", "The dog, the walrus."]
    assert chinese.familiar_english(english, real, count=9) == ["The dog, the cat."]


def test_back_translations_are_the_teachers_with_the_surest_first():
    teacher = bundled("en-zh")
    english = ["The walrus juggled my pickled herring.", "I am very tired."]
    expected = [(text, teacher.translate(text, beam_size=1)) for text in reversed(english)]
    assert chinese.back_translate(teacher, english) == expected
