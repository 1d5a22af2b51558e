"""What the bundled models must get right on a visitor's first try."""

import pytest

from recipes import held_out
from recipes.phrases import phrasebook
from seq2seq.checkpoint.locate import BUNDLED, bundled_names
from tests.conftest import bundled


def test_the_four_models_fit_in_60_megabytes():
    assert sorted(bundled_names()) == ["en-fr", "en-fr-classic", "en-zh", "zh-en"]
    files = [path for name in bundled_names() for path in (BUNDLED / name).iterdir()]
    assert sum(path.stat().st_size for path in files) <= 60_000_000


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("en-fr", "My aunt bought 37 green apples.", ["tante", "37", "pommes", "vertes"]),
        ("en-fr-classic", "My aunt is very tired.", ["tante", "fatigu"]),
        ("en-zh", "My father bought 37 apples.", ["买", "37", "苹果"]),
        ("zh-en", "我爸爸买了37个苹果。", ["bought", "37", "apples"]),
    ],
)
def test_a_new_sentence_arrives(name, source, words):
    assert held_out.key(source) not in held_out.keys(phrasebook("fr") + phrasebook("zh"))
    translation = bundled(name).translate(source)
    assert [word for word in words if word not in translation] == []


@pytest.mark.parametrize("name", bundled_names())
def test_a_card_gives_the_scores_that_were_saved_with_it(name):
    saved = bundled(name).checkpoint
    score = saved.metrics.scores["Tatoeba test"]
    assert f"| Tatoeba test | {score.sentences:,} | {score.bleu:.1f} |" in saved.card
    assert score.bleu_signature in saved.card
