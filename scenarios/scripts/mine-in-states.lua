local radius = hexis.config.slider("Radius", 10, 50, 40, 1)
local order, chosen = {}, nil

---@type table<string, fun(): string?>
local states = {}

function states.choose()
    local ores = hexis.world.scan_blocks({match_patterns = {"iron_ore"}, radius = radius})
    chosen = hexis.mining.select_target_smart({candidates = ores, last_mined = order[#order], prefer_coverage = true})
    return chosen.success and (chosen.immediately_reachable and "mine" or "walk") or nil
end

function states.walk()
    local at = chosen.standing_pos
    assert(#chosen.path > 1 and not hexis.mining.check_current_reach(chosen.target))
    assert(hexis.navigate.start_async({x = at.x, y = at.y, z = at.z, distance = 1.5, reach_target = chosen.target}))
    assert(require("lib.trips").finish())
    return "mine"
end

function states.mine()
    local ore = chosen.target
    assert(hexis.mining.check_current_reach(ore).reachable)
    hexis.mining.start_mining_async(chosen.aim_point)
    while not hexis.world.is_block_air(ore.x, ore.y, ore.z) do
        assert(hexis.mining.aim_tick())
        hexis.wait(0.05)
    end
    hexis.mining.stop_mining_async()
    order[#order + 1] = ore
    hexis.hud.set_var("mined", #order)
    return not hexis.inventory.is_full() and "choose" or nil
end

function hexis.main()
    local state = "choose"
    while state and hexis.running() do
        state = states[state]()
        hexis.wait(0.05)
    end
    assert(#order == 5 and order[4].x < 14 and order[5].x == 25)
end
