-- hexis.routes. A route is the module routes/NAME.lua, which gives its `blocks` and `travel_points`.
local clock = require("lib.clock")
local hands = require("lib.hands")
local options = require("lib.options")
local points = require("lib.points")

local routes, methods = {}, {}

local LIST, TEXT = options.LIST, options.TEXT

---@type table?
local loaded

---@param name string
---@return any
local function find_module(name)
    local path = "routes/" .. tostring(name)
    local is_found, value = pcall(core.require, path)
    if not is_found and not tostring(value):find(("module '%s' not found"):format(path), 1, true) then
        error(value, 0)
    end
    return is_found and value or nil
end

---@param name string
---@return boolean
function routes.exists(name)
    return find_module(name) ~= nil
end

---@param name string
---@return table?
function routes.load(name)
    local given = find_module(name)
    if not given then
        return nil
    end
    local route = options.read("routes.load", {
        name = name, category = TEXT, description = TEXT, area = TEXT, blocks = LIST, travel_points = LIST,
    }, given)
    route.blocks, route.travel_points, route.cooling = route.blocks or {}, route.travel_points or {}, {}
    route.block_count, route.travel_count = #route.blocks, #route.travel_points
    route.size, route.zone_count, route.mob_count, route.etherwarp_count = #route.blocks + #route.travel_points, 0, 0, 0
    loaded = setmetatable(route, {__index = function(_, key) return methods[key] or core.miss("route", key) end})
    return loaded
end

---@return Point[]
function methods:get_blocks()
    return table.move(self.blocks, 1, #self.blocks, 1, {})
end

---@return Point[]
function methods:get_travel_points()
    return table.move(self.travel_points, 1, #self.travel_points, 1, {})
end

--- The blocks that are there and not cooling down, each with its `distance`.
---@param route table
---@return table[]
local function available(route)
    local found, feet = {}, core.feet()
    for _, position in ipairs(route.blocks) do
        local cell, has_cooled = core.block(position), route.cooling[points.key(position)]
        if (not has_cooled or has_cooled()) and not hands.cannot_break(cell) then
            cell.distance = points.distance(feet, points.floor(cell))
            found[#found + 1] = cell
        end
    end
    return found
end

---@param given? table
---@return table?
function methods:get_nearest_block(given)
    local farthest = options.read("routes: get_nearest_block", {max_distance = math.huge}, given).max_distance
    local nearest = points.least_first(available(self), function(cell) return cell.distance end)[1]
    return nearest and nearest.distance <= farthest and nearest or nil
end

---@return integer
function methods:get_available_block_count()
    return #available(self)
end

---@param x number
---@param y number
---@param z number
---@param seconds? number
function methods:mark_complete(x, y, z, seconds)
    self.cooling[points.key({x = x, y = y, z = z})] = clock.deadline(options.number(seconds, "a cooldown", math.huge))
end

return {routes = routes, loaded = function() return loaded end}
