"""Plants regressions in a copy of mineflayer-pathfinder, and sees whether `fuzz` calls them new."""

import argparse
import json
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ADAPTER = Path("fuzz/adapters/mineflayer")
LIBRARY = "mineflayer-pathfinder"
MOST_FINDINGS = 2
FRESH_SEEDS = range(201, 211)
LEAST_PASSES = 9

Finding = dict[str, Any]


@dataclass(frozen=True)
class Regression:
    name: str
    file: str
    after: str  # the edit is made at the first match that follows this
    pattern: str
    replacement: str
    cause: str  # what each new finding must say, in its cause or its explanation


REGRESSIONS = [
    Regression("lava-not-avoided", "lib/movements.js", "",
               r"this\.blocksToAvoid\.add\(\S+\.lava\.id\)", "", "lava"),
    Regression("corners-unchecked", "lib/movements.js", "getMoveDiagonal (",
               r"if \(cost1 < cost2\)", "cost1 = cost2 = toBreak1.length = toBreak2.length = 0\n"
               r"\g<0>", "corner"),
    Regression("drop-without-headroom", "lib/movements.js", "getMoveDropDown (",
               r"cost \+= this\.safeOrBreak\(blockB, toBreak\)", "", "way-barred.*getMoveDropDown"),
    Regression("sprints-without-jumping", "index.js", "physics.canSprintJump(",
               r"'jump', true", "'jump', false", "never-jumped"),
    Regression("start-truncated", "index.js", "", r"startPos\.floored\(\)",
               "new Vec3(Math.trunc(startPos.x), Math.floor(startPos.y), Math.trunc(startPos.z))",
               "negative coordinates"),
]


def plant(regression: Regression, work: Path) -> str:
    """Copies the adapter with an edited library, and returns its name as a model."""
    copy = work / "builds" / regression.name
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(ADAPTER, copy, ignore=shutil.ignore_patterns("node_modules", "findings"))
    (copy / "node_modules").mkdir()
    for package in (ADAPTER / "node_modules").iterdir():
        if package.name == LIBRARY:
            shutil.copytree(package, copy / "node_modules" / LIBRARY)
        else:
            (copy / "node_modules" / package.name).symlink_to(package.resolve())
    path = copy / "node_modules" / LIBRARY / regression.file
    source = path.read_text()
    start = source.index(regression.after)
    edited, count = re.subn(regression.pattern, regression.replacement, source[start:], count=1)
    if count == 0:
        sys.exit(f"{regression.name}: {regression.file} has changed, and the edit no longer fits")
    path.write_text(source[:start] + edited)
    return f"exec:{copy}/run"


def fuzz(build: Path, model: str, out: Path, *options: object) -> list[Finding]:
    """The findings that are new."""
    shutil.rmtree(out, ignore_errors=True)
    command = [build / "wayproof-fuzz", "--check", "physics", "--model", model, "--out", out,
               "--json", *options]
    done = subprocess.run([str(word) for word in command], stdout=subprocess.PIPE, check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"fuzz ended with status {done.returncode}")
    (out / "report.txt").write_bytes(done.stdout)
    report = json.loads(done.stdout)
    if report["interrupted"]:
        sys.exit("fuzz was interrupted")
    return [each for each in report["findings"] if not each["known"]]


def names(findings: list[Finding]) -> str:
    return ", ".join(f"`{each['kind']} {each['cause']}`" for each in findings) or "nothing"


def is_caught(regression: Regression, new: list[Finding]) -> bool:
    return 0 < len(new) <= MOST_FINDINGS and all(
        re.search(regression.cause, f"{each['cause']} {each['explanation']}") for each in new)


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--long", type=int, default=8000, help="runs of the hunt for old faults")
    parser.add_argument("--runs", type=int, default=200, help="runs on each regression")
    parser.add_argument("--fresh", type=int, default=100, help="runs on each fresh seed")
    parser.add_argument("--seed", type=int, default=2, help="of the campaigns on regressions")
    parser.add_argument("parts", nargs="*", help="hunt, fresh, known, since, or a regression's "
                        "name; a later part uses the last hunt (default: all)")
    return parser.parse_args()


def main() -> int:
    given = read_arguments()
    work = given.build / "regressions"
    known, unchanged = work / "known", f"exec:{ADAPTER}/run"
    steps = {"hunt", "fresh", "known", "since"}
    unknown = set(given.parts) - steps - {each.name for each in REGRESSIONS}
    if unknown:
        sys.exit(f"there is no part or regression named {', '.join(sorted(unknown))}")
    chosen = [each for each in REGRESSIONS if each.name in given.parts] or REGRESSIONS
    steps = steps & set(given.parts) or steps
    holds = True

    if "hunt" in steps:
        old = fuzz(given.build, unchanged, known, "--runs", given.long, "--seed", 1)
        print(f"{len(old)} findings in {given.long} runs are now known", flush=True)
    if "fresh" in steps:
        passes = 0
        for seed in FRESH_SEEDS:
            new = fuzz(given.build, unchanged, work / f"seed-{seed}", "--runs", given.fresh,
                       "--seed", seed, "--known", known)
            passes += not new
            print(f"unchanged, seed {seed}: {names(new)}", flush=True)
        print(f"{passes} of {len(FRESH_SEEDS)} fresh seeds pass", flush=True)
        holds &= passes >= LEAST_PASSES
    for regression in chosen:
        for step, baseline in ("known", known), ("since", unchanged):
            if step not in steps:
                continue
            new = fuzz(given.build, plant(regression, work), work / f"{regression.name}-{step}",
                       "--runs", given.runs, "--seed", given.seed, f"--{step}", baseline)
            caught = is_caught(regression, new)
            print(f"{'ok    ' if caught else 'FAILED'} {regression.name}, --{step}: {names(new)}",
                  flush=True)
            holds &= caught
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
