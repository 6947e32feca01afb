-- The agent's one trip, and the blacklist that every trip keeps to.
local clock = require("lib.clock")
local points = require("lib.points")

local trip = {}

local BLACKLIST_LIMIT = 10000

--- It has the keys of a scenario's goal, and stands for the trip that it begins.
---@alias Goal table

---@type Goal?
local latest
---@type table<string, Point>, integer
local blacklist, blacklist_count = {}, 0

---@param goal Goal
---@return Goal
function trip.go(goal)
    core.go(goal)
    latest = goal
    if goal.to_entity and not core.actor(goal.to_entity) then
        core.stop("lost")
    elseif goal.to and trip.is_blacklisted(goal.to) then
        core.stop("unreachable")
    end
    return goal
end

--- A trip that ends as it begins, since there is no way.
---@param to Point
---@return Goal
function trip.decline(to)
    local goal = trip.go({to_nearest = {to}})
    core.stop("unreachable")
    return goal
end

--- With a goal, whether that one is.
---@param goal? Goal
---@return boolean
function trip.is_under_way(goal)
    return (goal == nil or goal == latest) and select(2, core.status())
end

--- The goal of the trip under way, or an empty table.
---@return Goal
function trip.goal()
    return trip.is_under_way() and latest or {}
end

--- The final status of a goal's trip, or nil while it is under way.
---@param goal Goal
---@return string?
function trip.outcome(goal)
    if goal ~= latest then
        return "stopped"
    end
    return not trip.is_under_way() and core.status() or nil
end

--- With a goal, it stops only that one's trip.
---@param goal? Goal
---@param status? string
function trip.stop(goal, status)
    if trip.is_under_way(goal) then
        core.stop(status or "stopped")
    end
end

--- Waits for the plan.
---@param goal Goal
---@param seconds? number
---@return boolean has_route
---@return string? reason
function trip.await_route(goal, seconds)
    local is_due = clock.deadline(seconds or math.huge)
    repeat
        clock.tick()
    until not trip.is_under_way(goal) or core.trip().has_set_off or is_due()
    if goal == latest and core.trip().has_set_off then
        return true
    end
    trip.stop(goal, "timeout")
    return false, trip.outcome(goal)
end

---@param goal Goal
---@param seconds? number
---@return boolean has_arrived
---@return string? reason
function trip.await_end(goal, seconds)
    local outcome = clock.finish(function() return trip.outcome(goal) end, seconds)
    trip.stop(goal, "timeout")
    if outcome == "arrived" then
        return true
    end
    return false, outcome
end

-- The blacklist ---------------------------------------------------------------------------------

---@param position Point|string
---@return boolean
function trip.is_blacklisted(position)
    return blacklist[points.key(position)] ~= nil
end

---@param position Point|string
function trip.blacklist(position)
    if core.has_outside_pathfinder() then
        core.fail("hexis.navigate.blacklist is refused: an outside pathfinder cannot be told of it")
    elseif trip.is_blacklisted(position) then
        return
    elseif blacklist_count == BLACKLIST_LIMIT then
        core.fail(("the blacklist is at its limit of %d positions"):format(BLACKLIST_LIMIT))
    end
    blacklist[points.key(position)], blacklist_count = core.cell(position), blacklist_count + 1
    core.avoid(core.cell(position), true)
end

--- With no position, it clears them all.
---@param position? Point|string
function trip.clear_blacklist(position)
    local cleared = position and {[points.key(position)] = blacklist[points.key(position)]}
    for key, cell in pairs(cleared or blacklist) do
        blacklist[key], blacklist_count = nil, blacklist_count - 1
        core.avoid(cell, false)
    end
end

---@return integer
function trip.blacklist_count()
    return blacklist_count
end

return trip
