"""Prints the table of docs/performance.md. Name some parts to run only those."""

import sys

from benchmarks import ceilings, classroom, files, load, page, playground, training, translation

PARTS = {
    "peer": translation.against_the_peer,
    "library": translation.alone,
    "architectures": translation.each_architecture,
    "ceilings": ceilings.ceilings,
    "files": files.readers,
    "keys": page.keystrokes,
    "page": page.controls,
    "playing": page.playing,
    "visit": page.first_visit,
    "start": page.start_up,
    "load": load.crowd,
    "playground": playground.live_training,
    "export": classroom.exporting,
    "export-all": classroom.exercises,
    "notebook": classroom.drawing,
    "options": training.options,
    "training": training.throughput,  # last, as it changes how this process keeps its memory
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no part {unknown.pop()!r}; choose from {', '.join(PARTS)}.")
print("| Work | Result | Against |\n|---|---|---|")
for name in sys.argv[1:] or PARTS:
    for row in PARTS[name]():
        print(f"| {' | '.join(row)} |", flush=True)
