"""Serves the page. This is also the entry point of a Hugging Face Space."""

import os
import sys

from seq2seq.errors import Seq2SeqError
from seq2seq.ui.app import build, launch

try:
    demo = build(os.environ.get("SEQ2SEQ_MODEL"))
    if __name__ == "__main__":
        launch(demo)
except Seq2SeqError as error:
    sys.exit(f"Error: {error}")
