"""What the rules give a model to read, and what they make of its answer. No model runs here."""

from decimal import Decimal

import cn2an
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from seq2seq.text.editing import Edit, apply_edits
from seq2seq.text.number_check import lost_numbers
from seq2seq.text.numerals import numerals, write_large
from seq2seq.text.pairs import as_read
from seq2seq.text.rules import apply
from seq2seq.text.rules.draft import Draft
from tests.conftest import bundled

PIECES = [
    *"ab AB 1 23 .,:;!?-()'\"*_#@$%{}[]<>/\\+=^~&|`好，。“”½²😀❤",
    *("www.", "cat ", "NOT ", "Zed", "e-", "<b>", "</b>", "!!", "555-", "1234", "万", " million"),
]
MESSY = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


def reader(model):
    return bundled(model).reader


def answer(model, typed, written, attended=None):
    """The translation if the model writes this. Each token looks at the word that it is given."""
    own = reader(model)
    source, ids = own.read(typed), own.codec.target_ids(written)
    attention = None
    if attended:
        source_words = _word_of_each_token(own.codec.source, source.ids)
        looks_at = [attended[word] for word in _word_of_each_token(own.codec.target, ids)]
        attention = torch.tensor([[float(a == b) for b in source_words] for a in looks_at])
    return own.write(source, ids, attention)[0]


def _word_of_each_token(tokenizer, ids):
    starts = torch.tensor([tokenizer.tokens[index].startswith("▁") for index in ids])
    return (starts.cumsum(0) - 1).tolist()


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("You should NEVER swim here.", "You should never swim here."),
        ("PLEASE DON'T WAKE ME", "Please don't wake me"),
        ("We flew to PARIS with NASA.", "We flew to Paris with NASA."),
        ("Show US the way.", "Show us the way."),
        ("I can't find IT.", "I can't find it."),
        ("WHO took my pen?", "Who took my pen?"),
        ("I AM ready at 7 AM.", "I am ready at 7 AM."),
        ("She has A boat.", "She has a boat."),
        ("The US and the WHO hired IT staff.", None),
        ("US ships carry vitamin A tablets.", None),
        ("That is sooo cooool", "That is so cool"),
    ],
)
def test_stressed_words_are_read_plainly(typed, plain):
    source = reader("en-fr").read(typed)
    assert source.text == (plain or typed)
    assert [note.kind for note in source.notes] == ["respelling"] * bool(plain)


@pytest.mark.parametrize("model", ["en-fr", "zh-en"])
@pytest.mark.parametrize(
    "thing",
    [
        *("{user}", "{{ total_due }}", "${6*7}", "%s", "%(who)s", "@red_fox", "#RainyDay"),
        *("num_steps", "maxLength", "seq2seq", "net.eval()", "X[0]", "`ls -l`", "--dry-run"),
        *("old-plan.docx", "example.org.cn", r"D:\My Files\a.txt", "/etc/hosts", "<eos>"),
        *("7 * 6 = 42", "y = x²", "CO₂", "Ctrl+Z", "C++", "GPT-2", "v1.2.3", "https://a.io/b?c=1"),
        *("10⁹", "2¾", "1 3/4", "5e-4", "+44 20 7946 0123", "555-010-7788", "13900001111"),
    ],
)
def test_what_is_not_a_word_arrives_as_typed(model, thing):
    frame, written = ("She typed {} there.", "Elle a tapé {} ici.")
    if model == "zh-en":
        frame, written = "她输入了{}以后走了。", "She typed {} and left."
    (stand_in,) = reader(model).read(frame.format(thing)).stand_ins
    assert stand_in.typed == thing
    result = answer(model, frame.format(thing), written.format(stand_in.read))
    assert result.text == written.format(thing)
    assert [note.kind for note in result.notes] == ["stand_in"]


@pytest.mark.parametrize(
    "typed",
    [
        "It's a well-known and/or old e-mail, i.e. from the U.S. in 1999.",
        "He paid 3.50 for 2-3 book(s) at 10:30 on 4/7/2020.",
        'The word "cat" (a noun) is short; McDonald said so!',
    ],
)
def test_ordinary_prose_is_read_as_typed(typed):
    source = reader("en-fr").read(typed)
    assert (source.text, source.notes) == (typed, ())


