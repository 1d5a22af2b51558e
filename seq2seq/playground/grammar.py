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
    """Each noun has one adjective that it meets only in the held-out sentences."""
    is_plural, is_denied = random.random() < 0.4, random.random() < 0.3
    has_adjective = held_out or random.random() < 0.8
    subject = _phrase(random, is_plural, has_adjective, held_out)
    thing = _phrase(random, random.random() < 0.4, has_adjective=False)
    verb, *forms = random.choice(_VERBS)
    if is_denied:
        action = f"{'do' if is_plural else 'does'} not {verb}", f"ne {forms[is_plural]} pas"
    else:
        action = verb if is_plural else f"{verb}s", forms[is_plural]
    english, french = map(" ".join, zip(subject, action, thing, strict=True))
    return f"{english} .", f"{french} ."  # in the book's spelling: lower case, and a lone full stop


def _phrase(random: Random, is_plural: bool, has_adjective: bool, held_out: bool = False) -> Pair:
    index = random.randrange(len(_NOUNS))
    noun, nom, is_feminine = _NOUNS[index]
    plural = "s" if is_plural else ""
    english, french = [noun + plural], [nom + plural]
    if has_adjective:
        stranger = _ADJECTIVES[index % len(_ADJECTIVES)]
        allowed = [one for one in _ADJECTIVES if (one is stranger) == held_out]
        adjective, adjectif, comes_first = random.choice(allowed)
        english.insert(0, adjective)
        french.insert(0 if comes_first else 1, adjectif + "e" * is_feminine + plural)
    article = "les" if is_plural else "la" if is_feminine else "le"
    return " ".join(["the", *english]), " ".join([article, *french])
