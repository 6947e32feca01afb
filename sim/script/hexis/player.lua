-- hexis.player
local camera = require("lib.camera")
local clock = require("lib.clock")
local fight = require("lib.fight")
local hands = require("lib.hands")
local options = require("lib.options")
local points = require("lib.points")

local player = {get_position = core.feet, left_click = fight.swing, attack = fight.swing}

local FLAG, NUMBER, TEXT = options.FLAG, options.NUMBER, options.TEXT
local FULL_HUNGER, SNEAK_MS = 20, 200

---@param key string
---@return any
local function property(_, key)
    local body = core.body()
    body.yaw, body.pitch = core.rotation()
    body.health_percent, body.hunger = 100 * body.health / body.max_health, FULL_HUNGER
    return body[key]
end

-- Look-ups ----------------------------------------------------------------------------------------

---@return number
function player.get_health()
    return core.body().health
end

--- The name of the nearest other agent.
---@return string?
function player.get_nearest()
    local nearest = core.players(math.huge, {})[1]
    return nearest and nearest.name
end

---@param position Point|string
---@return number
function player.distance_to(position)
    return points.distance(core.feet(), core.position(position))
end

---@param position {x: number, z: number}|string
---@return number
function player.horizontal_distance(position)
    local level = type(position) == "table" and {x = position.x, y = 0, z = position.z} or position
    return points.level_distance(core.feet(), core.position(level))
end

--- The block is a position, or x, y and z.
---@return boolean
function player.can_reach_block(...)
    return core.can_reach(core.cell(...))
end

---@param name string
---@return integer
function player.get_effect_level(name)
    return core.effect(tostring(name)) or core.fail(('there is no such effect as "%s"'):format(name))
end

---@return integer
function player.get_jump_boost_level()
    return core.effect("jump_boost")
end

--- An effect lasts for the whole run.
---@param name string
---@return table?
function player.get_effect(name)
    local level = core.effect(tostring(name)) or 0
    return level > 0 and {active = true, level = level, amplifier = level - 1, duration = math.huge, ambient = false}
        or nil
end

---@param distance? number
---@return table?
function player.raycast(distance)
    local block = camera.block(options.number(distance, "a distance", hands.REACH))
    if block then
        block.block_name = block.name:gsub("^minecraft:", "")
    end
    return block
end

-- The head ----------------------------------------------------------------------------------------

--- It goes on following an entity.
---@param target table|string
---@return boolean has_target
function player.look_at(target)
    local how = options.read("player.look_at", {speed = NUMBER, instant = FLAG, target = TEXT, id = TEXT}, target)
    local named = how.target or target
    local find = named == "nearest_entity" and core.entities or named == "nearest_player" and core.players
    local nearest = find and find(math.huge, {})[1]
    camera.release("look_at")
    if how.id then
        camera.track("look_at", target)
    elseif nearest or not find then
        camera.face(nearest and nearest.aim_point or core.position(named))
    end
    clock.tick()
    return not find or nearest ~= nil
end

---@param call string
---@param yaw number
---@param pitch number
---@param more? table
---@return fun()
local function turning(call, yaw, pitch, more)
    options.read(call, {speed = NUMBER}, nil, more)
    yaw, pitch = options.number(yaw, "a yaw"), options.number(pitch, "a pitch")
    return function() core.turn(yaw, pitch) end
end

---@param yaw number
---@param pitch number
---@param more? table
function player.set_rotation(yaw, pitch, more)
    camera.release("look_at")
    turning("player.set_rotation", yaw, pitch, more)()
    clock.tick()
end

---@param yaw number
---@param pitch number
---@param more? table
function player.lock_rotation(yaw, pitch, more)
    camera.lock("rotation", turning("player.lock_rotation", yaw, pitch, more))
end

function player.unlock_rotation()
    camera.release("rotation")
end

---@return boolean
function player.is_rotation_locked()
    return camera.is_locked("rotation")
end

-- The feet ----------------------------------------------------------------------------------------

function player.jump()
    core.press({jump = core.body().is_on_ground})
end

---@param given? table
function player.sneak(given)
    local how = options.read("player.sneak", {duration = SNEAK_MS, count = 1, delay = SNEAK_MS}, given)
    for count = 1, how.count do
        local is_due = clock.deadline(how.duration / 1000)
        repeat
            core.press({sneak = true})
            clock.tick()
        until is_due()
        if count < how.count then
            clock.wait(how.delay / 1000)
        end
    end
end

--- It holds the key along with the script's others. On a trip the follower chooses the pace.
---@param given? table
function player.sprint(given)
    local is_on = options.read("player.sprint", {enabled = true}, given).enabled
    clock.set_job("sprint", is_on and function() core.press({sprint = true}) end or nil)
end

-- The hands ---------------------------------------------------------------------------------------

---@param given table|string
---@return boolean has_it
function player.equip(given)
    local how = options.read("player.equip", {pattern = TEXT, name = TEXT, item = TEXT}, given)
    return hands.equip(how.pattern or how.name or how.item or given)
end

--- A right click on the block under the crosshair.
---@return boolean
---@return string? refusal
function player.use_item()
    local block = camera.block(hands.REACH)
    if not block then
        return false, "nothing_there"
    end
    return hands.right_click(core.cell(block), block.side)
end

---@param block Point|string
---@param more? table
---@return boolean
---@return string? refusal
function player.interact_block(block, more)
    local cell = core.cell(block)
    local how = options.read("player.interact_block", {side = TEXT}, block, more)
    local aim = hands.aim_point(cell)
    camera.face(aim)
    local seen = camera.block(hands.REACH)
    local side = how.side or seen and seen.side or "up"
    options.choose("player.interact_block", "side", side, {"up", "down", "north", "south", "east", "west"})
    return hands.right_click(cell, side)
end

--- With no block named, it takes any that it can build with.
---@param at Point|string
---@param block? string
---@return boolean
---@return string? refusal
function player.place_block(at, block)
    camera.face(points.centre(core.cell(at)))
    return hands.click(core.cell(at), "place", block and tostring(block))
end

--- An entity has no use, so this only tells whether the click would have reached it.
---@param entity table|string
---@return boolean
function player.interact_entity(entity)
    local name = type(entity) == "table" and (entity.id or entity.name or entity.type) or entity
    local found = core.entities(math.huge, {tostring(name)})[1]
    if not found then
        return false
    end
    camera.face(found.aim_point)
    local clicked = camera.entity(fight.REACH)
    return clicked ~= nil and clicked.id == found.id
end

function player.swing_hand() end

return {player = setmetatable(player, {__index = property})}
