local trips = require("lib.trips")

local mined = 0
while true do
    local ores = hexis.world.scan_blocks({match_patterns = {"iron_ore"}, radius = 40})
    local found = hexis.mining.mine_nearest({targets = ores, async = true, max_nodes = 100000, allow_jump_mine = true})
    if not found.success then
        assert(found.failure_reason == "unreachable" and #ores == 2)
        break
    end
    assert(trips.finish() and hexis.player.distance_to(found.standing_pos) < 1)
    local ore = found.target
    hexis.timer.start()
    assert(hexis.mining.mine_block({x = ore.x, y = ore.y, z = ore.z, navigate = false}).success)
    assert(hexis.timer.elapsed() >= 0.75, "iron ore takes 15 ticks with an iron pickaxe")
    mined = mined + 1
end
assert(mined == 5)
