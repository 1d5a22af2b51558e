"""The Chinese pages keep in step with the English ones."""

import re

import pytest

from benchmarks.harness import ROOT


def outline(path):
    """The headings' levels, and the code without its comments."""
    parts = path.read_text(encoding="utf-8").split("```")
    headings = re.findall(r"^#+ ", "".join(parts[::2]), re.MULTILINE)
    return headings, [re.sub("#.*", "", code) for code in parts[1::2]]


@pytest.mark.parametrize("name", ["book.md", "exercises.md", "masking.md"])
def test_a_page_has_the_same_sections_and_code(name):
    assert outline(ROOT / "docs/zh" / name) == outline(ROOT / "docs" / name)
