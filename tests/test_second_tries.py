"""What the rules do when a model gets a stand-in or a number wrong. Its answers are scripted."""

import re

import pytest
import torch

from seq2seq.decoding.choosing import choose
from seq2seq.decoding.search import Hypothesis
from seq2seq.probes.padding import padding_drift
from seq2seq.probes.steering import steer
from seq2seq.text.editing import apply_edits
from seq2seq.text.number_check import lost_numbers
from seq2seq.text.reader import Reader
from seq2seq.text.source import Source, StandIn
from seq2seq.text.stand_ins import put_back
from tests.conftest import bundled


def reader_that_writes(model, answer, asked=None):
    """`answer` gives the model's translation of a source as it is read."""
    codec = bundled(model).codec

    def try_out(reader, rows):
        texts = ["".join(codec.source.surfaces(row)).strip() for row in rows]
        if asked is not None:
            asked.extend(texts)
        return [[codec.target_ids(answer(text))] for text in texts]

    return Reader(codec, 50, try_out=try_out)


def finished(codec, text):
    node = Hypothesis(0, codec.target.bos_id)
    for token in codec.target_ids(text):
        node = Hypothesis(0, token, node)
    return node


@pytest.mark.parametrize("spoilt", ["", "Zed Zed", "Zedo", "Zod"])
def test_a_stand_in_that_the_model_spoils_is_exchanged(spoilt):
    reader = reader_that_writes("en-fr", lambda text: text.replace("Zed", spoilt))
    source = reader.read("Print a_b twice.")
    assert source.text == "Print Kix twice."
    assert [note.detail for note in source.notes] == ["Kix = a_b"]
    assert reader.read_pair("Print a_b twice.", "Imprime a_b.")[0].ids == source.ids


@pytest.mark.parametrize(
    ("typed", "chosen"),
    [
        ("I haven't paid.", "我没付钱。"),
        ("I paid.", "我付钱了。"),
        ("Won't you pay?", "我付钱了。"),
    ],
)
def test_a_runner_up_is_chosen_if_the_best_translation_drops_a_negation(typed, chosen):
    reader = Reader(bundled("en-zh").codec, 50)
    winner = finished(reader.codec, "我付钱了。")
    winner.runners_up = [finished(reader.codec, "我没付钱。")]
    assert reader.codec.write(choose(reader, reader.read(typed), winner)[1].ids()) == chosen


def test_a_model_that_was_taught_no_stand_in_is_given_a_familiar_name():
    translation = bundled("en-fr-classic").translate("I like a_b very much.")
    assert "a_b" in translation[:-1]
    assert bundled("en-fr-classic").read("John likes a_b.").text == "John likes Tom."


@pytest.mark.parametrize(
    ("model", "typed", "in_words", "in_digits"),
    [
        (
            "en-fr",
            "I own ninety-four goats.",
            "J'ai quatre-vingt-quatorze chèvres.",
            "I own 94 goats.",
        ),
        ("zh-en", "他种了六十三盆花。", "He grew sixty-three flowers.", "他种了63盆花。"),
    ],
)
def test_number_words_become_digits_only_if_the_model_needs_that(model, typed, in_words, in_digits):
    assert reader_that_writes(model, lambda text: in_words).read(typed).text == typed
    copies_digits = reader_that_writes(model, lambda text: "".join(filter(str.isdigit, text)))
    source = copies_digits.read(typed)
    assert (source.text, source.notes[0].kind) == (in_digits, "respelling")


@pytest.mark.parametrize(
    ("typed", "written"),
    [("48,215.5", "48 215,5"), ("60934", "60934"), ("-8", "-8"), ("2031-07-09", "2031-07-09")],
)
def test_long_digits_get_a_stand_in_only_if_the_model_needs_one(typed, written):
    sentence = f"It says {typed}."
    assert not reader_that_writes("en-fr", lambda text: written).read(sentence).stand_ins
    source = reader_that_writes("en-fr", lambda text: text[:11].replace("-", "")).read(sentence)
    assert [(one.typed, one.written) for one in source.stand_ins] == [(typed, written)]


