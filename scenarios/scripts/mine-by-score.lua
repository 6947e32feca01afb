local mining, world = hexis.mining, hexis.world

local mined, last = 0, nil
while true do
    local ores = world.scan_blocks({names = {"iron_ore"}, radius = 40})
    local best = mining.select_target_smart({candidates = ores, last_mined = last, cluster_radius = 4})
    if not best.success then
        break
    end
    assert(best.immediately_reachable or hexis.navigation.walk_path(best.path))
    mining.start_mining_async(best.aim_point)
    while not world.is_block_air(best.target) do
        mining.aim_tick()
        hexis.wait(0.05)
    end
    mining.stop_mining_async()
    mined, last = mined + 1, best.target
end
assert(mined == 5)
