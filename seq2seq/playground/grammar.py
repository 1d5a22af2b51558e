"""A small English-French grammar, with agreement, adjective order and negation."""

from random import Random

from seq2seq.corpus.pairs import Pair

# English, French, and whether it is feminine. Both languages add an s for the plural.
_NOUNS = (
    ("cat", "chat", False),
    ("cow", "vache", True),
    ("dog", "chien", False),
    ("girl", "fille", True),
    ("boy", "garçon", False),
    ("hen", "poule", True),
    ("rabbit", "lapin", False),
    ("turtle", "tortue", True),
)
# English, French, and whether it stands before its noun. The feminine adds an e.
_ADJECTIVES = (
    ("small", "petit", True),
    ("black", "noir", False),
    ("big", "grand", True),
    ("happy", "content", False),
    ("slow", "lent", False),
)
# English, then the French singular and plural.
_VERBS = (
    ("see", "voit", "voient"),
    ("follow", "suit", "suivent"),
    ("find", "trouve", "trouvent"),
    ("draw", "dessine", "dessinent"),
)


def sentence(random: Random, held_out: bool) -> Pair:
    """Each subject and verb have one object that they meet only in the held-out sentences."""
    who, does = random.randrange(len(_NOUNS)), random.randrange(len(_VERBS))
    stranger = (who + does + 1) % len(_NOUNS)
    whom = random.choice([n for n in range(len(_NOUNS)) if (n == stranger) == held_out])
    is_plural, is_denied = random.random() < 0.4, random.random() < 0.3
    subject = _phrase(who, is_plural, random.choice([*_ADJECTIVES, None]))
    thing = _phrase(whom, random.random() < 0.4)
    verb, *forms = _VERBS[does]
    if is_denied:
        action = f"{'do' if is_plural else 'does'} not {verb}", f"ne {forms[is_plural]} pas"
    else:
        action = verb if is_plural else f"{verb}s", forms[is_plural]
    english, french = map(" ".join, zip(subject, action, thing, strict=True))
    return f"{english} .", f"{french} ."  # in the book's spelling: lower case, and a lone full stop


def _phrase(index: int, is_plural: bool, quality: tuple[str, str, bool] | None = None) -> Pair:
    noun, nom, is_feminine = _NOUNS[index]
    plural = "s" if is_plural else ""
    english, french = [noun + plural], [nom + plural]
    if quality:
        adjective, adjectif, comes_first = quality
        english.insert(0, adjective)
        french.insert(0 if comes_first else 1, adjectif + "e" * is_feminine + plural)
    article = "les" if is_plural else "la" if is_feminine else "le"
    return " ".join(["the", *english]), " ".join([article, *french])
