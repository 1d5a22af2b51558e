"""Rebuilds the data folder from public sources: fetch, split, translate, filter."""

from pathlib import Path


def ensure(data: Path, name: str) -> Path:
    """The path of a corpus, such as "more.en-zh/cedict.tsv", built first if it is missing."""
    path = data / name
    if not path.exists():
        # Imported here, so that a finished folder needs none of the tools that build it.
        from recipes.corpora.build import build, save

        save(path, build(data, name))
    return path
