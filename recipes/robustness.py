"""How often names and numbers arrive, and what hurried typing costs."""

import random
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from seq2seq.corpus.pairs import Pair
from seq2seq.text.verbatim import lost_numbers
from seq2seq.training.evaluation import evaluate
from seq2seq.translator import Translator

# Those that a model has met in training are dropped before measuring.
NAMES = """
Adaeze Oluwaseun Thandeka Chidubem Nkechi Folasade Temitope Sipho Lerato Kwabena Abimbola Zanele
Wanjiru Makena Tendai Rutendo Ayodele Ngozika Eleonor Saoirse Caoimhe Tadhg Oisin Eilidh Bronagh
Rhiannon Gethin Maelys Gwenael Soline Ottilie Annelie Torvald Sigrun Eskild Solvei Aatos Venla
Ilmari Kaisu Zbyszek Wiola Bozena Jarmila Radoslava Miloslav Ksenija Dragica Anzhela Timofei
Yevhenia Oksanka Emircan Zeynep Gulsen Berkay Farnaz Behnaz Dariush Shirin Nasreen Rashida Yousra
Marwane Ilyes Sohaib Aarav Ishaan Ananya Devika Pranav Kavya Tanvi Harpreet Sukhdeep Nirmal
Haruto Yuzuki Sakurako Minjun Seoyeon Jiwoo Haoran Zixuan Yichen Xinyi Jiahui Wenjing Thuy Quynh
Somchai Niran Keahi Leilani Anahera Tamati Itzel Xochitl Yaretzi Nayeli Thiago Joaquina Iker
Ainhoa Maitane Brayden Kaylee Jaxon Braelyn Kinsley Maddox Paisleigh Tavion Deshawn Shanice Marlowe
""".split()  # noqa: SIM905
_FRAMES = {
    "en": {
        "names": (
            "{} is waiting outside.", "I had lunch with {}.", "Have you seen {} today?",
            "{} bought a new bike.", "This letter is for {}.", "Tell {} to come home.",
            "Why is {} so angry?", "We really miss {}.",
        ),
        "numbers": (
            "The farm has {} cows.", "She saved {} dollars.", "We walked {} meters.",
            "This jacket costs {} euros.", "They sold {} tickets.", "I owe him {} yuan.",
        ),
    },
    "zh": {
        "names": (
            "{}在外面等着。", "我和{}吃了午饭。", "你今天见到{}了吗？", "{}买了一辆新自行车。",
            "这封信是给{}的。", "叫{}回家。", "{}为什么这么生气？", "我们很想念{}。",
        ),
        "numbers": (
            "农场有{}头牛。", "她存了{}美元。", "我们走了{}米。", "这件外套要{}欧元。",
            "他们卖了{}张票。", "我欠他{}元。",
        ),
    },
}  # fmt: skip


@dataclass(frozen=True)
class Robustness:
    names: float  # the share that arrives unchanged
    unseen_names: int
    numbers: float
    hurried_cost: float  # BLEU lost with no capitals and no full stop


def measure(translator: Translator, seen: Iterable[str], valid: Sequence[Pair]) -> Robustness:
    """`seen` is all the text that the model was trained on."""
    words = {word for text in seen for word in re.findall(r"[A-Z][a-z]+", text)}
    unseen = [name for name in NAMES if name not in words]
    hurried = [(source.lower().rstrip(".。"), target) for source, target in valid]
    return Robustness(
        names=names_that_arrive(translator, unseen),
        unseen_names=len(unseen),
        numbers=numbers_that_arrive(translator),
        hurried_cost=evaluate(translator, valid).bleu - evaluate(translator, hurried).bleu,
    )


def names_that_arrive(translator: Translator, names: Sequence[str]) -> float:
    frames = _FRAMES[translator.config.source_language or "en"]["names"]
    named = [(frame.format(name), name) for frame in frames for name in names]
    outputs = translator.translate([sentence for sentence, _ in named])
    arrived = [
        name in re.findall(r"[A-Za-z]+", output)
        for (_, name), output in zip(named, outputs, strict=True)
    ]
    return sum(arrived) / len(arrived)


def numbers_that_arrive(translator: Translator, a_frame: int = 50) -> float:
    generator = random.Random(0)
    counted = [
        frame.format(_number(generator, money=bool(re.search("dollars|euros|yuan|元", frame))))
        for frame in _FRAMES[translator.config.source_language or "en"]["numbers"] * a_frame
    ]
    lost = list(map(lost_numbers, counted, translator.translate(counted)))
    return lost.count([]) / len(lost)


def _number(generator: random.Random, money: bool) -> str:
    """Two to four digits; half of the sums of money have cents."""
    digits = generator.randint(2, 4)
    whole = generator.randrange(10 ** (digits - 1), 10**digits)
    cents = money and generator.random() < 0.5
    return f"{whole}.{generator.randint(1, 99):02}" if cents else str(whole)
