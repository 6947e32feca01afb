"""Builds a mutant's programs in a copy of the source, and proves it to be a fault."""

import os
import shutil
import subprocess
from pathlib import Path

from mutant import Mutant, Problem

PROGRAMS = ("wayproof", "wayproof-fuzz")
SOURCES = ("nav", "replay", "sim", "fuzz", ".ci")
OBJECTS = ("obj", "covered")
PASSED, FAILED = 0, 1  # of `wayproof run`


def run_scenario(programs: Path, scenario: Path) -> int:
    """Returns the exit status."""
    command = [str(programs / "wayproof"), "run", "--jobs", "1", "--timeout", "60", str(scenario)]
    return subprocess.run(command, capture_output=True, check=False).returncode


class Workshop:
    """A copy of the source and its objects, so the tree is free to change during a long run."""

    def __init__(self, build: Path, folder: Path) -> None:
        self.source = folder / "source"
        self.unchanged = folder / "unchanged"
        # Copies keep their times, so make finds that the objects are up to date.
        for name in SOURCES:
            shutil.copytree(name, self.source / name, symlinks=True,
                            ignore=shutil.ignore_patterns("node_modules", "corpus"))
        for name in OBJECTS:
            shutil.copytree(build / name, self.source / "build" / name)
        shutil.copy2("Makefile", self.source)
        self._make(self.unchanged)

    def _make(self, into: Path) -> None:
        # The variables that the outer make was given are in the environment as well.
        environment = {key: value for key, value in os.environ.items()
                       if key not in ("MAKEFLAGS", "MFLAGS", "MAKELEVEL")}
        made = subprocess.run(
            ["make", "--silent", "BUILD=build", "WERROR=", *(f"build/{name}" for name in PROGRAMS)],
            cwd=self.source, env=environment, capture_output=True, text=True, check=False)
        if made.returncode:
            raise Problem(f"{into.name} does not build:\n{made.stderr}")
        into.mkdir(parents=True)
        for name in PROGRAMS:
            shutil.move(self.source / "build" / name, into)

    def build(self, mutant: Mutant, into: Path) -> None:
        file = self.source / mutant.file
        original = file.read_text()
        file.write_text(mutant.apply(original))
        try:
            self._make(into)
            shutil.copy(file, into)
        finally:
            file.write_text(original)

    def prove(self, mutant: Mutant, programs: Path) -> None:
        if run_scenario(self.unchanged, mutant.proof) != PASSED:
            raise Problem(f"{mutant.proof} does not pass on the unchanged source")
        status = run_scenario(programs, mutant.proof)
        if status != FAILED:
            raise Problem(f"{mutant.proof} must fail on the mutant, and exits with {status}")
