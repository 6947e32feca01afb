-- Fells every tree that can be reached, nearest first, and goes home.
local lists = require("lib.lists")

hexis.script({name = "Forester", description = "Fells the oaks around the camp"})

---@return table[]
local function stumps()
    local logs = hexis.world.scan_blocks({names = {"oak_log"}, radius = 32})
    return lists.filter(logs, function(log)
        return hexis.world.get_block(log.x, log.y - 1, log.z).name == "minecraft:grass_block"
    end)
end

local felled = 0
while hexis.script.is_running() do
    local choice = hexis.navigate.to_nearest({targets = stumps(), distance = 2})
    if not choice.success then
        break
    end
    while hexis.navigate.is_navigating() do
        hexis.wait(0.1)
    end
    assert(hexis.navigate.arrived())

    local log = choice.target
    hexis.log.info(("felling the tree at %d,%d"):format(log.x, log.z))
    while hexis.world.get_block(log).name == "minecraft:oak_log" do
        assert(hexis.mining.break_block(log))
        log.y = log.y + 1
    end
    felled = felled + 1
end

assert(felled == 3, "felled " .. felled)
assert(#stumps() == 1, "the tree on the crag should still stand")
assert(hexis.navigate.to("camp"))
