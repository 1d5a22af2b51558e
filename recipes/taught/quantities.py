"""Random numbers, sums, measures, times and dates, as each language writes them."""

import zlib
from collections.abc import Callable
from functools import cache
from random import Random

import cn2an
from num2words import num2words

from seq2seq.text.months import MONTHS

# One way to put a quantity: its spellings by language. A translation uses the first.
Form = dict[str, list[str]]
Quantity = list[Form]  # forms that all mean the same

# The abbreviation, then the word in English, French and Chinese.
UNITS = [
    row.split("|")
    for row in """\
mg|milligrams|milligrammes|毫克
g|grams|grammes|克
kg|kilograms|kilogrammes|公斤|千克
kg|kilos|kilos|公斤
lb|pounds|livres|磅
oz|ounces|onces|盎司
|tons|tonnes|吨
mm|millimeters|millimètres|毫米
cm|centimeters|centimètres|厘米
m|meters|mètres|米
km|kilometers|kilomètres|公里|千米
|miles|miles|英里
ft|feet|pieds|英尺
|inches|pouces|英寸
ml|milliliters|millilitres|毫升
L|liters|litres|升
|gallons|gallons|加仑
|square meters|mètres carrés|平方米
ms|milliseconds|millisecondes|毫秒
|seconds|secondes|秒
min|minutes|minutes|分钟
W|watts|watts|瓦
V|volts|volts|伏
|calories|calories|卡路里""".splitlines()
]
_SYMBOLS = ("GB", "MB", "TB", "KB", "Hz", "GHz", "kW", "kWh", "mAh", "km/h", "m/s", "mph", "dB")
_CURRENCIES = [
    ("$", "dollars", "dollars", "美元", "美金"),
    ("€", "euros", "euros", "欧元"),
    ("£", "pounds sterling", "livres sterling", "英镑"),
    ("", "yuan", "yuans", "元", "块", "块钱"),
    ("", "yen", "yens", "日元"),
]
_UNSEEN_ONE_IN = 8


def is_long(quantity: Quantity) -> bool:
    return len(_digits_of(quantity)) > 2


def is_unseen(quantity: Quantity) -> bool:
    """Whether it is kept out of training, to be measured on. Small numbers are too few to spare."""
    return is_long(quantity) and zlib.crc32(_digits_of(quantity).encode()) % _UNSEEN_ONE_IN == 0


def form(en: list[str], fr: list[str], zh: list[str]) -> Form:
    return {"en": en, "fr": fr, "zh": zh}


@cache
def in_words(number: int) -> Form:
    english, chinese = num2words(number).replace(",", ""), cn2an.an2cn(number)
    plain = english.replace(" and ", " ")
    spellings = [
        english,
        plain,
        plain.replace("-", " "),
        english.replace("one hundred", "a hundred"),
    ]
    liang = "两" + chinese[1:] if chinese[:2] in ("二", "二百", "二千") else chinese
    return form(spellings, [num2words(number, lang="fr")], [liang, chinese][: 1 + (number > 2)])


def whole(random: Random) -> Quantity:
    """In digits, then in words."""
    number = random.choice([random.randint(2, 99)] * 3 + [random.randint(100, 999)] * 3)
    if random.random() < 0.04:
        number = random.choice([100, 1000]) * random.randint(1, 9)
    return [form(*[[str(number)]] * 3), in_words(number)]


def large(random: Random) -> Quantity:
    """With separators, then without."""
    number = random.randrange(1000, 10 ** random.choice([4, 4, 5, 5, 6, 7, 8]))
    number = round(number, random.choice([0, 0, 0, -1, -2, -3]))
    cents = f".{random.randrange(100):02}" if random.random() < 0.15 else ""
    return [_digits(f"{number:,}{cents}"), _digits(f"{number}{cents}")]


def decimal(random: Random) -> Quantity:
    before = random.randrange(random.choice([1, 10, 10, 100, 1000]))
    after = "".join(random.choices("0123456789", k=random.choice([1, 1, 2, 2, 3])))
    return [_digits(f"{before}.{after}")]