def test_a_stand_in_is_never_a_word_of_the_sentence():
    result = answer("en-fr", "Zed wrote a_b to 263 people.", "Zed a écrit Kix à 263 personnes.")
    assert result.text == "Zed a écrit a_b à 263 personnes."


def test_a_dropped_stand_in_is_kept_with_a_warning():
    result = answer("en-fr", "Open a_b now.", "Ouvre maintenant.")
    assert result.text == "Ouvre maintenant. a_b"
    assert [note.kind for note in result.notes if note.is_warning] == ["lost_stand_in"]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("I want the **red** car.", "Je veux la voiture **rouge**."),
        ("I want the red <i>car</i>.", "Je veux la <i>voiture</i> rouge."),
        ("I want [the red car](https://a.io).", "Je veux [la voiture rouge](https://a.io)."),
        ("I want the red car™ [12].", "Je veux la voiture™ rouge [12]."),
        ("I want[3] the red car.", "Je veux[3] la voiture rouge."),
        ("_I want the red car._", "_Je veux la voiture rouge._"),
        ('"I want the red car."', "« Je veux la voiture rouge. »"),
        ("I want 🎉 the red car.", "Je veux la voiture rouge. 🎉"),
    ],
)
def test_marks_follow_their_words(typed, expected):
    assert reader("en-fr").read(typed).text == "I want the red car."
    result = answer("en-fr", typed, "Je veux la voiture rouge.", attended=[0, 1, 2, 4, 3])
    assert result.text == expected


@pytest.mark.parametrize(
    ("model", "typed", "read"),
    [
        ("en-fr", "We ❤️ Rome", "We love Rome"),
        ("en-fr", "The 🐈 is asleep.", "The Zed is asleep."),
        ("en-fr", "Come back!!!!", "Come back!"),
        ("en-fr", "I saw the ship,", "I saw the ship."),
        ("en-fr", "Dear Ann,", "Dear Ann,"),
        ("en-fr", "It fell in nineteen eighty-nine.", "It fell in 1989."),
        ("en-fr", "They owe $4M.", "They owe $4 million."),
        ("en-fr", "They owe 1.5 trillion euros.", "They owe 1,500 billion euros."),
        ("en-fr", "Twelve million people left.", "12 million people left."),
        ("zh-en", "一九八九年他走了。", "1989年他走了。"),
        ("zh-en", "我饿了 我们吃饭吧", "我饿了，我们吃饭吧"),
        ("zh-en", "我 想 你", "我想你"),
    ],
)
def test_respellings(model, typed, read):
    assert reader(model).read(typed).text == read


@pytest.mark.parametrize(
    ("typed", "translation"),
    [
        ("Thank you 🙏", "Merci 🙏"),
        ("Open **my_file** now.", "Ouvre **my_file** maintenant."),
        ("I owe two thousand euros.", "Je dois 2 000 euros."),
    ],
)
def test_a_translation_is_scored_by_the_same_rules(french, typed, translation):
    scored = french.score(typed, translation)
    assert (scored.text, scored.source_ids) == (translation, french.trace(typed).source_ids)
    assert french.codec.target.byte_ids.isdisjoint(scored.target_ids)


@pytest.mark.parametrize(
    ("pair", "read"),
    [
        (
            ("{a} gave <b>it</b> to %s.", "%s l'a <b>eu</b> de {a}."),
            ("Zed gave it to Kix.", "Kix l'a eu de Zed."),
        ),
        (("Open my_file.", "Ouvre mon_fichier."), None),
        (("2 + 2", "4"), None),
        (("We sing.", "Nous chantons."), None),
    ],
)
def test_training_pairs_are_read_as_typed_text_is(pair, read):
    assert as_read(pair) == (read or pair)


def test_marks_never_split_a_word():
    result = answer("en-fr", "We go *today*.", "Nous partons aujourd'hui.", attended=[0, 1, 2])
    assert result.text == "Nous partons *aujourd'hui*."


def test_a_final_comma_returns_in_chinese():
    assert answer("en-zh", "I saw the ship,", "我看见了船。").text == "我看见了船，"