@pytest.mark.parametrize(
    ("model", "typed", "word", "second"),
    [
        ("zh-en", "我的laptop坏了。", "laptop", "我的 Zed坏了。"),
        ("zh-en", "Ximena还没到。", "Ximena", "Zed还没到。"),
        ("en-zh", "Ximena's bag is here.", "Ximena", "Zed's bag is here."),
        ("en-zh", "I phoned Kwame.", "Kwame", "I phoned Zed."),
    ],
)
def test_a_word_to_keep_gets_a_stand_in_only_if_the_model_loses_it(model, typed, word, second):
    assert not reader_that_writes(model, str).read(typed).stand_ins
    source = reader_that_writes(model, lambda text: text.replace(word, word[:3])).read(typed)
    assert source.text.replace("Kix", "Zed") == second
    assert [one.written for one in source.stand_ins] == [word]


def test_known_names_and_rare_ordinary_words_are_left_to_the_model():
    asked = []
    texts = [
        "Mary flew to Paris on Friday.",
        "Skydiving is fun.",
        "Btw I left.",
        "Koreans love Mondays.",
    ]
    reader_that_writes("en-zh", str, asked).read_all(texts)
    reader_that_writes("zh-en", str, asked).read_all(
        ["我买了T恤。", "我们AA制吧。", "这个视频xswl。"]
    )
    assert not asked


def test_a_lone_word_loses_its_capital_only_if_that_shatters_it():
    reader = reader_that_writes("en-zh", str)
    assert [reader.read(text).text for text in ("Window", "Paris", "Yes", "Window seat")] == [
        "window",
        "Paris",
        "Yes",
        "Window seat",
    ]


def test_a_label_loses_its_capital_for_the_model_alone():
    reader = reader_that_writes("en-fr", str)
    source = reader.read("Idea: walk.")
    assert source.text == "idea: walk."
    assert reader.write(source, reader.codec.target_ids("idée : marche."))[0].text[:4] == "Idée"
    assert reader_that_writes("en-zh", str).read("Mark: hello.").text == "Mark: hello."


@pytest.mark.parametrize(
    ("typed", "attended", "expected"),
    [
        ("他画了**猫**。", ("cat", "on"), "He drew a **cat** on it."),
        ("他画了猫™。", ("a",), "He drew a cat™ on it."),
    ],
)
def test_a_mark_does_not_end_on_a_small_word(typed, attended, expected):
    reader = reader_that_writes("zh-en", str)
    source, ids = reader.read(typed), reader.codec.target_ids("He drew a cat on it.")
    rows = [word.strip() in attended for word in reader.codec.target.surfaces(ids)]
    attention = torch.tensor(rows).float()[:, None].expand(-1, len(source.ids))
    assert reader.write(source, ids, attention)[0].text == expected


def test_the_first_reading_stays_if_none_is_better_and_plain_text_is_not_tried():
    asked = []
    reader = reader_that_writes("en-fr", lambda text: "Non.", asked)
    reader.read_all(["The city is pretty.", "I had two dogs in 2019.", "a_b " + "word " * 300])
    reader.split("Print a_b twice, " * 20)
    assert not asked
    assert reader.read("Print a_b twice.").text == "Print Zed twice."
    assert len(asked) == len(set(asked)) == 6


