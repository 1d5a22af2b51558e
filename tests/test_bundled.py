"""What the bundled models must get right on a visitor's first try."""

import pytest

from recipes import robustness
from seq2seq.checkpoint.locate import BUNDLED, bundled_names
from tests.conftest import bundled

STRONG = ["en-fr", "en-zh", "zh-en"]


def test_the_four_models_fit_in_50_megabytes():
    assert sorted(bundled_names()) == ["en-fr", "en-fr-classic", "en-zh", "zh-en"]
    files = [path for name in bundled_names() for path in (BUNDLED / name).iterdir()]
    assert sum(path.stat().st_size for path in files) <= 50_000_000


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("hello", "你好"),
        ("thank you", "谢谢"),
        ("Goodbye.", "再见。"),
        ("cat", "猫"),
        ("water", "水"),
    ],
)
def test_greetings_and_common_words_both_ways(english, chinese):
    assert chinese in bundled("en-zh").translate(english)
    assert bundled("zh-en").translate(chinese).lower().startswith(english[:5].lower())


@pytest.mark.parametrize("name", STRONG)
def test_names_and_numbers_arrive(name):
    assert robustness.names_that_arrive(bundled(name), robustness.NAMES) >= 0.9
    assert robustness.numbers_that_arrive(bundled(name), a_frame=20) >= 0.95


@pytest.mark.parametrize("name", bundled_names())
def test_a_card_gives_the_scores_that_were_saved_with_it(name):
    saved = bundled(name).checkpoint
    score = saved.metrics.scores["Tatoeba test"]
    assert f"| Tatoeba test | {score.sentences:,} | {score.bleu:.1f} |" in saved.card
    assert score.bleu_signature in saved.card
