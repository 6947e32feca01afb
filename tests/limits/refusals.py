"""Usage: refusals.py WAYPROOF

What is past a limit is refused quickly and in little memory. Names stay text, and stay in their
folder. A write that fails is an error, and spoils no file.
"""

import gzip
import re
import struct
import sys
import unittest
import zlib
from pathlib import Path
from typing import Any

from capped import MIB, Caps, Outcome, run_capped, scratch_folder, string, tag, write_json

WAYPROOF = str(Path(sys.argv.pop(1)).resolve())
CAPS = Caps(seconds=5, mebibytes=768)
FLOOR = {"min": [0, -1, 0], "max": [1000, 0, 1000]}
BOT = {"id": "bot", "at": [1, 0, 1], "goals": [{"to": [3, 0, 1]}]}


class Case(unittest.TestCase):
    def setUp(self) -> None:
        scratch = scratch_folder()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def wayproof(self, line: str, caps: Caps = CAPS) -> Outcome:
        return run_capped([WAYPROOF, *line.split()], self.folder, caps)

    def refuses(self, line: str, cause: str, caps: Caps = CAPS) -> None:
        ran = self.wayproof(line, caps)
        self.assertEqual(ran.status, 2, f"{line}: {ran.output}")
        self.assertRegex(ran.output, cause)

    def refuses_scenario(self, cause: str, **keys: Any) -> None:
        write_json(self.folder / "a.json", **keys)
        self.refuses("run a.json", f"a.json.*{cause}")

    def refuses_world(self, name: str, contents: bytes, cause: str) -> None:
        (self.folder / name).write_bytes(contents)
        self.refuses(f"check {name}", f"{name}.*{cause}")


def zeros_packed(count: int) -> bytes:
    """Raw deflate blocks, each a mebibyte of zeros that refers to nothing before it."""
    packer = zlib.compressobj(wbits=-15)
    return (packer.compress(bytes(MIB)) + packer.flush(zlib.Z_FULL_FLUSH)) * count


class PastTheLimits(Case):
    def test_giant_fills(self) -> None:
        def fill(*far: int) -> dict[str, Any]:
            return {"from": [0, 0, 0], "to": far, "block": "stone"}

        self.refuses_scenario("too large", world={"fill": [fill(30000000, 4000, 30000000)]})
        self.refuses_scenario("too large", world={"fill": [fill(1000, 200, 1000)] * 1000})
        self.refuses_scenario("too large", world={"fill": []},
                              events=[{"time": 1, "fill": [fill(99999, 0, 99999)]}])
        self.refuses_scenario("too large", world={"fill": [
            {"from": [0, 16 * level, 0], "to": [4095, 16 * level, 4095], "block": "stone"}
            for level in range(30)]})

    def test_compression_bombs(self) -> None:
        header = gzip.compress(b"")[:10]
        self.refuses_world("a.schem", header + zeros_packed(4096), "limit")
        stream = b"\x78\x9c" + zeros_packed(900)
        chunk = struct.pack(">ib", len(stream) + 1, 2) + stream
        table = struct.pack(">I", 2 << 8 | 255).ljust(8192, b"\0")
        self.refuses_world("r.0.0.mca", table + chunk.ljust(255 * 4096, b"\0"), "limit")

    def test_sizes_that_a_small_file_claims(self) -> None:
        sides = b"".join(tag(2, name, b"\x7f\xff") for name in ("Width", "Height", "Length"))
        rest = tag(10, "Palette", b"\0") + tag(7, "BlockData", bytes(4))
        self.refuses_world("a.schem", gzip.compress(tag(10, "Schematic", sides + rest + b"\0")),
                           "limit")
        self.refuses_world("a.map", b"height 99999\nwidth 99999\nmap\n", "from 1 to 16384")
        self.refuses_world("b.map", b"height 16384\nwidth 16384\nmap\n..\n", "this row has 2")

    def test_deep_nesting(self) -> None:
        self.refuses_world("a.json", b'{"world": ' + b"[" * 1000000, "deep")
        self.refuses_world("a.gltf", b'{"nodes": ' + b"[" * 1000000, "deep")
        self.refuses_world("a.nbt", gzip.compress((b"\x0a" + string("")) * 1000000), "deep")
        self.refuses_world("a.lua", b"return " + b"(" * 1000000, "deep")
        self.refuses_scenario("cycle", extends="a.json")

    def test_tiny_spacings(self) -> None:
        for spacing, cause in (1e-9, "out of range"), (0.001, "spacing"), (0.25, "spacing"):
            self.refuses_scenario(cause, agents=[BOT],
                                  world={"colliders": [FLOOR], "profile": {"spacing": spacing}})

    def test_too_many(self) -> None:
        self.refuses_scenario("limit of 20000", world={"rows": ["."]}, agents=[{}] * 20001)
        self.refuses_world("a.json", b'{"world": [' + b"0," * 5000000 + b"0]}", "4000000 values")

    def test_files_without_end(self) -> None:
        for name in "a.json", "a.map", "a.tsv", "a.lua":
            (self.folder / name).symlink_to("/dev/zero")
            self.refuses(f"check {name}", "limit")