@pytest.mark.parametrize(
    ("typed", "candidates", "chosen", "named"),
    [
        ("I saw 75 cows.", ["J'ai vu 57 vaches.", "Oui.", "J'ai vu 75 vaches."], 2, ["75"]),
        ("I saw a_b.", ["J'ai vu.", "J'ai vu Zed.", "Je vois Zed."], 1, ["a_b"]),
        ("I saw 75 cows.", ["J'ai vu 75 vaches.", "Je vois 75 vaches."], 0, []),
        ("I saw 75 cows.", ["J'ai vu 57 vaches.", "Oui."], 0, []),
    ],
)
def test_a_runner_up_is_chosen_only_if_it_keeps_more(typed, candidates, chosen, named):
    reader = reader_that_writes("en-fr", str)
    winner, *others = nodes = [finished(reader.codec, text) for text in candidates]
    winner.runners_up = others
    source, best = choose(reader, reader.read(typed), winner)
    assert best is nodes[chosen]
    assert [note.detail for note in source.notes if note.kind == "runner_up"] == named


def test_a_stutter_is_put_back_once():
    reader = reader_that_writes("en-fr", str)
    ids = reader.codec.target_ids("Ouvre Zed Zed ici.")
    assert reader.write(reader.read("Open a_b here."), ids)[0].text == "Ouvre a_b ici."


def test_every_view_shows_the_runner_up_that_was_chosen(french, monkeypatch):
    typed = "The children are playing in the garden."
    winner = french.trace(typed, 4)
    monkeypatch.setattr(french.reader, "faults", lambda _, ids: ["7"] * (ids == winner.target_ids))
    trace = french.trace(typed, 4)
    assert trace.text != winner.text and [note.kind for note in trace.notes] == ["runner_up"]
    assert [one.token for one in trace.tree if one.fate == "chosen"] == [
        s.token for s in trace.steps
    ]
    assert french.translate(typed, 4) == trace.text
    assert padding_drift(french, typed, 0, 4).unmasked.text == trace.text
    assert steer(french, typed, beam_size=4).text == trace.text


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("Amara bought 12 stamps.", ["Amara", "12"]),
        ("I have 3,468 books.", ["3 468"]),
        ("We saw ninety-seven birds.", ["97|quatre-vingt-dix-sept"]),
        ("The train leaves at 6:48.", ["6 h 48"]),
        ("I get up at 6:05 pm.", ["18 h 05"]),
        ("She was born in 1987.", ["en 1987"]),
        ("It is minus 46 degrees.", ["-46"]),
    ],
)
def test_a_model_that_was_taught_no_stand_in_keeps_names_and_numbers(typed, kept):
    translation = bundled("en-fr-classic").translate(typed)
    assert all(re.search(part, translation[:-1]) for part in kept), translation


@pytest.mark.parametrize("typed", ["It is 46°C.", "It is -48°C.", "I paid €6.70.", "It rose 7.4%."])
def test_a_unit_is_never_respelt_with_digits_that_the_model_lacks(typed):
    translator = bundled("en-fr-classic")
    assert translator.codec.source.byte_ids.isdisjoint(translator.read(typed).ids)


def test_a_familiar_name_is_not_found_inside_a_word():
    source = Source("", "Tom", stand_ins=(StandIn("Tom", "a_b", "a_b"),))
    text = "Tomorrow I see Tom."
    assert apply_edits(text, put_back(source, text)[0], [])[0] == "Tomorrow I see a_b."


def test_two_quantities_that_share_a_stand_in_are_both_put_back():
    reader = reader_that_writes("en-fr", lambda text: re.sub("[0-9]", "", text))
    source = reader.read("We meet on May 3 5:20 pm.")
    assert [one.written for one in source.stand_ins] == ["3 mai 17 h 20"]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Call 06 12 34 56 78 now.", "Call 263 now."),
        ("Call 138 1234 5678 now.", "Call 263 now."),
        ("WE MEET ON MAY 3.", "We meet on May 3."),
    ],
)
def test_grouped_telephone_numbers_and_months_in_capitals_need_no_second_try(typed, read):
    assert Reader(bundled("en-zh").codec, 50).read(typed).text == read


def test_the_word_minus_is_a_sign_only_before_degrees():
    assert lost_numbers("It is minus 12 degrees.", "Il fait 12 degrés.", "en", "fr") == ["-12"]
    assert not lost_numbers("Ten minus three", "Otez trois de dix", "en", "fr")
