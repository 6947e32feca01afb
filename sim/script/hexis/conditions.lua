-- hexis.conditions
local clock = require("lib.clock")
local options = require("lib.options")
local targeting = require("lib.targeting")

local conditions = {inventory_full = require("inventory").inventory.is_full}

--- By the test and its distance: since when it has held on every call.
---@type table<string, number>
local held_since = {}

--- A test of whether one that is near has been so for some milliseconds.
---@param name string
---@param find fun(radius: number, names: string[]): table[]
---@param counts? fun(actor: table): boolean
---@return fun(distance: number, milliseconds?: number): boolean
local function lingering(name, find, counts)
    return function(distance, milliseconds)
        local radius, holds = options.number(distance, "a distance"), false
        for _, actor in ipairs(find(radius, {})) do
            holds = holds or not counts or counts(actor)
        end
        local key = name .. radius
        held_since[key] = holds and (held_since[key] or clock.now()) or nil
        return holds and (clock.now() - held_since[key]) * 1000 + 1e-6 >= options.number(milliseconds, "a time", 0)
    end
end

---@param radius number
---@return table[]
local function everyone(radius)
    local entities = core.entities(radius, {})
    return #entities > 0 and entities or core.players(radius, {})
end

conditions.player_nearby = lingering("nearby", core.players)
conditions.player_within = lingering("within", core.players)
conditions.player_visible = lingering("visible", core.players, function(each) return targeting.clear_rays(each) > 0 end)
conditions.player_sneaking = lingering("sneaking", core.players, function(each) return each.is_sneaking end)
conditions.mob_within = lingering("mob", core.entities)
conditions.entity_within = lingering("entity", everyone)

---@param distance number
---@return boolean
function conditions.no_players_nearby(distance)
    return not conditions.player_nearby(distance)
end

---@param call string
---@param key string
---@return fun(operator: string, value: number): boolean
local function comparing(call, key)
    return function(operator, value)
        options.choose(call, "operator", operator, {"lt", "lte", "eq", "gte", "gt"})
        local own, other = core.body()[key], options.number(value, "a value to compare with")
        local holds = {lt = own < other, lte = own <= other, eq = own == other, gte = own >= other, gt = own > other}
        return holds[operator]
    end
end

conditions.player_health = comparing("conditions.player_health", "health")
conditions.player_y = comparing("conditions.player_y", "y")

---@param chance number
---@return boolean
function conditions.random(chance)
    return math.random() < options.number(chance, "a chance")
end

---@return boolean
function conditions.always()
    return true
end

return {conditions = conditions}
