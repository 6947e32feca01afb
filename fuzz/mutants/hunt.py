"""Runs the fuzzer's checks side by side on one mutant, until one has a finding that counts."""

import json
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Optional

from mutant import Problem
from programs import FAILED, PASSED, run_scenario

CHECKS = ("reachability", "physics", "pipeline")
# By area. It has first call on the cores, which saves time and takes none from the others.
LIKELIEST_CHECKS = {"searches": ("reachability",), "edits": ("reachability", "pipeline"),
                    "moves": ("reachability", "physics"), "smoothing": CHECKS}
SEED_STRIDE = 1_000_003  # a check that starts again would repeat its runs on the same seed


@dataclass(frozen=True)
class Hunt:
    mutated: Path  # these two are folders of programs
    unchanged: Path
    world: str
    area: str
    way: str
    seconds: float
    seed: int


@dataclass(frozen=True)
class Catch:
    check: str
    kind: str
    cause: str
    run: int
    seconds: float


class Check:
    """One check's campaigns. Each ends at a finding, which the next knows if it did not count."""

    def __init__(self, hunt: Hunt, name: str) -> None:
        self.hunt, self.name = hunt, name
        self.folder = hunt.mutated / hunt.way / name
        self.known = self.folder / "known"
        self.known.mkdir(parents=True)
        self.campaigns = self.runs = 0
        self.seconds = 0.0

    def _command(self, programs: Path, out: Path) -> list[str]:
        return [str(programs / "wayproof"), "fuzz", "--check", self.name, "--world",
                self.hunt.world, "--jobs", "1", "--overlooked", "0", "--json", "--out", str(out)]

    def _file(self, suffix: str) -> Path:
        return self.folder / f"campaign-{self.campaigns}{suffix}"

    def start(self) -> "subprocess.Popen[bytes]":
        seed = self.hunt.seed + self.campaigns * SEED_STRIDE
        self.campaigns += 1
        command = self._command(self.hunt.mutated, self._file(""))
        command += ["--until", "any", "--cpu", f"{self.seconds_left():.3f}", "--seed", str(seed)]
        command += ["--blind"] if self.hunt.way == "blind" else []
        command += ["--known", str(self.known)] if any(self.known.iterdir()) else []
        if self.name not in LIKELIEST_CHECKS.get(self.hunt.area, ("pipeline",)):
            command = ["nice", "-n", "12", *command]
        with self._file(".json").open("w") as out, self._file(".log").open("w") as log:
            return subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=out, stderr=log)

    def seconds_left(self) -> float:
        return self.hunt.seconds - self.seconds

    def _crashes_unchanged(self, scenario: Path) -> bool:
        """Only the fuzzer has libnav's assertions, so it is given the crash's input too."""
        corpus = self._file("-crash")
        corpus.mkdir(exist_ok=True)
        shutil.copy(scenario.with_suffix(".input"), corpus)
        command = self._command(self.hunt.unchanged, self._file("-unchanged"))
        again = subprocess.run([*command, "--corpus", str(corpus), "--runs", "0"],
                               capture_output=True, text=True, check=False)
        findings = read_report(again.stdout, again.stderr)["findings"]
        return (any(finding["kind"] == "crash" for finding in findings)
                or run_scenario(self.hunt.unchanged, scenario) not in (PASSED, FAILED))

    def _counts(self, finding: dict[str, Any]) -> bool:
        scenario = Path(finding["scenario"])
        if finding["kind"] == "crash":
            return not self._crashes_unchanged(scenario)
        return (run_scenario(self.hunt.unchanged, scenario) == PASSED
                and run_scenario(self.hunt.mutated, scenario) != PASSED)

    def conclude(self, seconds: float) -> Optional[Catch]:
        """Judges the campaign that has just ended, having used these seconds."""
        report = read_report(self._file(".json").read_text(), self._file(".log").read_text())
        self.seconds += seconds
        new = [finding for finding in report["findings"] if not finding["known"]]
        for finding in new:
            if self._counts(finding):
                return Catch(self.name, finding["kind"], finding["cause"],
                             self.runs + finding["run"], self.seconds)
            scenario = Path(finding["scenario"])
            if finding["kind"] != "crash":  # a known one could hide the mutant's own
                shutil.copy(scenario, self.known / f"{self.campaigns}-{scenario.name}")
            print(f"    {self.name}: {finding['kind']} {finding['cause']} does not count, "
                  "since it does not tell the mutant from the unchanged source", flush=True)
        self.runs += report["runs"]
        if not new:
            self.seconds = self.hunt.seconds
        return None


def read_report(output: str, errors: str) -> dict[str, Any]:
    try:
        report: dict[str, Any] = json.loads(output)
    except ValueError:
        report = {}
    if "findings" not in report or report["interrupted"]:
        raise Problem(f"the fuzzer did not finish: {errors.strip() or output.strip()}")
    return report


def run_hunt(hunt: Hunt) -> Optional[Catch]:
    running: dict[int, tuple[Check, "subprocess.Popen[bytes]"]] = {}

    def start(check: Check) -> None:
        process = check.start()
        running[process.pid] = (check, process)

    try:
        for name in CHECKS:
            start(Check(hunt, name))
        while running:
            pid, status, usage = os.wait4(-1, 0)  # the usage takes in its workers'
            check, process = running.pop(pid)
            process.returncode = os.waitstatus_to_exitcode(status)
            catch = check.conclude(usage.ru_utime + usage.ru_stime)
            if catch:
                return catch
            if check.seconds_left() > 0.1:
                start(check)
        return None
    finally:
        for _, process in running.values():
            process.kill()  # its workers die with it
            process.wait()
