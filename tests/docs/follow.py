"""Does what a page of the manual tells its reader to do, in the working folder.

A block marked `sh` holds commands, one to a line. In one marked `console` each command follows
"$ " and is followed by what it prints, where "..." stands for anything. A command must succeed,
unless its comment says "exits N". Any other block is a file, named by a comment on its first line.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"(?://|--) ([\w./-]+)\n")
EXIT_STATUS = re.compile(r"#.*\bexits (\d)")


class Mismatch(Exception):
    """The page and the product disagree."""


def matches(shown: str, printed: str) -> bool:
    parts = re.split(r"(?m)^ *\.\.\.\n|\.\.\.", shown)
    return re.fullmatch(".*".join(map(re.escape, parts)), printed, re.DOTALL) is not None


def run(command: str, shown: str) -> None:
    stated = EXIT_STATUS.search(command)
    expected = int(stated[1]) if stated else 0
    ran = subprocess.run(["sh", "-c", command], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                         stderr=subprocess.STDOUT, encoding="utf-8", timeout=600, check=False)
    if ran.returncode != expected:
        raise Mismatch(f"`{command}` exits {ran.returncode}, not {expected}:\n{ran.stdout}")
    if not matches(shown, ran.stdout):
        raise Mismatch(f"`{command}` prints:\n{ran.stdout}but the page shows:\n{shown}")


def save(contents: str) -> None:
    named = FILE_NAME.match(contents)
    if not named:
        raise Mismatch(f"this block is not sh or console, and names no file:\n{contents}")
    path = Path(named[1])
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(contents, encoding="utf-8")


def commands_in(language: str, contents: str) -> list[tuple[str, str]]:
    """Each command, with what it is shown to print."""
    if language == "sh":
        return [(line, "...") for line in contents.splitlines() if line]
    return re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", contents)


def follow(page: str, left_out: str | None) -> int:
    count = 0
    for language, contents in BLOCK.findall(page):
        if language not in ("sh", "console"):
            save(contents)
            continue
        for command, shown in commands_in(language, contents):
            if not (left_out and re.match(left_out, command)):
                run(command, shown)
                count += 1
    if count == 0:
        raise Mismatch("there is no command to run")
    return count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", type=Path)
    parser.add_argument("--section", help="follow only the one with this heading")
    parser.add_argument("--leave-out", metavar="REGEX", help="commands that are not to be run")
    options = parser.parse_args()
    page = options.page.read_text(encoding="utf-8")
    if options.section:
        page = page.partition(f"## {options.section}\n")[2].partition("\n## ")[0]
    try:
        count = follow(page, options.leave_out)
    except Mismatch as mismatch:
        sys.exit(f"FAILED: {options.page}: {mismatch}")
    print(f"{options.page.name}: {count} commands do as it says")


if __name__ == "__main__":
    main()
