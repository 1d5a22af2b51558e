"""Results go to stdout, and everything else to stderr."""

import sys

from seq2seq.errors import Seq2SeqError


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def show(result: str) -> None:
    """Writes `result` and a line break, in UTF-8 whatever the locale, or raises."""
    try:
        # A buffer of its own: under `python -u`, sys.stdout drops the rest of a short write.
        with open(sys.stdout.fileno(), "wb", closefd=False) as stdout:
            stdout.write(f"{result}\n".encode(errors="surrogateescape"))
    except BrokenPipeError:
        raise  # the reader has had enough, and Typer ends quietly
    except OSError as error:
        raise Seq2SeqError(f"Cannot write the output: {error.strerror}.") from error
