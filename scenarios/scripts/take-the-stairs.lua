local trips = require("lib.trips")

-- Given a distance, a position is that of a block, and the goal is on top of it.
assert(hexis.navigate.to({x = 6.5, y = 0, z = 1.5, distance = 0.4, allow_drops = false, timeout = 20000}))
assert(hexis.player.y == 1 and hexis.player.distance_to({x = 6.5, y = 1, z = 1.5}) < 0.41)
assert(hexis.timer.elapsed() > 3, "the ledge would have been quicker")

local pit = {x = 13, y = -2, z = 1, exact = true}
assert(select(2, hexis.navigate.to(pit, {allow_drops = false})) == "unreachable" and hexis.player.y == 1)
assert(not hexis.navigate.start_async({x = 1.5, y = 4, z = 1.5, max_nodes = 5}))
assert(hexis.navigate.start_async({x = 11.5, y = 1, z = 1.5, max_nodes = 500, max_time = -1}) and trips.finish())
assert(hexis.navigate.to(pit))
