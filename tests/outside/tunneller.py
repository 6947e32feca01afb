"""Usage: tunneller.py DEPTH. The twin of tunneller.c, which speaks the protocol itself."""

import json
import math
import sys
from typing import Any

Message = dict[str, Any]


class Tunneller:
    def __init__(self) -> None:
        self.palette: list[Message] = []
        self.ids: dict[tuple[int, int, int], int] = {}
        self.has_clicked = False

    def block(self, x: int, y: int) -> Message:
        return self.palette[self.ids.get((x, y, 0), 0)]

    def jobs(self, x: int) -> dict[str, list[Any]]:
        low = self.block(x, 1)
        jobs: dict[str, list[Any]] = {
            "use": [[x, 1, 0]] if low["opens"] and "open=false" in low["state"] else [],
            "dig": [[x, y, 0] for y in (2, 1) if self.block(x, y)["boxes"] and not low["opens"]],
            "place": [] if self.block(x, 0)["boxes"] else [{"at": [x, 0, 0]}],
        }
        return {action: targets for action, targets in jobs.items() if targets}

    def steer(self, ahead: int, asked: Message) -> Message:
        self.has_clicked &= asked["tick"] > 0 and not asked["answers"]
        for action, targets in self.jobs(ahead).items():
            if self.has_clicked:
                return {}
            self.has_clicked = action != "dig"
            return {action: targets[0]}
        return {"heading": [1, 0], "forward": True}

    def answer(self, asked: Message) -> Message:
        if asked["type"] == "hello":
            return {"version": 1, "name": "tunneller", "worlds": ["blocks"], "offers": sys.argv[1:]}
        ahead = math.floor(asked["from"][0]) + 1
        if asked["type"] == "moves":
            return {"moves": [{"to": [ahead + 0.5, 1, 0.5], **self.jobs(ahead)}]}
        if asked["type"] == "route":
            cells = range(ahead, math.ceil(asked["to"][0]))
            return {"found": True,
                    "points": [{"at": [x + 0.5, 1, 0.5], **self.jobs(x)} for x in cells]}
        return self.steer(ahead, asked)

    def hear(self, told: Message) -> None:
        if told["type"] == "world":
            self.palette, self.ids = [], {}
        self.palette += told.get("blocks", [])
        for x, y, z, length, block in told.get("runs", []):
            self.ids.update({(x + i, y, z): block for i in range(length)})


def main() -> None:
    tunneller = Tunneller()
    for line in sys.stdin:
        message = json.loads(line)
        if "id" in message:
            print(json.dumps({"id": message["id"], **tunneller.answer(message)}), flush=True)
        else:
            tunneller.hear(message)


main()
