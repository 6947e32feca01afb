local mining = hexis.mining

local vein = hexis.world.get_connected_blocks({x = 12, y = 1, z = 2}, {match_patterns = {"ore"}})
assert(#vein == 4 and mining.mine_block({x = 12, y = 1, z = 2, navigate = false}).reason == "unreachable")

mining.start_session()
for _, ore in ipairs(vein) do
    assert(mining.mine_block({x = ore.x, y = ore.y, z = ore.z, timeout = 5, concurrent = true}).success)
end
mining.end_session()

assert(mining.mine_block(vein[1]).reason == "air")
assert(mining.mine_block({x = 3, y = -1, z = 3}).reason == "unreachable" and not hexis.world.has_exposed_face(3, -1, 3))
assert(not mining.is_block_reachable({x = 2, y = 12, z = 2}))

local far = {x = 25, y = 0, z = 11}
assert(mining.mine_block({x = far.x, y = far.y, z = far.z, max_nav_distance = 5}).reason == "unreachable")
assert(mining.mine_block({x = far.x, y = far.y, z = far.z, timeout = 0.2}).reason == "timeout")
local best = mining.find_vantage_points(far)[1]
assert(hexis.navigate.to({x = best.x, y = best.y, z = best.z}) and mining.break_block(far))
