-- hexis.navigate
local approach = require("lib.approach")
local camera = require("lib.camera")
local clock = require("lib.clock")
local etherwarp = require("lib.etherwarp")
local options = require("lib.options")
local points = require("lib.points")
local read_choice = require("lib.choice")
local trip = require("lib.trip")
local vantage = require("lib.vantage")

local navigate = {
    blacklist = trip.blacklist,
    is_blacklisted = trip.is_blacklisted,
    clear_blacklist = trip.clear_blacklist,
    get_blacklist_count = trip.blacklist_count,
    etherwarp = etherwarp.at_once,
    smart_etherwarp = etherwarp.when_in_sight,
}

local FLAG, NUMBER, LIMIT, ANY = options.FLAG, options.NUMBER, options.LIMIT, options.ANY
local EXACT, PASSING, AT_LOCATION, WIDEST_APPROACH = 0.1, 1.5, 2, 12

-- To a position ---------------------------------------------------------------------------------

---@param call string
---@param how table
local function check_drops(call, how)
    if not how.allow_drops and core.has_outside_pathfinder() then
        options.refuse(call, "allow_drops", "cannot be passed on to an outside pathfinder")
    end
end

--- The stance in the middle of a position's column that is nearest to it, within half a block below
--- or most of one above. A slab is named by its own cell, or by the air over it.
---@param at Point
---@return Point?
local function stance_at(at)
    local middle = points.floor(core.cell(at))
    middle.y = at.y + 0.1
    local stances = core.world_kind() == "blocks" and core.stances(middle, 0.01, 0.65) or {}
    return points.least_first(stances, function(each) return math.abs(each.y - at.y) end)[1]
end

--- Given a `distance`, Hexis takes a position for a solid block's, and aims one higher. That would
--- put a short distance from a place to stand, as on a carpet, out of any body's reach.
---@param target Point|string
---@param distance? number
---@return boolean
local function aims_above(target, distance)
    if not distance or distance == 0 or type(target) ~= "table" or core.world_kind() ~= "blocks" then
        return false
    end
    local stance = stance_at(target)
    local is_footing = stance and math.abs(stance.y - target.y) < 0.25
    return distance >= 1.5 or core.block(target).is_solid and not is_footing
end

---@param target Point|string
---@param more? table
---@return boolean has_arrived
---@return string? reason
function navigate.to(target, more)
    local at = core.position(target)
    local how = options.read("navigate.to", {
        distance = NUMBER, timeout = 60000, exact = false, allow_drops = true, partial = false,
    }, target, more)
    check_drops("navigate.to", how)
    if how.exact then
        local middle = points.floor(core.cell(at))
        at, how.distance = stance_at(at) or {x = middle.x, y = at.y, z = middle.z}, EXACT
    elseif aims_above(target, how.distance) then
        at.y = at.y + 1
    end
    local goal = {to = at, distance = how.distance, allow_drops = how.allow_drops, partial = how.partial}
    local walk = trip.is_blacklisted(target) and trip.decline(at) or trip.go(goal)
    return trip.await_end(walk, how.timeout / 1000)
end

--- Whether a search that is held to these limits finds the way.
---@param goal Goal
---@param nodes? number
---@param seconds? number
---@return boolean
local function is_within_limits(goal, nodes, seconds)
    if not nodes and not seconds then
        return true
    end
    nodes = math.min(nodes or math.huge, (seconds or math.huge) * 1000 / core.time_for_nodes(1), 1e9)
    clock.await_footing()
    return core.plan({
        to_nearest = goal.to_nearest or {goal.to}, distance = goal.distance, max_time_ms = 5000,
        validate_max_nodes = nodes,
    }).has_set_off
end

--- The places from which a block can be mined. `at` is one, if it reaches and no other does.
---@param at Point
---@param block Point|string
---@return Point[]
local function places_to_mine_from(at, block)
    local places = vantage.places(vantage.all(core.cell(block)))
    return #places == 0 and core.can_reach(block, at) and {at} or places
end

---@param target Point|string
---@param more? table
---@return boolean has_route
---@return string? reason
function navigate.start_async(target, more)
    local at = core.position(target)
    local how = options.read("navigate.start_async", {
        distance = 2, max_nodes = LIMIT, max_time = LIMIT, reach_target = ANY, partial = false,
        allow_drops = true,
    }, target, more)
    check_drops("navigate.start_async", how)
    local places = how.reach_target and places_to_mine_from(at, how.reach_target) or {}
    local goal = #places > 0 and approach.goal(places, {}) or {to = at, distance = how.distance, partial = how.partial}
    goal.allow_drops = how.allow_drops
    local may_go = not trip.is_blacklisted(at) and is_within_limits(goal, how.max_nodes, how.max_time)
    return trip.await_route(may_go and trip.go(goal) or trip.decline(at))
end

--- Any weight allows a cheapest route, which is the one that it takes.
---@param target Point|string
---@return boolean has_route
---@return string? reason
function navigate.swim_to(target)
    local goal = {to = core.position(target), distance = 1, swims = true}
    local how = options.read("navigate.swim_to", {max_nodes = LIMIT, heuristic_weight = NUMBER}, target)
    return trip.await_route(is_within_limits(goal, how.max_nodes) and trip.go(goal) or trip.decline(goal.to))
end

