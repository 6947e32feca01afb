-- Which block a miner takes next, by the scores that Hexis publishes.
local approach = require("lib.approach")
local clock = require("lib.clock")
local options = require("lib.options")
local points = require("lib.points")
local vantage = require("lib.vantage")

local selection = {}

local IN_CLUSTER, EASE, NO_JUMP, EACH_COVERED = 200, 100, 50, 30
local BY_STEPS_FROM_LAST = {500, 300, 150, 150, 50, 50}
local COVERED_RANGE, REACH_OF_FEET = 4, 7.5

--- The fields that every choice of a block has.
---@param found Vantage
---@param plan? table As core.plan gives it; none if the block is in reach.
---@return table
function selection.describe(found, plan)
    return {
        success = true, index = found.block.index, target = core.block(found.block),
        standing_pos = plan and found.at, path = plan and plan.path, immediately_reachable = not plan,
        aim_point = vantage.describe(found).aim_point, needs_jump = found.needs_jump,
        path_cost = plan and plan.cost or 0, nodes_examined = plan and plan.work or 0,
        compute_time_ms = plan and plan.milliseconds or 0,
    }
end

---@param cell Point
---@param how table
---@return boolean
local function is_in_cluster(cell, how)
    return how.last ~= nil and points.distance(cell, how.last) <= how.cluster_radius
end

--- How many other blocks are about within reach of it.
---@param found Vantage
---@param cells Point[]
---@return integer
local function coverage(found, cells)
    local count, eye = 0, points.moved(found.at, -0.5, 1.12, -0.5) -- as from the cells' corners
    for _, cell in ipairs(cells) do
        count = count + (cell ~= found.block and points.distance(eye, cell) <= COVERED_RANGE and 1 or 0)
    end
    return count
end

---@param found Vantage
---@param how table
---@return number
local function score(found, how)
    local cell, last = found.block, how.last
    local steps = last and math.abs(cell.x - last.x) + math.abs(cell.y - last.y) + math.abs(cell.z - last.z)
    return (steps and BY_STEPS_FROM_LAST[steps] or 0) + (is_in_cluster(cell, how) and IN_CLUSTER or 0)
        + EASE * vantage.describe(found).score + (found.needs_jump and 0 or NO_JUMP)
end

---@param cells Point[]
---@param how table
---@return table?
local function best_in_reach(cells, how)
    local best, most = nil, -math.huge
    for _, cell in ipairs(cells) do
        local found = cell.distance <= REACH_OF_FEET and vantage.here(cell)
        if found and score(found, how) > most then
            best, most = found, score(found, how)
        end
    end
    local result = best and selection.describe(best)
    if result then
        result.score = most
    end
    return result
end

--- The same block, from the place that has the most others in reach, if there is a way to that.
---@param choice Choice
---@param cells Point[]
---@param how table
---@return Choice
local function widen(choice, cells, how)
    local widest, most = {}, 0
    for _, found in ipairs(vantage.all(choice.vantage.block)) do
        local count = coverage(found, cells)
        widest, most = count > most and {} or widest, math.max(count, most)
        widest[#widest + 1] = count == most and found or nil
    end
    return approach.best_of(widest, how) or choice
end

---@param call string
---@param given table
---@return table how
---@return Point[] cells
local function read(call, given)
    local how = options.read(call, {
        candidates = options.LIST, last_mined = options.ANY, cluster_radius = 4, prefer_coverage = false,
        max_nodes = 50000, max_time_ms = 2000,
    }, given)
    how.last = how.last_mined and core.cell(how.last_mined) or nil
    return how, approach.minable(options.positions(call, how, "candidates"))
end

---@param given table
---@return table?
function selection.immediate(given)
    local how, cells = read("mining.find_immediate_target", given)
    return best_in_reach(cells, how)
end

--- What is in reach comes first, then the cluster of the last block, and then the cheapest route.
---@param given table
---@return table
function selection.best(given)
    clock.await_footing()
    local how, cells = read("mining.select_target_smart", given)
    local result, cluster = best_in_reach(cells, how), {}
    if result then
        return result
    end
    for _, cell in ipairs(cells) do
        cluster[#cluster + 1] = is_in_cluster(cell, how) and cell or nil
    end
    local choice = approach.choose(cluster, how) or approach.choose(cells, how)
    if not choice then
        return {success = false, failure_reason = #cells > 0 and "unreachable" or "not_found"}
    end
    choice = how.prefer_coverage and widen(choice, cells, how) or choice
    result = selection.describe(choice.vantage, choice.plan)
    result.score = score(choice.vantage, how) + EACH_COVERED * coverage(choice.vantage, cells)
    return result
end

return selection
