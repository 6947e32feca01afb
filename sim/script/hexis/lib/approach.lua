-- Choosing, by route, the block to mine next and the place to mine it from.
local clock = require("lib.clock")
local hands = require("lib.hands")
local points = require("lib.points")
local trip = require("lib.trip")
local vantage = require("lib.vantage")

local approach = {}

local FARTHEST_VANTAGE = 7.5 -- from the feet to a block that is overhead

--- The search's limits, as the calls' options name them.
---@alias Limits {max_nodes: number?, max_time_ms: number?, search_radius: number?, may_jump: boolean?}

--- `plan` is as core.plan gives it.
---@alias Choice {vantage: Vantage, plan: table}

--- A goal for whichever of these places has the cheapest route.
---@param places Point[]
---@param limits Limits
---@return Goal
function approach.goal(places, limits)
    local nodes = limits.max_nodes or 1000000
    return {
        to_nearest = places, distance = vantage.precision(), validate_max_nodes = nodes,
        max_time_ms = math.min(limits.max_time_ms or math.huge, core.time_for_nodes(nodes)),
    }
end

---@param vantages Vantage[]
---@param limits Limits
---@return Choice?
function approach.best_of(vantages, limits)
    local plan = #vantages > 0 and core.plan(approach.goal(vantage.places(vantages), limits))
    return plan and plan.has_set_off and {vantage = vantages[plan.index], plan = plan} or nil
end

--- The cells that can be mined, nearest first. Each has its `index` among the positions.
---@param positions Point[]
---@return Point[]
function approach.minable(positions)
    local cells, feet = {}, core.feet()
    for index, position in ipairs(positions) do
        local cell = core.cell(position)
        if not hands.cannot_break(cell) and not trip.is_blacklisted(cell) then
            cell.index, cell.distance = index, points.distance(feet, points.floor(cell))
            cells[#cells + 1] = cell
        end
    end
    return points.least_first(cells, function(cell) return cell.distance end)
end

--- Listing a block's vantages is dear, so it takes the blocks in batches, and stops at the first
--- that is too far off to beat the best route so far.
---@param cells Point[] As `minable` gives them.
---@param limits Limits
---@return Choice?
function approach.choose(cells, limits)
    local best, vantages, taken, batch = nil, {}, 0, 1
    local function is_worth_trying(cell)
        return cell and (not best or best.plan.length > 1 and cell.distance - FARTHEST_VANTAGE < best.plan.length)
    end
    while is_worth_trying(cells[taken + 1]) do
        local added = 0
        while added < batch and is_worth_trying(cells[taken + 1]) do
            taken = taken + 1
            local found = vantage.all(cells[taken], limits.search_radius, limits.may_jump)
            table.move(found, 1, #found, #vantages + 1, vantages)
            added = added + math.min(#found, 1)
        end
        best = added > 0 and approach.best_of(vantages, limits) or best
        vantages, batch = {best and best.vantage}, batch * (best and 8 or 64)
    end
    return best
end

--- Goes within reach of a block, and breaks it. It ends as "success", or with the reason why not.
---@param cell Point
---@param how table The options of mine_block, with `may_jump`, and `holds_jump` to jump throughout.
---@return Job
---@return fun() break_off It stops the walk, if there is one.
function approach.mining(cell, how)
    local walk, digging, is_late, jumps

    ---@return string? reason
    local function set_off()
        local near, feet = {}, core.feet()
        for _, each in ipairs(vantage.all(cell, how.search_radius, how.may_jump)) do
            if points.distance(feet, each.at) <= how.max_nav_distance then
                near[#near + 1] = each
            end
        end
        if #near == 0 or trip.is_blacklisted(cell) then
            return "unreachable"
        end
        walk = trip.go(approach.goal(vantage.places(near), {}))
    end

    ---@return string? reason
    local function get_within_reach()
        local outcome = walk and trip.outcome(walk)
        local here = (not walk or outcome or how.concurrent) and vantage.here(cell, how.may_jump)
        if here and not (here.needs_jump and walk and not outcome) then
            digging, is_late, jumps = hands.digging(cell, true), clock.deadline(how.timeout), here.needs_jump
        elseif not walk then
            return not how.navigate and "unreachable" or set_off()
        elseif outcome then
            return outcome == "arrived" and "unreachable" or outcome == "stopped" and outcome or "nav_failed"
        end
    end

    return function()
        local reason = not digging and (hands.cannot_break(cell) or get_within_reach()) or nil
        if digging then
            core.press({jump = jumps or how.holds_jump})
            reason = digging() or is_late() and "timeout" or nil
        end
        return reason
    end, function()
        if walk then
            trip.stop(walk)
        end
    end
end

return approach
