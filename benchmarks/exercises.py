"""Trains each exercise with every seed, and prints the table of docs/exercises.md.

It fails unless what the page says to look for holds with all of them.
"""

import argparse
import sys
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

from seq2seq.playground.exercises import EXERCISES
from seq2seq.playground.experiment import finished, recipes
from seq2seq.playground.recipe import KNOBS, PREFIX, Recipe
from seq2seq.playground.run import FRAMES, Frame
from seq2seq.playground.tasks import built_in

type Curve = list[Frame]

_CURVE = TypeAdapter(list[Frame])
_EARLY = FRAMES // 4  # step 80


def _get_most(*curves: Curve) -> bool:
    return all(curve[-1].score > 50 for curve in curves)


def _is_ahead(first: Curve, second: Curve) -> bool:
    """From step 80 to the end."""
    later = zip(first[_EARLY:], second[_EARLY:], strict=True)
    return all(one.real_loss < other.real_loss for one, other in later)


def _only_short_lists(curve: Curve) -> bool:
    shortest, *_, longest = built_in("colours").samples
    outputs = curve[-1].translations
    return outputs[0] == shortest.target and outputs[-1] != longest.target and curve[-1].score < 60


# Each says in figures what `exercise.<name>.look` says in words.
CLAIMS: dict[str, Callable[[Curve, Curve], bool]] = {
    "tuning": lambda a, b: _is_ahead(a, b) and a[-1].score >= 95 and b[-1].score <= 90,
    "loss_mask": lambda a, b: (
        b[_EARLY].reported_loss < a[_EARLY].reported_loss / 2
        and b[_EARLY].real_loss > a[_EARLY].real_loss
        and _get_most(a, b)
    ),
    "unequal": lambda a, b: b[-1].real_loss < b[0].real_loss / 5 and b[-1].score < a[-1].score / 2,
    "teacher_forcing": lambda a, b: b[_EARLY].real_loss > a[_EARLY].real_loss and _get_most(a, b),
    "lstm": _get_most,
    "output_layer": lambda a, b: _get_most(a) and b[-1].score <= a[-1].score,
    "source_mask": lambda a, b: _is_ahead(a, b) and _get_most(a) and b[-1].score <= 25,
    "attention": lambda a, b: _only_short_lists(a) and b[-1].score >= 90,
    "reversed": lambda a, b: 0 < b[-1].score - a[-1].score <= 15 and _only_short_lists(b),
}
_DEPEND_ON_THE_SEED = {"lstm"}  # each run must end ahead at least once


@cache  # several exercises have the same first run
def _curve(recipe: Recipe, folder: Path | None) -> Curve:
    path = folder / f"{recipe.name.removeprefix(PREFIX)}.json" if folder else None
    if path and path.exists():
        return _CURVE.validate_json(path.read_bytes())
    frames = finished(recipe, built_in(recipe.task)).frames
    if path:
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(_CURVE.dump_json(frames))
    return frames


def _range(values: Iterable[float], digits: int) -> str:
    low, *_, high = (f"{value:.{digits}f}" for value in sorted(values))
    return low if low == high else f"{low} to {high}"


def _row(name: str, label: str, curves: list[Curve]) -> str:
    cells = (
        _range((curve[_EARLY].reported_loss for curve in curves), 2),
        _range((curve[_EARLY].real_loss for curve in curves), 2),
        _range((curve[-1].real_loss for curve in curves), 3),
        ", ".join(f"{curve[-1].score:.0f}" for curve in curves),
    )
    return f"| {name} | {label} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", choices=EXERCISES, default=list(EXERCISES))
    parser.add_argument("--keep", type=Path, help="a folder of curves, to resume from and add to")
    arguments = parser.parse_args()
    print(
        "| Exercise | Run | Reported loss at step 80 | On real tokens at step 80 "
        f"| On real tokens at the end | Exactly right at the end, by seed (%) |\n|{' --- |' * 6}"
    )
    failed = []
    for name in arguments.names:
        one, firsts, seconds = EXERCISES[name], [], []
        for seed in KNOBS["seed"][1]:
            pair = recipes(one.task, {**one.shared, "seed": seed}, one.setting, one.value)
            firsts.append(_curve(pair[0], arguments.keep))
            seconds.append(_curve(pair[1], arguments.keep))
            if not CLAIMS[name](firsts[-1], seconds[-1]):
                failed.append(f"{name} with seed {seed}")
        gaps = [b[-1].score - a[-1].score for a, b in zip(firsts, seconds, strict=True)]
        if name in _DEPEND_ON_THE_SEED and not min(gaps) < 0 < max(gaps):
            failed.append(name)
        labels = [f"`{one.setting}={recipe.values[one.setting]}`" for recipe in pair]
        print(_row(f"`{name}`", labels[0], firsts), _row("", labels[1], seconds), sep="\n")
    if failed:
        sys.exit(f"What the page says does not hold for {', '.join(failed)}.")


if __name__ == "__main__":
    main()
