"""Reads a mutant's file, and makes its change to a source file's text."""

import re
from dataclasses import dataclass
from pathlib import Path

HOME = Path("fuzz/mutants")
HELD_OUT = HOME / "held-out"
AREAS = ("searches", "edits", "moves", "smoothing", "following", "recovery", "pursuit",
         "obstacles", "crowds")
WORLDS = ("blocks", "grid", "surfaces")
KEYS = ("fault", "area", "world", "proof", "file")


class Problem(Exception):
    """What stops the work, in words for the user."""


@dataclass(frozen=True)
class Mutant:
    path: Path
    area: str
    world: str
    proof: Path
    file: Path
    old: str
    new: str

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def is_held_out(self) -> bool:
        return self.path.parent == HELD_OUT

    def apply(self, source: str) -> str:
        """Any white space matches any other, so that reformatting breaks no mutant."""
        pattern = r"\s+".join(re.escape(word) for word in self.old.split())
        places = list(re.finditer(pattern, source))
        if len(places) != 1:
            raise Problem(f"{self.path}: {self.file} has its old text {len(places)} times, "
                          "and must have it once")
        return source[:places[0].start()] + self.new.strip() + source[places[0].end():]


def read_mutant(path: Path) -> Mutant:
    """Also makes sure that it applies, and that its proof exists."""
    def require(holds: bool, otherwise: str) -> None:
        if not holds:
            raise Problem(f"{path}: {otherwise}")

    head, _, change = path.read_text().partition("\n\n")
    pairs = [line.partition(":") for line in head.splitlines()]
    require(sorted(key for key, _, _ in pairs) == sorted(KEYS),
            f"it must begin with a line for each of {', '.join(KEYS)}, and then a blank line")
    header = {key: value.strip() for key, _, value in pairs}
    lines = change.splitlines()
    require(all(line[:1] in " -+" for line in lines),
            "each line of the change must begin with -, + or a space")
    old, new = ("\n".join(line[1:] for line in lines if line[:1] != other) for other in "+-")
    mutant = Mutant(path, header["area"], header["world"], Path(header["proof"]),
                    Path(header["file"]), old, new)

    require(mutant.area in AREAS, f"the area must be one of {', '.join(AREAS)}")
    require(mutant.world in WORLDS, f"the world must be one of {', '.join(WORLDS)}")
    require(mutant.proof.is_file(), f"there is no proof {mutant.proof}")
    require(mutant.file.parts[:1] == ("nav",) and ".." not in mutant.file.parts
            and mutant.file.suffix == ".c" and mutant.file.is_file(),
            f"{mutant.file} is not a .c file under nav/")
    require(old.split() != new.split(), "it changes nothing")
    mutant.apply(mutant.file.read_text())
    return mutant


def read_mutants() -> list[Mutant]:
    """All of them, by area, and the held-out ones last. A Problem names every bad file."""
    mutants: list[Mutant] = []
    problems: list[str] = []
    for path in sorted(HOME.glob("*/*.mutant")):
        try:
            if any(other.name == path.stem for other in mutants):
                raise Problem(f"{path}: another mutant has this name")
            mutants.append(read_mutant(path))
        except Problem as problem:
            problems.append(str(problem))
    if problems:
        raise Problem("\n".join(problems))
    return sorted(mutants, key=lambda mutant: (mutant.is_held_out, AREAS.index(mutant.area)))
