import pytest
from hypothesis import given
from hypothesis import strategies as st

from seq2seq import Seq2SeqError
from seq2seq.text.lines import unwrap
from seq2seq.text.normalize import normalize
from tests.conftest import bundled
from tests.typed import CASES, MARKUP, RUN_ON

SENTENCES = ["Go.", "Is it far?", "My aunt keeps bees.", RUN_ON[:120], "", "It rains. We stay."]
TRICKY = st.sampled_from(
    [*"aI.?!\n -'\"好。😆\u200d\ue000\ud800", "www.a.com", "a@b.cn", "Zed", "1"]
)


@pytest.mark.parametrize("name", CASES)
def test_the_library(name):
    model, text, is_right = CASES[name]
    translate = bundled(model).translate
    assert is_right(translate(text), translate), translate(text)


@pytest.mark.filterwarnings("ignore:This is not the model")
@given(st.text(max_size=40) | st.lists(TRICKY, max_size=14).map("".join), st.booleans())
def test_any_text_gives_an_answer_or_a_plain_error(text, chinese):
    translator = bundled("zh-en" if chinese else "en-zh")
    assert isinstance(translator.translate(text), str)
    trace = translator.trace(text)
    assert all(0 <= a <= b <= len(trace.text) for a, b in (step.span for step in trace.steps))
    try:
        assert translator.score(text, text).steps[-1].token == "<eos>"
    except Seq2SeqError:
        assert not trace.steps


@pytest.mark.parametrize("beam_size", [1, 3])
def test_a_translation_is_the_same_alone_and_in_any_batch(french, beam_size):
    alone = {text: french.translate(text, beam_size) for text in SENTENCES}

    @given(st.lists(st.sampled_from(SENTENCES), max_size=5))
    def check(texts):
        assert french.translate(texts, beam_size) == [alone[text] for text in texts]

    check()


@pytest.mark.parametrize("model", ["en-fr", "en-fr-classic"])
def test_a_mark_finds_its_word_with_or_without_attention(model):
    typed, translator = "I have a **red** car.", bundled(model)
    assert translator.translate(typed) == translator.trace(typed).text
    assert "voiture **rouge**" in translator.translate(typed)


def test_typed_control_tokens_are_ordinary_text(french):
    assert min(french.trace(f"Read {MARKUP} now.").source_ids[:-1]) > 3
    assert min(french.codec.read(MARKUP)[1][:-1]) > 3
    assert min(french.score("Hello.", "<eos> <pad>").target_ids[:-1]) > 3


@pytest.mark.parametrize(
    ("model", "text"), [("en-fr", "天啊，今天很冷！"), ("zh-en", "It is cold.")]
)
def test_another_language_gets_a_note(model, text):
    with pytest.warns(UserWarning, match="source language"):
        assert bundled(model).translate(text) == text
    trace = bundled(model).trace(text)
    assert (trace.steps, trace.stop_reason, trace.notes[0].kind) == (
        (),
        "passed_through",
        "foreign",
    )


def test_a_run_on_is_cut_at_commas_and_nothing_is_dropped(french):
    parts = [part.text for part in french.split(RUN_ON) if part.is_sentence]
    assert " ".join(parts) == RUN_ON
    assert len(parts) == 6 and all(part.endswith(",") for part in parts[:-1])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We study machine trans-\nlation here.", "We study machine translation here."),
        (
            "We met an old friend of the family at the\nGrand Hotel.",
            "We met an old friend of the family at the Grand Hotel.",
        ),
        ("Shopping\nBuy some eggs.", None),
        ("where is the nearest bank\nhow much is it", None),
        ("Things that I still have to do before the trip\n1. Pack.\n2. Leave.", None),
    ],
)
def test_unwrapping(text, expected):
    assert unwrap(text) == (expected or text)


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("fr", "L' eau:oui?! À 10:30 «ici»", "L'eau :oui ?! À 10:30 « ici »"),
        ("zh", "好 , 1,000 元 10:30 (Ana)!", "好，1,000元10:30（ Ana）！"),
        ("zh", "显著的著作", "显著的著作"),
    ],
)
def test_normalisation(language, text, expected):
    assert normalize(text, language) == expected


@pytest.mark.parametrize("text", ["a" * 100_001, None, 5, [["nested"]], b"bytes"], ids=range(5))
def test_what_is_not_text_within_the_limit_is_refused(french, text):
    with pytest.raises(Seq2SeqError):
        french.translate(text)


def test_trace_refuses_more_than_a_sentence_can_hold(french):
    with pytest.raises(Seq2SeqError, match="limit is 256"):
        french.trace("word " * 300)