--- It passes each point, and stops at the last, from which a block may be only just in reach.
---@param path Point[]
---@return boolean has_arrived
---@return string? reason
local function walk_path(path)
    if type(path) ~= "table" or #path == 0 then
        core.fail("hexis.navigation.walk_path takes a list of positions")
    end
    for i = 1, #path - 1 do
        local at = core.position(path[i])
        local leg = trip.go({to = at})
        local outcome = clock.finish(function()
            return points.distance(core.feet(), at) <= PASSING and "arrived" or trip.outcome(leg)
        end)
        if outcome ~= "arrived" then
            return false, outcome
        end
    end
    return trip.await_end(trip.go({to = path[#path], distance = vantage.precision()}))
end

-- Near a block ----------------------------------------------------------------------------------

--- Two lists of the stances in range that see a block. From those of the first a body is in range
--- however a script measures, and wherever it stops.
---@param at Point
---@param least number
---@param most number
---@return Point[][]
local function places_near(at, least, most)
    local cell, sure, bare = core.cell(at), {}, {}
    local middle = points.floor(cell)
    for _, stance in ipairs(vantage.stances(middle, math.min(most, math.max(WIDEST_APPROACH, least + 2)))) do
        local distance = points.distance(stance, middle)
        if distance >= least and distance <= most and core.aim_points(cell, stance)[1] then
            local a, b = points.distance(stance, at), points.distance(stance, points.centre(cell))
            local is_sure = math.min(a, b, distance) >= least + vantage.precision()
                and math.max(a, b, distance) <= most - vantage.precision()
            table.insert(is_sure and sure or bare, stance)
        end
    end
    return {sure, bare}
end

---@param target Point|string
---@param more? table
---@return boolean has_route
---@return string? reason
function navigate.near(target, more)
    local at = core.position(target)
    local how = options.read("navigate.near", {range = 4, min_range = 1}, target, more)
    local has_route, reason
    for _, places in ipairs(trip.is_blacklisted(at) and {} or places_near(at, how.min_range, how.range)) do
        if #places > 0 and not has_route and (reason or "unreachable") == "unreachable" then
            has_route, reason = trip.await_route(trip.go(approach.goal(places, {})))
        end
    end
    if has_route == nil then
        return trip.await_route(trip.decline(at))
    end
    return has_route, reason
end

---@param target Point|string
---@return Point?
function navigate.find_ground_position(target)
    local at = core.position(target)
    local how = options.read("navigate.find_ground_position", {search_radius = 5}, target)
    local middle, best, least = points.floor(core.cell(at)), nil, math.huge
    for _, stance in ipairs(vantage.stances(middle, how.search_radius)) do
        if stance.is_ground and points.distance(stance, middle) < least then
            best, least = core.position(stance), points.distance(stance, middle)
        end
    end
    return best
end

-- To the nearest of several, and after an entity --------------------------------------------------

---@param given table
---@return table
function navigate.to_nearest(given)
    local goal, describe = read_choice("navigate.to_nearest", given)
    if #goal.to_nearest == 0 then
        return describe(nil)
    end
    goal.reports_target = #goal.to_nearest == #goal.targets
    trip.await_route(trip.go(goal))
    return describe(core.trip())
end

---@param given table
---@return boolean has_begun
---@return string? reason
function navigate.to_entity(given)
    local goal = options.read("navigate.to_entity", {
        entity = ANY, attack_range = NUMBER, require_los = FLAG, timeout = NUMBER, repath_interval = NUMBER,
    }, given)
    goal.to_entity, goal.distance = goal.entity or false, goal.attack_range
    if trip.is_under_way(trip.go(goal)) then
        return true
    end
    return false, trip.outcome(goal)
end

-- The trip under way ------------------------------------------------------------------------------

function navigate.stop()
    trip.stop()
end

--- It lets go of all keys, and so of a ladder, until the body is down.
function navigate.drop()
    trip.stop()
    clock.finish(function()
        local body = core.body()
        if body.is_on_ground or body.is_in_water or core.world_kind() == "grid" then
            return true
        end
        core.press({}, true)
    end)
end

---@return boolean
function navigate.is_navigating()
    return trip.is_under_way()
end

---@return boolean
function navigate.is_pursuing()
    return trip.goal().to_entity ~= nil
end

---@return boolean
function navigate.is_swim_navigating()
    return trip.goal().swims == true
end

---@return boolean
function navigate.arrived()
    return core.status() == "arrived"
end

---@param target Point|string
---@return boolean
function navigate.check_location(target)
    local at = core.position(target)
    local how = options.read("navigate.check_location", {distance = AT_LOCATION}, target)
    return points.distance(core.feet(), at) <= how.distance
end

-- Water -----------------------------------------------------------------------------------------

---@return boolean
function navigate.is_in_water()
    return core.body().is_in_water
end

---@return boolean
function navigate.is_swimming()
    return core.body().is_swimming
end

--- With no position, whether the eyes are.
---@param position? Point|string
---@return boolean
function navigate.is_underwater(position)
    return core.traits(position or core.eye()).water == true
end

--- The height just above the highest water in a column, within the game's heights.
---@param x number
---@param z number
---@return integer
function navigate.get_water_surface_y(x, z)
    for y = 319, -64, -1 do
        if not core.is_air(x, y, z) and core.traits(x, y, z).water then
            return y + 1
        end
    end
    return -1
end

-- The camera, and what only draws -----------------------------------------------------------------

---@param target Point|string
function navigate.look_at(target)
    camera.release("look_at")
    camera.face(core.position(target))
    clock.tick()
end

--- Soft or hard, it turns the head and not the feet: the route is walked as it would have been.
---@param target Point|string
function navigate.set_camera_lock(target)
    local at = core.position(target)
    camera.lock("navigate", function() camera.face(at) end)
end

function navigate.clear_camera_lock()
    camera.release("navigate")
end

---@return boolean
function navigate.has_camera_lock()
    return camera.is_locked("navigate")
end

function navigate.debug_heatmap() end

function navigate.debug_heatmap_analysis() end

return {navigate = navigate, navigation = {walk_to = navigate.to, walk_path = walk_path}}
