"""What is timed: sentences made up from parts, so that no corpus is needed."""

import random
from itertools import product

FILE_LINES = {"short": 1500, "long": 400}

_SUBJECTS = (
    "My neighbor", "The new teacher", "Her younger brother", "Our doctor", "An old friend",
    "The driver", "His wife", "A tourist", "The manager", "Your cousin", "The waiter", "Nobody",
)  # fmt: skip
_PREDICATES = (
    "forgot the keys", "painted the kitchen", "missed the last train", "wrote a long letter",
    "sold the car", "opened a small shop", "called the police", "lost a blue umbrella",
    "cooked dinner", "read the report", "broke a window", "changed the plan", "found some money",
    "asked for help",
)  # fmt: skip
_ENDINGS = (
    "", " yesterday", " this morning", " again", " last week", " in Paris", " before noon",
    " after work", " on Sunday", " by mistake", " at night", " for us",
)  # fmt: skip
_LINKS = (", but ", " because ", ", and then ", " while ", ", although ")


def sentences(kind: str, count: int) -> list[str]:
    """A "short" sentence is one clause, about 7 words; a "long" one is three, about 22."""
    generator = random.Random(kind)
    clauses = [f"{a} {b}{c}" for a, b, c in product(_SUBJECTS, _PREDICATES, _ENDINGS)]
    generator.shuffle(clauses)
    if kind == "short":
        return [clauses[index % len(clauses)] + "." for index in range(count)]
    made = []
    for _ in range(count):
        first, *others = generator.sample(clauses, 3)
        rest = (generator.choice(_LINKS) + clause[0].lower() + clause[1:] for clause in others)
        made.append(first + "".join(rest) + ".")
    return made
