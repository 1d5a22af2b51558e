"""`show`, which opens the whole page in a notebook."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from seq2seq import limits
from seq2seq.checkpoint.locate import DEFAULT_MODEL
from seq2seq.classroom.models import Models, named
from seq2seq.errors import Seq2SeqError
from seq2seq.ui.gateway import Gateway
from seq2seq.ui.setup import page_setup
from seq2seq.ui.shelf import Shelf
from seq2seq.views.document import document
from seq2seq.views.notebook import chosen_language

if TYPE_CHECKING:
    from seq2seq.classroom.widget import PageWidget


def show(
    models: Models = DEFAULT_MODEL, text: str | None = None, height: int = 800
) -> "PageWidget":
    """The live page, opened on the first of `models` and on `text`. End a cell with this call."""
    if not find_spec("anywidget"):
        raise Seq2SeqError(
            "show needs anywidget: run `%pip install anywidget`, then reload the tab."
        )
    from seq2seq.classroom.widget import PageWidget

    opening = {"language": chosen_language()}
    if text is not None:
        opening["text"] = limits.check_text(text, limits.MAX_REQUEST_CHARACTERS)
    limits.check_range("height", height, 100, 10_000)
    shelf = Shelf(in_memory=named(models))
    setup = page_setup(shelf, owner_chose=True) | {"opening": opening}
    return PageWidget(Gateway(shelf), document("page/in-notebook.js", setup), height)
