"""The stated limits, and the checks that refuse input past them."""

from seq2seq.errors import InputError

MAX_TEXT_CHARACTERS = 100_000  # one string in the library, one line of the command
MAX_REQUEST_CHARACTERS = 5_000  # one request to the page or the API
MAX_REQUEST_BYTES = 256_000
MAX_SENTENCE_TOKENS = 256  # each side of trace, score and the probes
MAX_BEAM_SIZE = 16
MAX_GRID_SIDE = 64
MAX_GRID_DEPTH = 4
MAX_NUM_STEPS = 160
MAX_LOSS_PAIRS = 8
MAX_ADDED_PADS = 32
MAX_EXPORTED_SENTENCES = 200  # each counted once for every model
MAX_REPLY_BYTES = 4_000_000
# For the Train tab:
MIN_OWN_PAIRS = 20
MAX_OWN_PAIRS_CHARACTERS = 60_000
MAX_RUN_PARAMETERS = 600_000
MAX_RUN_SECONDS = 60
# For a model that a visitor names on the Hub:
MAX_PAGE_CHECKPOINT_BYTES = 100_000_000
MAX_PAGE_VOCAB_SIZE = 100_000
MAX_PAGE_TOKEN_BYTES = 256


def for_the_page() -> dict[str, int]:
    return {name: value for name, value in globals().items() if name.startswith("MAX_")}


def check_text(text: object, limit: int = MAX_TEXT_CHARACTERS) -> str:
    if not isinstance(text, str):
        raise InputError(f"The text must be a string, not {type(text).__name__}.")
    if len(text) > limit:
        raise InputError(f"The text has {len(text):,} characters; the limit is {limit:,}.", "limit")
    return text


def check_range(name: str, value: object, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        raise InputError(f"{name} must be a whole number from {low} to {high}.", "limit")
    return value
