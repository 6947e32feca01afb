-- hexis.world. A block is a position, or x, y and z.
local camera = require("lib.camera")
local options = require("lib.options")
local points = require("lib.points")
local targeting = require("lib.targeting")
local vantage = require("lib.vantage")

local world = {
    get_block = core.block, is_block_air = core.is_air, get_block_traits = core.traits,
    get_physics = core.physics, get_place = core.position, get_entity = core.actor,
}

local ANY, FLAG = options.ANY, options.FLAG
local SOURCE_LEVEL, WIDEST_VIEW = 8, 32

-- Blocks ------------------------------------------------------------------------------------------

---@return table
function world.get_block_state(...)
    local cell = core.cell(...)
    local state, traits = {id = core.block(cell).name}, core.traits(cell)
    for key, value in core.state(cell):gmatch("([^,=]+)=([^,]+)") do
        state[key] = tonumber(value) or value == "true" or value ~= "false" and value
    end
    if traits.water or traits.lava then
        local depth = (state.level or 0) % SOURCE_LEVEL
        state.is_fluid, state.is_source, state.fluid_level = true, (state.level or 0) == 0, SOURCE_LEVEL - depth
    end
    return state
end

---@return boolean
function world.has_exposed_face(...)
    return vantage.has_exposed_face(core.cell(...))
end

---@param given table
---@return table[]
function world.scan_blocks(given)
    local how = options.read("world.scan_blocks", {names = ANY, match_patterns = ANY, radius = 10}, given)
    return core.scan(options.names("world.scan_blocks", how, {"names", "match_patterns"}), how.radius)
end

---@param with_diagonals boolean
---@return Point[]
local function neighbour_offsets(with_diagonals)
    local offsets = {}
    for i = 0, 26 do
        local x, y, z = i % 3 - 1, i // 9 - 1, i // 3 % 3 - 1
        local steps = math.abs(x) + math.abs(y) + math.abs(z)
        offsets[#offsets + 1] = (steps == 1 or steps > 1 and with_diagonals) and {x = x, y = y, z = z} or nil
    end
    return offsets
end

--- With no patterns, they are the blocks that are the same as the first.
---@param start Point|string
---@param given? table
---@return table[]
function world.get_connected_blocks(start, given)
    local call = "world.get_connected_blocks"
    local how = options.read(call, {match_patterns = ANY, max_blocks = 200, include_diagonals = true}, nil, given)
    local patterns, first = options.names(call, how, {"match_patterns"}), core.block(start)
    local offsets, found, seen = neighbour_offsets(how.include_diagonals), {}, {}

    ---@param block table
    local function visit(block)
        local matches = #patterns == 0 and block.name == first.name
        for _, pattern in ipairs(patterns) do
            matches = matches or block.name:lower():find(pattern:lower(), 1, true)
        end
        if matches and not block.is_air and not seen[points.key(block)] and #found < how.max_blocks then
            found[#found + 1], seen[points.key(block)] = block, true
        end
    end

    visit(first)
    for _, block in ipairs(found) do
        for _, offset in ipairs(offsets) do
            visit(core.block(points.along(block, offset, 1)))
        end
    end
    return found
end

---@param range? number
---@return table?
function world.get_crosshair_target(range)
    return camera.block(options.number(range, "a range", 4.5))
end

--- The place nearest to the player that sees a target.
---@param target Point|string
---@param given? table
---@return table?
function world.find_los_stand_pos(target, given)
    local how = options.read("world.find_los_stand_pos", {max_range = 20}, nil, given)
    local at, feet, range = core.position(target), core.feet(), math.min(how.max_range, WIDEST_VIEW)
    local stances = vantage.stances(at, range)
    points.least_first(stances, function(each) return points.distance(each, feet) end)
    for _, stance in ipairs(stances) do
        local aim = stance.is_ground and points.distance(stance, at) <= range and core.aim_points(at, stance)[1]
        if aim then
            return {x = stance.x, y = stance.y, z = stance.z, aim = aim, distance = points.distance(stance, at)}
        end
    end
    return nil
end

-- Water -------------------------------------------------------------------------------------------

---@return boolean
function world.is_water_at(...)
    return core.traits(...).water == true
end

---@return boolean
function world.is_in_water()
    return core.body().is_in_water
end

--- The top block of the nearest.
---@param radius? number
---@return Point?
function world.find_water(radius)
    local water = core.scan({"water"}, math.max(options.number(radius, "a radius", 10), 0))[1]
    while water and world.is_water_at(water.x, water.y + 1, water.z) do
        water.y = water.y + 1
    end
    return water and core.cell(water)
end

-- Entities and other agents -----------------------------------------------------------------------

---@param radius? number
---@param given? table|string
---@return table[]
function world.get_nearby_entities(radius, given)
    local how = options.read("world.get_nearby_entities", targeting.with_names({}), given)
    local names = targeting.names("world.get_nearby_entities", how, given)
    return core.entities(options.number(radius, "a radius", math.huge), names)
end

--- Every agent is on the tablist.
---@param call string
---@param radius number
---@param given? table
---@return table[]
local function find_players(call, radius, given)
    local how = options.read(call, targeting.with_names({exclude_self = true, filter_tablist = FLAG}), given)
    local found = core.players(radius, targeting.names(call, how, given))
    if not how.exclude_self then
        table.insert(found, 1, core.actor(core.body().name))
    end
    return found
end

---@param radius? number
---@param given? table
---@return table[]
function world.get_nearby_players(radius, given)
    return find_players("world.get_nearby_players", options.number(radius, "a radius", math.huge), given)
end

---@param zone {min: Point, max: Point}
---@param given? table
---@return {count: integer, names: string[]}
function world.players_in_zone(zone, given)
    if type(zone) ~= "table" then
        core.fail("a zone is {min=, max=}, and this is " .. type(zone))
    end
    local min, max, names = core.position(zone.min), core.position(zone.max), {}
    for _, each in ipairs(find_players("world.players_in_zone", math.huge, given)) do
        local is_inside = each.x >= min.x and each.x <= max.x and each.y >= min.y and each.y <= max.y
            and each.z >= min.z and each.z <= max.z
        names[#names + 1] = is_inside and each.name or nil
    end
    return {count = #names, names = names}
end

-- What only draws. Some give an id, for the script to remove it by. -------------------------------

local drawn = 0

---@return integer
local function new_id()
    drawn = drawn + 1
    return drawn
end

world.highlight = require("display").idle()
world.highlight.zone, world.highlight_zone = new_id, new_id

---@return string
function world.text_at()
    return "text-" .. new_id()
end

---@return boolean
function world.is_highlight_active()
    return false
end

for _, name in ipairs({
    "remove_zone_highlight", "clear_zone_highlights", "highlight_block", "highlight_block_animated",
    "highlight_secondary_target", "clear_animated_highlight", "clear_secondary_highlight", "set_highlight_esp",
    "glow_entity", "text_at_entity", "remove_text", "remove_entity_text", "clear_text", "clear_entity_text",
}) do
    world[name] = world.highlight[name]
end

return {world = world}
