"""Plants faults in a copy of libnav, one at a time, proves each, and has the fuzzer hunt it."""

import argparse
import os
import shutil
import signal
import sys
import tempfile
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Optional

from hunt import Catch, Hunt, run_hunt
from mutant import AREAS, Mutant, Problem, read_mutants
from programs import Workshop

WAYS = ("guided", "blind")
LEAST_PERCENT = 90  # that guided fuzzing must find

Results = dict[Mutant, dict[str, Optional[Catch]]]  # and then by way


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=("check", "prove", "hunt"),
                        help="check that each applies; also run its proof; also hunt it")
    parser.add_argument("patterns", nargs="*", help="of a mutant's name, area, world or folder")
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--way", choices=WAYS, action="append", dest="ways")
    parser.add_argument("--seconds", type=float, default=60, help="of processor time a check")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a folder for each one's programs and findings")
    options = parser.parse_intermixed_args()
    if not options.seconds > 0 or options.seed < 0:
        parser.error("the seconds must be above 0, and the seed must not be below it")
    options.ways = [way for way in WAYS if way in (options.ways or WAYS)]
    return options


def select(mutants: list[Mutant], patterns: list[str]) -> list[Mutant]:
    def matches(mutant: Mutant, pattern: str) -> bool:
        names = (mutant.name, mutant.area, mutant.world, mutant.path.parent.name)
        return any(fnmatchcase(name, pattern) for name in names)

    patterns = patterns or ["*"]
    for pattern in patterns:
        if not any(matches(mutant, pattern) for mutant in mutants):
            raise Problem(f"no mutant matches {pattern}")
    return [mutant for mutant in mutants if any(matches(mutant, each) for each in patterns)]


def describe(catch: Optional[Catch]) -> str:
    if not catch:
        return "missed"
    return f"{catch.check}: {catch.kind} {catch.cause}, run {catch.run}, {catch.seconds:.1f} s"


def count_found(results: Results, mutants: list[Mutant], way: str) -> int:
    return sum(results[mutant][way] is not None for mutant in mutants)


def print_table(headings: list[str], rows: list[list[str]]) -> None:
    print()
    for row in (headings, ["---"] * len(headings), *rows):
        print(f"| {' | '.join(row)} |")


def print_tables(results: Results, ways: list[str]) -> None:
    def rate(mutants: list[Mutant], way: str) -> str:
        found = count_found(results, mutants, way)
        return f"{found} ({100 * found // len(mutants)}%)"

    headings = [way.capitalize() for way in ways]
    print_table(["Mutant", "Area", "World", *headings],
                [[mutant.name + " (held out)" * mutant.is_held_out, mutant.area, mutant.world,
                  *(describe(catches[way]) for way in ways)]
                 for mutant, catches in results.items()])

    usual = [mutant for mutant in results if not mutant.is_held_out]
    held_out = [mutant for mutant in results if mutant.is_held_out]
    groups = {area: [mutant for mutant in usual if mutant.area == area] for area in AREAS}
    if usual and held_out:
        groups["**not held out**"] = usual
    groups |= {"**held out**": held_out, "**all**": list(results)}
    print_table(["Area", "Mutants", *headings],
                [[name, str(len(mutants)), *(rate(mutants, way) for way in ways)]
                 for name, mutants in groups.items() if mutants])


def try_mutant(mutant: Mutant, workshop: Workshop, folder: Path,
               options: argparse.Namespace) -> dict[str, Optional[Catch]]:
    workshop.build(mutant, folder)
    workshop.prove(mutant, folder)
    print(f"{mutant.name}: proven by {mutant.proof}", flush=True)
    catches = {}
    for way in options.ways if options.task == "hunt" else []:
        catches[way] = run_hunt(
            Hunt(folder, workshop.unchanged, mutant.world, mutant.area, way, options.seconds,
                 options.seed))
        print(f"    {way}: {describe(catches[way])}", flush=True)
    return catches


def try_mutants(mutants: list[Mutant], scratch: Path, options: argparse.Namespace) -> Results:
    """Leaves out those that could not be built, proven or hunted."""
    workshop = Workshop(options.build, scratch)
    results: Results = {}
    for mutant in mutants:
        folder = (options.keep or scratch / "mutants") / mutant.name
        if (folder / "wayproof-fuzz").exists():  # an earlier run kept it
            shutil.rmtree(folder)
        try:
            results[mutant] = try_mutant(mutant, workshop, folder, options)
        except Problem as problem:
            print(f"{mutant.name}: FAILED: {problem}", flush=True)
        if not options.keep:
            shutil.rmtree(folder, ignore_errors=True)
    return results


def main() -> None:
    options = parse_options()
    mutants = select(read_mutants(), options.patterns)
    if options.task == "check":
        print(f"mutants: {len(mutants)} apply, and have their proofs")
        return

    os.environ["WAYPROOF_CACHE"] = "off"  # a mutant's bakes must not be kept, nor hidden by others
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory(prefix="mutants-", dir=options.build) as scratch:
        results = try_mutants(mutants, Path(scratch), options)
    hunted = options.task == "hunt" and bool(results)
    if hunted:
        print_tables(results, options.ways)
    if len(results) < len(mutants):
        raise Problem(f"{len(mutants) - len(results)} of {len(mutants)} mutants FAILED")
    if hunted and "guided" in options.ways:
        if 100 * count_found(results, mutants, "guided") < LEAST_PERCENT * len(mutants):
            raise Problem(f"guided fuzzing found under {LEAST_PERCENT}% of the mutants")


if __name__ == "__main__":
    try:
        main()
    except (Problem, OSError) as failure:
        sys.exit(str(failure))
    except KeyboardInterrupt:
        sys.exit("interrupted")
