"""Records that draw themselves in a notebook, with the page's own view modules."""

import os
from html import escape

_PLAIN_CHARACTERS = 1000


class Drawn:
    """A record whose class has its name in `standalone/records.js`."""

    def drawn(self) -> object:
        """What its view is given, as JSON."""
        return self

    def _repr_html_(self) -> str:
        """A frame keeps the notebook's styles, shortcuts and MathJax away from the view.

        A notebook that is not trusted drops the frame. The plain text is for that case.
        """
        from seq2seq.views.document import document  # only a notebook needs it

        kind = next(base for base in type(self).__mro__ if Drawn in base.__bases__).__name__
        data = {"kind": kind, "record": self.drawn(), "language": chosen_language()}
        return (
            f'<div><iframe title="{kind}" style="display:block;width:100%;height:0;border:0" '
            f'srcdoc="{escape(document("standalone/output.js", data))}"></iframe>'
            '<pre class="tex2jax_ignore mathjax_ignore" style="white-space:pre-wrap">'
            f"{escape(repr(self)[:_PLAIN_CHARACTERS])}</pre></div>"
        )


def chosen_language() -> str:
    """Empty to follow the browser."""
    return os.environ.get("SEQ2SEQ_LANGUAGE", "")
