"""Units, currencies, dates and times of day: what counts as lost, and what is then put back."""

import pytest

from seq2seq.text.quantities import lost_quantities, quantities
from seq2seq.text.reader import Reader
from tests.conftest import bundled
from tests.test_second_tries import reader_that_writes

# The languages, a source, its quantity, a right and a wrong translation, and what is put back.
CASES = [
    ("en-fr", "It hit 31°C.", "31°C", "Il a fait 31 °C.", "Il a fait 31 livres.", "31 °C"),
    ("en-zh", "Add 0.2 mg.", "0.2 mg", "加0.2毫克。", "加0.2克。", "0.2mg"),
    ("en-zh", "Add 40 g.", "40 g", "加40克。", "加40千克。", "40g"),
    ("en-zh", "I paid £35.", "£35", "我付了35英镑。", "我付了35美元。", "£35"),
    ("en-fr", "I paid $1,300.", "$1,300", "J'ai payé 1 300 dollars.", "1 300 €.", "1 300 $"),
    ("en-zh", "Run six miles.", "six miles", "跑六英里。", "跑六公里。", "6英里"),
    ("zh-en", "它要八十元。", "八十元", "It is 80 yuan.", "It is 80 dollars.", "80 yuan"),
    ("zh-en", "夜里零下两度。", "零下两度", "It is -2°.", "It is -2 years.", "-2 degrees"),
    ("zh-en", "涨了百分之四十二。", "百分之四十二", "Up 42 percent.", "Up 42 times.", "42%"),
    ("en-zh", "Up 42 percent.", "42 percent", "涨了百分之四十二。", "涨了四十二。", "42%"),
    ("en-zh", "Come on June 14.", "June 14", "六月十四日来。", "16月14日来。", "6月14日"),
    ("en-zh", "By 2nd of January", "2nd of January", "1月2日前", "11月2日前", "1月2日"),
    ("en-fr", "Oct 1, 2031", "Oct 1, 2031", "1er oct. 2031", "1 mai 2031", "1er octobre 2031"),
    ("en-fr", "Come on June 9.", "June 9", "Viens le 9 juin.", "Viens le 9 juil.", "9 juin"),
    ("en-fr", "Go at 9 am.", "9 am", "Pars à neuf heures du matin.", "Pars à minuit.", "9 h"),
    (
        "zh-en",
        "上午十点走。",
        "上午十点",
        "Go at ten in the morning.",
        "At ten at night.",
        "10:00 am",
    ),
    ("zh-en", "凌晨三点走。", "凌晨三点", "Go at three at night.", "Go at 3 pm.", "3:00 am"),
    ("zh-en", "二零三零年四月九号", "二零三零年四月九号", "9 April 2030", "9 May", "April 9, 2030"),
    ("zh-en", "到2029-08-08止", "2029-08-08", "till 2029-08-08", "2029-08-08-08", "2029-08-08"),
    ("en-fr", "Go at 4:15 PM.", "4:15 PM", "Pars à 16 h 15.", "Pars à 4 h 15.", "16 h 15"),
    ("en-fr", "Go at 12:10 am.", "12:10 am", "À minuit dix.", "À 12 h 10.", "0 h 10"),
    ("en-zh", "Go at 7pm.", "7pm", "晚上7点走。", "早上7点走。", "晚上7:00"),
    ("zh-en", "下午三点半走。", "下午三点半", "Go at 3:30 p.m.", "Go at 3:30 am.", "3:30 pm"),
    ("zh-en", "晚上两点才睡。", "晚上两点", "Bed at 2 am.", "Bed at 2 pm.", "2:00 am"),
]


@pytest.mark.parametrize(("model", "source", "typed", "right", "wrong", "written"), CASES)
def test_a_quantity_is_lost_with_its_unit_month_or_period(
    model, source, typed, right, wrong, written
):
    languages = model.split("-")
    assert lost_quantities(source, right, *languages) == []
    assert lost_quantities(source, wrong, *languages) == [typed]
    assert [claim.text for claim in quantities(source, *languages)] == [written]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "She has two degrees and two feet."),
        ("en", "You may 3 times retry."),
        ("en", "Step 4 Go left for 5 more."),
        ("en", "It costs €10-20."),
        ("en", "March 45 soldiers out."),
        ("en", "5 \u017fquare meters, \u017fept 5"),  # a long s is an s if case is ignored
        ("zh", "这是二元分类。"),
        ("zh", "我有三点想法。"),
        ("zh", "晚上一点也不热。"),
    ],
)
def test_what_only_looks_like_a_quantity_is_left(language, text):
    assert list(quantities(text, language, "fr")) == []


def test_a_quantity_gets_a_stand_in_only_if_the_model_changes_it():
    typed = "We land at 6:40 pm."
    assert not reader_that_writes("en-fr", lambda text: "À 18 h 40.").read(typed).stand_ins
    reader = reader_that_writes("en-fr", lambda text: text.replace(" pm", ""))
    source = reader.read(typed)
    ids = reader.codec.target_ids(source.text.replace("We land at", "À"))
    assert reader.write(source, ids)[0].text == "À 18 h 40."


@pytest.mark.parametrize(
    ("model", "typed", "read"),
    [
        ("en-zh", "Due Nov. 4 or 9 Sept.", "Due November 4 or 9 September."),
        (
            "en-fr",
            "It was -4°C, so I paid €1,200.",
            "It was -4 degrees Celsius, so I paid 1,200 euros.",
        ),
        ("en-zh", "Jan is here.", "Jan is here."),
        ("en-zh", "A hundred and six came.", "106 came."),
        ("en-zh", "Two hundred came.", "Two hundred came."),
        ("zh-en", "来了三百零七个人。", "来了307个人。"),
    ],
)
def test_short_months_long_numerals_and_unknown_signs_are_respelt(model, typed, read):
    assert Reader(bundled(model).codec, 50).read(typed).text == read
