"""Holds the JSON Schemas to the reader, with a validator that is not ours.

Usage: schema.py WAYPROOF SCENARIOS

Every file of the suite must be valid. Then each key that the schema has for each kind of object in
the suite is given values of every type, and on each side of its bounds. The schema must accept all
that the reader accepts, and refuse all that the reader refuses for its type or range.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Iterator, NamedTuple

from jsonschema import Draft7Validator  # type: ignore

Json = Any
Place = tuple[str | int, ...]

PROBES: list[Json] = [None, True, 0.5, 1e300, "word", [[]], [1, 0, 1], {"no_such_key": []}]
WRONG_IN_ITSELF = re.compile(r": (expected (a|true|\[)|unknown (key|value) |it has \d+ items"
                             r"|\S+ is (out of range|not a whole number))")


class Trial(NamedTuple):
    """A file that differs from one of the suite in one value, and the schema's verdict."""

    name: str
    place: Place
    value: Json
    allowed: bool


class Schema:
    def __init__(self, wayproof: str, *options: str) -> None:
        self.root = json.loads(subprocess.check_output([wayproof, "schema", *options]))
        Draft7Validator.check_schema(self.root)

    def allows(self, part: Json, value: Json) -> bool:
        return bool(Draft7Validator({"definitions": self.root["definitions"],
                                     "allOf": [part]}).is_valid(value))

    def form_of(self, part: Json, value: Json) -> Json:
        """Follows references and alternatives to the part that describes a valid value."""
        if "$ref" in part:
            return self.form_of(self.root["definitions"][part["$ref"].split("/")[-1]], value)
        if "type" in part or "anyOf" not in part:
            return part
        return self.form_of(next(each for each in part["anyOf"] if self.allows(each, value)), value)

    def objects(self, part: Json, value: Json, place: Place) -> Iterator[tuple[Json, Place]]:
        if not isinstance(value, (dict, list)):
            return
        form = self.form_of(part, value)
        if isinstance(value, dict) and "properties" in form:
            yield form, place
            for key, member in value.items():
                yield from self.objects(form["properties"][key], member, (*place, key))
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            for index, item in enumerate(value[:8]):
                yield from self.objects(form["items"], item, (*place, index))


def probes_for(part: Json) -> list[Json]:
    bounds = [part[key] for key in ("minimum", "exclusiveMinimum") if key in part]
    values: list[Json] = PROBES + part.get("enum", []) + bounds + [bound - 1 for bound in bounds]
    return [*values, part["maximum"] + 1] if "maximum" in part else values


def with_value(document: Json, place: Place, value: Json) -> Json:
    if not place:
        return value
    copy = document.copy()
    copy[place[0]] = with_value(document[place[0]] if place[1:] else None, place[1:], value)
    return copy


def write_trials(schema: Schema, documents: list[Json], folder: Path, suffix: str) -> list[Trial]:
    trials: list[Trial] = []
    tried: set[int] = set()
    for document in sorted(documents, key=lambda each: len(json.dumps(each))):
        for form, place in schema.objects(schema.root, document, ()):
            if id(form) in tried:
                continue
            tried.add(id(form))
            for key, part in [*form["properties"].items(), ("no_such_key", {"not": {}})]:
                assert part, f"the schema says nothing of {key}"
                for value in probes_for(part):
                    trial = Trial(f"{len(trials)}{suffix}", (*place, key), value,
                                  schema.allows(part, value))
                    (folder / trial.name).write_text(
                        json.dumps(with_value(document, trial.place, value)))
                    trials.append(trial)
    return trials


def disagreements(wayproof: str, trials: list[Trial], folder: Path) -> Iterator[str]:
    checked = subprocess.run([wayproof, "check", "--json", folder], capture_output=True)
    files = json.loads(checked.stdout)["files"]
    errors = {Path(each["file"]).name: each["error"] for each in files}
    for name, place, value, allowed in trials:
        error = errors[name]
        if error is None and not allowed:
            yield f"{place} = {value}: only the schema refuses it"
        elif error and allowed and f"{place[-1]}" in error and WRONG_IN_ITSELF.search(error):
            yield f"{place} = {value}: only the reader refuses it: {error}"


def load(path: Path) -> Json:
    uncommented = re.sub(r'("(?:\\.|[^"\\])*")|//.*', r"\1", path.read_text(encoding="utf-8"))
    return json.loads(re.sub(r",(\s*[\]}])", r"\1", uncommented))


def stands_alone(document: Json) -> bool:
    return not re.search(r'\.(json|lua|map|scen|obj|glb|gltf|schem)"', json.dumps(document))


def main(wayproof: str, suite: Path) -> int:
    files = sorted([*suite.rglob("*.json"), *Path("sim/cli/starters").glob("*.json")])
    faults: list[str] = []
    for options, suffix, least in ((), ".json", 1500), (("--model",), ".model.json", 150):
        schema = Schema(wayproof, *options)
        documents = {path: load(path) for path in files
                     if path.name.endswith(".model.json") == bool(options)}
        for path, document in documents.items():
            faults += [f"{path}: {error.message}"
                       for error in Draft7Validator(schema.root).iter_errors(document)]
        if faults:
            break
        with tempfile.TemporaryDirectory() as folder:
            seeds = list(filter(stands_alone, documents.values()))
            trials = write_trials(schema, seeds, Path(folder), suffix)
            assert len(trials) >= least, f"only {len(trials)} values were tried"
            faults += disagreements(wayproof, trials, Path(folder))
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2])))
