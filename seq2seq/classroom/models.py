"""The models that a caller names, or holds in memory."""

import os
from collections.abc import Mapping, Sequence
from itertools import chain, count

from seq2seq.checkpoint.locate import bundled_names, local_folder
from seq2seq.errors import InputError
from seq2seq.translator import Translator

Model = Translator | str | os.PathLike[str]
Models = Model | Sequence[Model] | Mapping[str, Model]


def named(models: Models) -> dict[str, Translator]:
    """A folder is named without its path, which its readers have no need to know."""
    if isinstance(models, Mapping):
        return {str(name): _loaded(model) for name, model in models.items()}
    found: dict[str, Translator] = {}
    for model in dict.fromkeys(models if isinstance(models, list | tuple) else [models]):
        translator, name = _loaded(model), _name(model)
        names = chain([name], (f"{name} {number}" for number in count(2)))
        found[next(name for name in names if name not in found)] = translator
    return found


def _loaded(model: object) -> Translator:
    if isinstance(model, Translator):
        return model
    if isinstance(model, str | os.PathLike):
        return Translator.from_pretrained(model)
    raise InputError(
        f"A model must be a Translator, a name or a folder, not {type(model).__name__}. "
        "A Trainer gives one with .translator(), and save_book_model makes one of the book's net."
    )


def _name(model: object) -> str:
    if isinstance(model, Translator):
        return "my model"
    folder = None if model in bundled_names() else local_folder(str(model))
    return folder.resolve().name if folder else str(model)
