"""Where a text is cut into the sentences that a model reads. No model runs here."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seq2seq.text.lines import unwrap
from seq2seq.text.segment import sentences_of
from tests.conftest import bundled
from tests.test_text_rules import MESSY


def sentences(model, text):
    return sentences_of(bundled(model).split(text))


@pytest.mark.parametrize(
    ("model", "parts"),
    [
        ("en-fr", ["Neither do I. ", "Come in."]),
        ("en-fr", ["Take vitamin D. ", "Sleep well."]),
        ("en-fr", ["Call me. ", "I said no. ", "Tom is ill. ", "ok"]),
        ("en-fr", ["Mr. J. K. Lee lives at No. 5 in the U.S. with Dr. Wu."]),
        ("en-fr", ["(It rains. ", "We stay.)"]),
        ("en-fr", ["'It rains. ", "We stay.'"]),
        ("en-fr", ["She wrote: ", "“It rains. ", "We stay.” ", "Nobody came."]),
        ("en-fr", ['"Why?" he asked.']),
        ("en-fr", ["**It rains.** ", "We stay.[1] ", "Open a.txt now."]),
        ("en-zh", ['"Why?" ', "he asked."]),
        ("en-zh", ['The word "why" is short.']),
        ("zh-en", ["她写道：", "“下雨了。", "我们不走。”"]),
        ("zh-en", ["（下雨了。", "我们不走。）"]),
        ("zh-en", ["【提醒】", "下雨了。", "3个人没来。"]),
    ],
)
def test_sentences(model, parts):
    assert sentences(model, "".join(parts)) == [part.strip() for part in parts]


@pytest.mark.parametrize(
    ("model", "typed", "layout"),
    [
        ("en-fr", "1. Sit. 2. Eat.\nb) Go.", "1. S 2. S\nb) S"),
        ("en-fr", "<p>Sit.</p><p>Eat.</p>", "<p>S</p><p>S</p>"),
        ("zh-en", "1、坐下\n二、吃饭\n（三）走", "1. S\n2. S\n(3) S"),
        ("zh-en", "（1）坐下。（2）吃饭。①走。", "(1) S (2) S ① S"),
        ("zh-en", "3.5米长。\n一、二月很冷。", "S\nS"),
        ("zh-en", "太好了🎉", "S 🎉"),
    ],
)
def test_what_lies_between_sentences_passes_through(model, typed, layout):
    parts = bundled(model).split(typed)
    assert "".join(one.gap + ("S" if one.is_sentence else one.text) for one in parts) == layout


@pytest.mark.parametrize(
    "lines",
    [
        ["Water the plants on the balcony before noon", "Ring the bank about the card", "Rest."],
        ["Please tell the children that they can come in", "We are ready."],
        ["The heating in the back room is still broken", "I will ring the landlord."],
        ["中午以前给阳台上所有的花都浇一遍水再出门", "给银行打电话", "休息。"],
    ],
)
def test_a_list_with_no_marks_stays_a_list(lines):
    assert unwrap("\n".join(lines)) == "\n".join(lines)


@pytest.mark.parametrize(
    ("lines", "space"),
    [
        (["The guide who showed us the old town said that", "I should come back."], " "),
        (["Her first story was printed last spring in", "The Evening Post."], " "),
        (
            [
                "They had all come a very long way to see our",
                "World Cup, but the seats were sold long before",
                "they came.",
            ],
            " ",
        ),
        (["我们昨天下午沿着河边走了很久，一直走到天黑才", "回到家里。"], ""),
    ],
)
def test_a_wrapped_sentence_is_joined(lines, space):
    assert unwrap("\n".join(lines)) == space.join(lines)


@pytest.mark.parametrize(
    ("model", "clause", "last"),
    [
        ("en-fr", "we row the boat, ", "and then we rest."),
        ("en-fr", "we row the boat ", "and then we rest."),
        ("zh-en", "我们划船，", "然后休息。"),
    ],
)
@pytest.mark.parametrize("times", [5, 60])
def test_a_repeated_clause_is_read_once_each_time(model, clause, last, times):
    assert sentences(model, clause * times + last) == [clause.strip()] * times + [last]


@given(st.lists(MESSY | st.sampled_from([". We ", "\n", "。"]), max_size=6).map("".join))
def test_cutting_loses_no_letter_and_leaves_every_piece_readable(text):
    reader = bundled("en-zh").reader
    parts = reader.split(text)
    kept = "".join(part.text for part in parts)
    assert list(filter(str.isalnum, kept)) == list(filter(str.isalnum, text))
    assert all(len(reader.read(one).ids) <= reader.max_source_tokens for one in sentences_of(parts))