def count(random: Random) -> Quantity:
    if random.random() < 0.04:
        low = random.randint(1, 60)
        return [_digits(f"{low}-{low + random.randint(1, 40)}")]
    return random.choices([whole, large, decimal], [14, 5, 1])[0](random)


def amount(random: Random) -> Quantity:
    return random.choices([whole, large, decimal], [5, 2, 3])[0](random)


def money(random: Random) -> Quantity:
    numbers = amount(random)
    if random.random() < 0.15:  # ¥ is the yuan and the yen alike, so it stays a sign
        return _around(_figures(numbers), ["¥{}"], ["{} ¥"], ["¥{}"])
    sign, english, french, *chinese = random.choice(_CURRENCIES)
    named = _around(numbers, ["{} " + english], ["{} " + french], ["{}" + name for name in chinese])
    if not sign:
        return named
    signed = [sign + "{}"], ["{} " + sign], ["{}" + chinese[0], sign + "{}"]
    return _around(_figures(numbers), *signed) * 2 + named


def measure(random: Random) -> Quantity:
    numbers = amount(random)
    if random.random() < 0.2:
        symbol = random.choice(_SYMBOLS)
        return _around(_figures(numbers), *[["{} " + symbol, "{}" + symbol]] * 3)
    short, english, french, *chinese = random.choice(UNITS)
    names = ["{}" + name for name in chinese]
    spellings = ["{} " + english, "{} " + english.replace("ters", "tres")]
    named = _around(numbers, spellings, ["{} " + french], names)
    if not short:
        return named
    brief = ["{} " + short, "{}" + short]
    return _around(_figures(numbers), brief, brief, [names[0], brief[1]]) * 2 + named


def temperature(random: Random) -> Quantity:
    numbers = random.choice([whole, whole, decimal])(random)
    figures = _figures(numbers)
    if random.random() < 0.35:
        figures = _around(figures, ["-{}"], ["-{}"], ["-{}", "零下{}"])
        numbers = figures + _around(numbers, ["minus {}"], ["moins {}"], ["零下{}"])
    if random.random() < 0.4:
        return _around(numbers, ["{} degrees"], ["{} degrés"], ["{}度"])
    scale, chinese = random.choice([("Celsius", "摄氏度")] * 2 + [("Fahrenheit", "华氏度")])
    sign = "°" + scale[0]
    signed = ["{}" + sign, "{} " + sign], ["{} " + sign], ["{}" + sign]
    named = ["{} degrees " + scale], ["{} degrés " + scale], ["{}" + chinese]
    return _around(figures, *signed) * 3 + _around(numbers, *named)


def percent(random: Random) -> Quantity:
    numbers = random.choice([whole, decimal])(random)
    signed = _around(numbers[:1], ["{}%", "{} percent"], ["{} %"], ["{}%"])
    return signed + _around(numbers[1:], ["{} percent"], ["{} pour cent"], ["百分之{}"])


def ordinal(random: Random) -> Quantity:
    number = random.choice([random.randint(2, 99), random.randint(2, 300)])
    spelled = [[num2words(number, to="ordinal", lang=language)] for language in ("en", "fr")]
    return [
        form([num2words(number, to="ordinal_num")], [f"{number}e"], [f"第{number}"]),
        form(spelled[0], spelled[1], [f"第{cn2an.an2cn(number)}"]),
    ]


def time(random: Random) -> Quantity:
    hour = random.randrange(24)
    minute = random.choice([0, 30, random.randrange(0, 60, 5), *[random.randrange(60)] * 3])
    dial = hour % 12 or 12
    if random.random() < 0.5:
        return _plain_time(random.choice([dial, dial, hour or 12]), minute)
    periods = ["凌晨"] * 6 + ["早上"] * 3 + ["上午"] * 3 + ["中午"] + ["下午"] * 5 + ["晚上"] * 6
    clock = f"{dial}:{minute:02}" if minute else str(dial)
    marks = [" am", " a.m.", "am", " AM"] if hour < 12 else [" pm", " p.m.", "pm", " PM"]
    return [
        form(
            [clock + mark for mark in marks],
            [_french_time(hour, minute)],
            [periods[hour] + text for text in _chinese_times(dial, minute)],
        )
    ]


