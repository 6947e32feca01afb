-- Finding entities to fight, and seeing them.
local clock = require("lib.clock")
local options = require("lib.options")
local points = require("lib.points")

local targeting = {}

local NAMING_KEYS = {"type", "types", "name", "targets", "entity"}

--- By id: whether the time for which it is ignored has passed.
---@type table<string, fun(): boolean>
local ignored = {}

--- Adds the options by which a call names entities to its others.
---@param known table
---@return table
function targeting.with_names(known)
    for _, key in ipairs(NAMING_KEYS) do
        known[key] = options.ANY
    end
    return known
end

--- `first` is the call's first argument, which may be a name.
---@param call string
---@param read table
---@param first? any
---@return string[]
function targeting.names(call, read, first)
    local names = options.names(call, read, NAMING_KEYS)
    names[#names + 1] = type(first) == "string" and first or nil
    return names
end

---@param entity table|string
---@return string
function targeting.id(entity)
    local id = type(entity) == "table" and entity.id or entity
    return type(id) == "string" and id or core.fail("an entity is its id, or a table that has its id")
end

---@param entity table|string
---@param milliseconds? number
function targeting.blacklist(entity, milliseconds)
    ignored[targeting.id(entity)] = clock.deadline(options.number(milliseconds, "a duration", math.huge) / 1000)
end

---@param entity table|string
---@return boolean
function targeting.is_blacklisted(entity)
    local has_passed = ignored[targeting.id(entity)]
    return has_passed ~= nil and not has_passed()
end

--- To how many of its eyes, its middle and its feet the line is clear.
---@param entity table|string
---@return integer
function targeting.clear_rays(entity)
    local seen, count = core.actor(entity), 0
    local heights = seen and {seen.aim_point.y - seen.y, seen.box.height / 2, seen.box.height / 10}
    for _, height in ipairs(heights or {}) do
        count = count + (core.ray(core.eye(), points.moved(seen, 0, height, 0)) and 0 or 1)
    end
    return count
end

--- Those that are not blacklisted, nearest first.
---@param radius number
---@param names string[]
---@param needs_sight? boolean
---@return table[]
function targeting.find(radius, names, needs_sight)
    local found = {}
    for _, entity in ipairs(core.entities(radius, names)) do
        if not targeting.is_blacklisted(entity) and (not needs_sight or targeting.clear_rays(entity) > 0) then
            found[#found + 1] = entity
        end
    end
    return found
end

return targeting