class Output(Case):
    def write_failing(self, name: str) -> None:
        (self.folder / "in").mkdir()
        write_json(self.folder / "in/a.json", name=name, description=name,
                   world={"rows": ["....", "@@@@", "...."]}, places={name: [1, 2]},
                   obstacles=[{"id": name + "!", "at": [3, 0], "size": [1, 1, 1]}],
                   agents=[{"id": name, "at": [0, 0], "goals": [{"to": [3, 0]}, {"to": name}],
                            "blocked_timeout": 0.2, "model": {"name": name}}])

    def test_names_stay_text_and_in_their_folder(self) -> None:
        self.write_failing("../../x\x1b[2J\x07\r\x9b\u202e/../y")
        (self.folder / "out").mkdir()
        for line in ("run in --replays out/a --report out/b --record out/a.replay",
                     "run in --json", "explain out/a.replay", "dump out/a.replay",
                     "verify out/a.replay", "diff out/a.replay out/a.replay",
                     "explain out/a.replay --agent \x1b", "shrink in/a.json --out out/small.json",
                     "soak in/a.json --trips 2 --out out/c", "bake in/a.json",
                     "path in/a.json --from 0,0 --to x", "check in/\x1b.json", "init out/\x1b"):
            ran = self.wayproof(line)
            self.assertIn(ran.status, (0, 1, 2), line)
            self.assertTrue(ran.output, line)
            self.assertIsNone(re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", ran.output), line)
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["in", "out"])
        self.assertEqual([path.name for path in (self.folder / "out/a").iterdir()], ["a.replay"])
        self.assertEqual(len(list((self.folder / "out/b").glob("*.png"))), 1)

    def test_a_full_disk(self) -> None:
        self.write_failing("bot")
        old = self.folder / "out/old"
        old.parent.mkdir()
        for line in ("run in --record out/old", "run in --junit out/old",
                     "bake in/a.json --png out/old", "view in/a.json --size 320x240 --gif out/old",
                     "shrink in/a.json --out out/old", "run in --junit link"):
            for path in *old.parent.iterdir(), self.folder / "link":
                path.unlink(missing_ok=True)
            (self.folder / "link").symlink_to(old)
            self.wayproof(line)
            before = {path: path.read_bytes() for path in old.parent.iterdir()}
            self.assertTrue(before[old], line)
            if "--junit" in line:
                before[old] = b""  # or it would pass for this run's report
            self.refuses(line, "File too large", CAPS._replace(file_bytes=64))
            self.assertEqual({path: path.read_bytes() for path in old.parent.iterdir()}, before)
            self.assertTrue((self.folder / "link").is_symlink(), line)
        self.refuses("run in --record /dev/full", "No space left")
        for line in "--version", "schema", "run in --json":
            ran = run_capped(["sh", "-c", f'"$0" {line} >/dev/full', WAYPROOF], self.folder, CAPS)
            self.assertEqual((ran.status, "could not be written" in ran.output), (2, True), line)

    def test_a_replaced_file_keeps_its_link_and_its_mode(self) -> None:
        self.write_failing("bot")
        (self.folder / "old").touch(0o600)
        (self.folder / "link").symlink_to("old")
        self.assertEqual(self.wayproof("run in --junit link").status, 1)
        self.assertIn("<testsuite", (self.folder / "old").read_text())
        self.assertEqual((self.folder / "old").stat().st_mode & 0o777, 0o600)


if __name__ == "__main__":
    unittest.main()
