-- The options and the result of a choice among places.
local options = require("lib.options")
local trip = require("lib.trip")

local FLAG, NUMBER, LIST = options.FLAG, options.NUMBER, options.LIST

--- The goal of a call that takes the options of `to_nearest`.
---@param call string
---@param given table
---@return Goal goal
---@return fun(found: table?): table describe Of how a trip for that goal stands.
return function(call, given)
    local goal = options.read(call, {
        targets = LIST, distance = NUMBER, max_time_ms = NUMBER, validate_path = FLAG,
        validate_max_nodes = NUMBER, require_los = FLAG,
    }, given)
    local indices = {}
    goal.to_nearest = {}
    for index, position in ipairs(options.positions(call, goal, "targets")) do
        if not trip.is_blacklisted(position) then
            indices[#indices + 1], goal.to_nearest[#indices + 1] = index, position
        end
    end
    return goal, function(found)
        local index = found and found.has_set_off and indices[found.index]
        core.report_target(index or nil)
        if not index then
            return {success = false, failure_reason = found and found.status or "not_found"}
        end
        local target = goal.targets[index]
        if type(target) == "string" then
            target = core.position(target)
            target.name = goal.targets[index]
        end
        return {success = true, index = index, target = target, standing_pos = found.standing}
    end
end
