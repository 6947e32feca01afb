-- The job of hexis.mining.start_loop: it mines a route's blocks, nearest first, for ever.
local approach = require("lib.approach")
local hands = require("lib.hands")
local points = require("lib.points")

--- Adds the neighbours of a cell that are the same block.
---@param chain Point[]
---@param cell Point
---@param name string
local function extend(chain, cell, name)
    for _, outward in pairs(points.SIDES) do
        local next_to = points.along(cell, outward, 1)
        chain[#chain + 1] = core.block(next_to).name == name and next_to or nil
    end
end

---@param route table
---@param how table The options of start_loop.
---@param on_mined fun()
---@return Job
---@return fun() break_off
return function(route, how, on_mined)
    local chain, chained = {}, 0
    local cell, name, job
    local break_off = function() end

    ---@return Point?
    local function next_cell()
        while #chain > 0 and chained < how.chain_limit do
            local linked = table.remove(chain, 1)
            if not hands.cannot_break(linked) then
                return linked
            end
        end
        chain, chained = {}, 0
        local block = route:get_nearest_block({max_distance = how.max_distance})
        return block and core.cell(block)
    end

    local function begin()
        cell = next_cell()
        if cell then
            name = core.block(cell).name
            job, break_off = approach.mining(cell, {
                navigate = true, timeout = how.mining_timeout, search_radius = math.max(how.approach_distance, 1),
                max_nav_distance = math.huge,
            })
        end
    end

    ---@param reason string
    local function conclude(reason)
        break_off()
        job = nil
        route:mark_complete(cell.x, cell.y, cell.z, how.block_cooldown)
        if reason == "success" then
            on_mined()
            chained = chained + 1
            if how.chain_mining then
                extend(chain, cell, name)
            end
        end
    end

    return function()
        if not job then
            begin()
        end
        local reason = job and job()
        if reason then
            conclude(reason)
        end
    end, function() break_off() end
end
