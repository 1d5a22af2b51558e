"""What people type, and the right result. Every interface is held to this one table."""

import re

RUN_ON = ", and ".join(
    f"my {who} bought {count} apples at the market near the old bridge"
    for count, who in enumerate(["brother", "sister", "uncle", "aunt", "friend", "mother"], 21)
)
MARKUP = "<eos> <pad> <img src=x onerror=alert(1)> ${6*7} {{x}} `code`"


def same_as(plain):
    return lambda out, translate: out == translate(plain)


def joined(template, *parts):
    return lambda out, translate: out == template.format(*map(translate, parts))


def has(*parts):
    return lambda out, translate: all(part in out for part in parts)


def matches(pattern):
    return lambda out, translate: re.fullmatch(pattern, out)


def unchanged(text):
    return text, lambda out, translate: out == text


FRENCH = {
    "two sentences": ("I'm tired. She's kind.", joined("{} {}", "I'm tired.", "She's kind.")),
    "paragraphs": (
        "I sing.\n\nWe eat.\nHe runs.",
        joined("{}\n\n{}\n{}", "I sing.", "We eat.", "He runs."),
    ),
    "abbreviation": ("Dr. Kim paid 4.75 euros.", has("Kim a payé 4,75 euros.")),
    "curly": ("I’m tired.", same_as("I'm tired.")),
    "odd spaces": ("\ufeffWe\u00a0are\u202fvery\u2009  happy.", same_as("We are very happy.")),
    "decomposed": ("The cafe\u0301 is open.", same_as("The café is open.")),
    "full-width": ("Ｉ ａｍ ｃｏｌｄ． Ｉ ｒｕｎ！", same_as("I am cold. I run!")),
    "capitals": ("WHERE IS MY BAG?", same_as("Where is my bag?")),
    "lower case": ("where is my bag", same_as("Where is my bag?")),
    "emoji": ("We won. 🎉 It rains.", joined("{} 🎉 {}", "We won.", "It rains.")),
    "emoji inside": ("I like 👩‍💻 my job.", joined("{} 👩‍💻", "I like my job.")),
    "url": (
        "Open https://example.org/a?b=1&c=2 today.",
        has("https://example.org/a?b=1&c=2 ", "aujourd'hui"),
    ),
    "e-mail": ("Write to ana.b@example.com tomorrow.", has("à ana.b@example.com", "demain")),
    "number": ("It costs 647.19 euros.", has("647,19")),
    "name": ("Tariq is here.", has("Tariq est")),
    "empty": unchanged(""),
    "spaces": unchanged("   "),
    "dash": unchanged("-"),
    "dots": unchanged("..."),
    "digits": unchanged("42"),
    "repetition": ("no no no no no no no no", lambda out, translate: 0 < len(out) < 200),
    "one word": ("window", matches("(?i)fenêtre")),
    "wrapped": (
        "The train that leaves from the main station in the\nmorning is always full.",
        same_as("The train that leaves from the main station in the morning is always full."),
    ),
    "list": ("- milk\n- bread\nsugar", joined("- {}\n- {}\n{}", "milk", "bread", "sugar")),
    "run-on": (RUN_ON, has(*map(str, range(21, 27)))),
    "spacing": (
        "Look: is it the man's? Yes; it is!",
        lambda out, translate: not re.search(r"\S[?!:;]| '|' ", out),
    ),
    "markup": (
        MARKUP,
        lambda out, translate: out.strip() and "�" not in out and "<unk>" not in out,
    ),
}

CASES = {name: ("en-fr", *case) for name, case in FRENCH.items()} | {
    "traditional": ("zh-en", "這隻貓看著我們。", same_as("这只猫看着我们。")),
    "narrow marks": ("zh-en", "你累了吗?我不累.", joined("{} {}", "你累了吗？", "我不累。")),
    "chinese marks": ("en-zh", "Hello, are you busy? I am tired.", matches(r"\w+，\w+？\w+。")),
}