@pytest.mark.parametrize(
    ("model", "typed", "written"),
    [
        ("zh-en", "他借了8万元。", ["80,000"]),
        ("zh-en", "花了90亿元。", ["9 billion"]),
        ("zh-en", "有两万三千人。", ["23,000"]),
        ("zh-en", "他要了四万五。", ["45,000"]),
        ("zh-en", "来了2到3万人。", ["20,000", "30,000"]),
        ("zh-en", "来了七八万人。", ["70,000–80,000"]),
        ("zh-en", "我月薪1.5w。", ["15,000"]),
        ("zh-en", "千万别忘了，万一下雨呢？", []),
        ("zh-en", "这是40w的灯，重三千克。", []),
        ("en-zh", "It has 7 million books.", ["700万"]),
        ("en-zh", "It cost $2.5B.", ["25亿"]),
        ("en-zh", "A quarter of a million people came.", ["25万"]),
        ("en-zh", "She has 3k followers.", ["3000"]),
        ("en-zh", "Thanks a million, I ran a 5k on a 2m path.", []),
        ("en-fr", "We sold four thousand two hundred and six.", ["4 206"]),
        ("en-fr", "Two or three thousand people came.", ["2 000", "3 000"]),
    ],
)
def test_large_numbers_keep_their_value(model, typed, written):
    stand_ins = reader(model).read(typed).stand_ins
    assert [one.written for one in stand_ins if one.read.isdigit()] == written


@settings(max_examples=400)
@given(st.integers(1, 9999), st.integers(0, 9), st.sampled_from(["en", "fr", "zh"]))
def test_a_large_number_is_read_as_it_was_written(figure, power, language):
    value = Decimal(figure * 10**power)
    assert [one.value for one in numerals(write_large(value, language), language)] == [value]
    assert [one.value for one in numerals(cn2an.an2cn(int(value)), "zh")] == [value]


@pytest.mark.parametrize(
    ("languages", "source", "right", "wrong"),
    [
        ("en fr", "Come at 8 pm.", "Viens à 20 heures.", "Viens à 18 heures."),
        ("en fr", "I have ninety-one.", "J'en ai quatre-vingt-onze.", "J'en ai quatre-vingt-un."),
        ("en fr", "It is 1,250.5 km.", "C'est 1 250,5 km.", "C'est 1,25 km."),
        ("en fr", "At 12:40 am.", "À 0 h 40.", "À 12 h 40."),
        ("en fr", "In twenty ten.", "En 2010.", "En 30."),
        ("en zh", "4 million cats", "400万只猫", "4万只猫"),
        ("en zh", "thirty-two books", "三十二本书", "三十五本书"),
        ("zh en", "她五十八岁。", "She is fifty-eight.", "She is eighteen."),
        ("zh en", "今晚-7度。", "It is minus seven tonight.", "It is 7 degrees tonight."),
        ("en fr", "At 8:20 pm.", "À 20 h 20.", "À 20 h."),
        ("zh en", "要3年-5年。", "It takes 3 to 5 years.", "It takes 3 years."),
        ("zh en", "九点十五分", "a quarter past nine", "nine o'clock"),
    ],
)
def test_the_number_note_compares_values(languages, source, right, wrong):
    assert not lost_numbers(source, right, *languages.split())
    assert lost_numbers(source, wrong, *languages.split())


@pytest.mark.parametrize("model", ["en-fr", "zh-en"])
@given(MESSY | st.text(max_size=12))
def test_no_model_reads_bytes_and_nothing_set_aside_is_lost(model, mess):
    own = reader(model)
    source = own.read(f"我看见{mess}了。" if model == "zh-en" else f"We saw {mess} there.")
    assert own.codec.source.byte_ids.isdisjoint(source.ids)
    ids = own.codec.target_ids("Oui.") if source.ids else []
    result, spans = own.write(source, ids, with_spans=True)
    assert all(one.written in result.text for one in source.stand_ins)
    assert all(0 <= start <= end <= len(result.text) for start, end in spans)


@settings(max_examples=1000)
@given(MESSY)
def test_skipping_the_rules_for_plain_prose_changes_nothing(text):
    draft = Draft(text)
    for rule in apply._NON_WORD_RULES:
        draft.take(rule(draft.rest))
    assert apply.without_non_words(text).claims == draft.claims


@given(st.lists(st.tuples(st.integers(0, 3), st.booleans()), max_size=4))
def test_an_insertion_leaves_each_span_on_its_token(insertions):
    text, spans = "un deux trois six", [(0, 2), (3, 7), (8, 13), (14, 17)]
    places = [spans[word][side] for word, side in insertions]
    edited, moved = apply_edits(text, [Edit(place, place, "**") for place in places], spans)
    assert [edited[start:end] for start, end in moved] == text.split()
