#!/usr/bin/env python3
"""Time two builds on the same hard questions, in one run.   versions.py OLD/overboard NEW/overboard [SCENE.toml...]

A scene's first line may name its command, as in `# overboard advise`. The builds take turns, and each time is the least
of 3, in CPU seconds for the whole process. Every chance that the old build gives, the new one must give to 1e-9.
"""
from __future__ import annotations

import json
import resource
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

SCENES = Path(__file__).parent / "scenes"
OUTCOMES = {"aboard", "afloat", "submerged", "unconscious", "dead"}


def measure(binary: str, scene: Path) -> tuple[float, object]:
    first = scene.read_text().splitlines()[0]
    command = first.split()[2:] if first.startswith("# overboard") else ["odds"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run([binary, *command, scene, "--json"], capture_output=True, check=True)
    now = resource.getrusage(resource.RUSAGE_CHILDREN)
    return now.ru_utime + now.ru_stime - before.ru_utime - before.ru_stime, json.loads(done.stdout)


def chances(answer: object, path: str = "") -> Iterator[tuple[str, float]]:
    """Each outcome's chance, by where it stands. What has a name goes by it, since remedies come in order of merit."""
    if isinstance(answer, list):
        for place, item in enumerate(answer):
            yield from chances(item, f"{path}/{item.get('name', place) if isinstance(item, dict) else place}")
    elif isinstance(answer, dict):
        for key, value in answer.items():
            yield from [(f"{path}/{key}", value)] if key in OUTCOMES else chances(value, f"{path}/{key}")


def main(old: str, new: str, *scenes: str) -> None:
    usual = [*sorted((SCENES / "questions").glob("*.toml")), SCENES / "hard" / "best-drift.toml"]
    print(f"{'scene':20}{'old s':>9}{'new s':>9}{'ratio':>9}{'most apart':>12}")
    for scene in list(map(Path, scenes)) or usual:
        olds, news = zip(*((measure(old, scene), measure(new, scene)) for _ in range(3)), strict=True)
        then, now = (min(seconds for seconds, _ in runs) for runs in (olds, news))
        found = dict(chances(news[0][1]))
        apart, where = max((abs(chance - found[path]), path) for path, chance in chances(olds[0][1]))
        print(f"{scene.stem:20}{then:9.2f}{now:9.3f}{then / now:9.1f}{apart:12.0e}", flush=True)
        if apart > 1e-9:
            sys.exit(f"{scene.stem}: the builds disagree at {where}")


if __name__ == "__main__":
    main(*sys.argv[1:])