def date(random: Random) -> Quantity:
    year, month, day = random.randint(1850, 2060), random.randint(1, 12), random.randint(1, 31)
    if random.random() < 0.1:
        return [form(*[[f"{year}-{month:02}-{day:02}"]] * 3)]
    name, nth = MONTHS["en"][month - 1], num2words(day, to="ordinal_num")
    english = [f"{name} {day}", f"{name} {nth}", f"{name[:3]} {day}"]
    day_first = [f"{day} {name}", f"{nth} {name}", f"the {nth} of {name}"]
    french = f"{day if day > 1 else '1er'} {MONTHS['fr'][month - 1]}"
    chinese = [
        f"{write(month)}月{write(day)}{word}" for write in (str, cn2an.an2cn) for word in "日号"
    ]
    if random.random() < 0.4:
        return [form(english + day_first, [french], chinese)]
    years = [year, year, cn2an.an2cn(year, "direct"), year]
    return [
        form(
            [f"{text}, {year}" for text in english] + [f"{text} {year}" for text in day_first],
            [f"{french} {year}"],
            [f"{written}年{text}" for written, text in zip(years, chinese, strict=True)],
        )
    ]


KINDS: dict[str, Callable[[Random], Quantity]] = {
    kind.__name__: kind
    for kind in (count, money, measure, temperature, percent, ordinal, time, date)
}


def _digits_of(quantity: Quantity) -> str:
    return "".join(filter(str.isdigit, quantity[0]["en"][0]))


def _digits(english: str) -> Form:
    return form([english], [english.replace(",", " ").replace(".", ",")], [english])


def _figures(numbers: Quantity) -> Quantity:
    return [number for number in numbers if number["en"][0][0].isdigit()]


def _around(numbers: Quantity, en: list[str], fr: list[str], zh: list[str]) -> Quantity:
    """Each form of a number, inside each language's patterns."""
    return [
        {
            language: [pattern.format(text) for pattern in patterns for text in number[language]]
            for language, patterns in form(en, fr, zh).items()
        }
        for number in numbers
    ]


def _french_time(hour: int, minute: int) -> str:
    return f"{hour} h {minute:02}" if minute else f"{hour} h"


def _chinese_times(hour: int, minute: int) -> list[str]:
    hours = [f"{hour}点", f"{in_words(hour)['zh'][0]}点"]
    clock = f"{hour}:{minute:02}"
    if not minute:
        return [*hours, hours[1] + "钟", clock]
    spelled = hours[1] + "零" * (minute < 10) + cn2an.an2cn(minute)
    fraction = {15: "一刻", 30: "半", 45: "三刻"}.get(minute)
    by_fraction = [text + fraction for text in hours] if fraction else []
    return [f"{hours[0]}{minute:02}分", spelled + "分", spelled, clock, *by_fraction]


def _plain_time(hour: int, minute: int) -> Quantity:
    """With no am or pm: in digits, then in words."""
    chinese = _chinese_times(hour, minute)
    figures = form([f"{hour}:{minute:02}"], [_french_time(hour, minute)], chinese)
    if not 1 < hour < 12 or minute % 5 or minute == 5:
        return [figures]
    name, following = in_words(hour)["en"][0], in_words(hour + 1)["en"][0]
    hours = f"{in_words(hour)['fr'][0]} heures"
    if not minute:
        return [figures, form([f"{name} o'clock"], [hours], chinese[1:3])]
    part = {15: "a quarter", 30: "half", 45: "a quarter"}.get(minute)
    part = part or in_words(min(minute, 60 - minute))["en"][0]
    english = f"{part} past {name}" if minute <= 30 else f"{part} to {following}"
    minutes = in_words(minute)
    french = f"{hours} {({15: 'et quart', 30: 'et demie'}).get(minute, minutes['fr'][0])}"
    spoken = [english, english.removeprefix("a "), f"{name} {minutes['en'][0]}"]
    return [figures, form(spoken, [french], [chinese[-1] if minute == 30 else chinese[1]])]
