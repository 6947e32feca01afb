-- A fight with one entity: closing in, keeping a distance, and striking. The run judges each blow.
local camera = require("lib.camera")
local clock = require("lib.clock")
local hands = require("lib.hands")
local spatial = require("spatial")
local trip = require("lib.trip")

local fight = {REACH = 3, behavior = "normal"}

local NEAREST_APPROACH, BOW_DAMAGE, SECONDS_TO_DRAW, SECONDS_UNTOUCHABLE = 1, 6, 1, 0.5

-- The game's attack damage. Anything else does 1, as a fist does.
local DAMAGE = {
    sword = {wooden = 4, golden = 4, stone = 5, copper = 5, iron = 6, diamond = 7, netherite = 8},
    axe = {wooden = 7, golden = 7, stone = 9, copper = 9, iron = 9, diamond = 9, netherite = 10},
    pickaxe = {wooden = 2, golden = 2, stone = 3, copper = 3, iron = 4, diamond = 5, netherite = 6},
    shovel = {wooden = 2.5, golden = 2.5, stone = 3.5, copper = 3.5, iron = 4.5, diamond = 5.5, netherite = 6.5},
    trident = {[""] = 9},
    mace = {[""] = 6},
}

--- `range` and `kite` are from feet to feet. `pursuit` has more keys for its goals.
---@class Tactics
---@field range number
---@field cps number
---@field moves boolean
---@field shoots? boolean
---@field kite? {min: number, optimal: number, max: number}
---@field pursuit? {require_los: boolean, repath_interval: number}

---@type fun(): boolean
local has_recovered = function() return true end

---@return number
local function damage_in_hand()
    local item = hands.item()
    local material, tool = (item and item.name or ""):match("^(.-)_?(%a*)$")
    return DAMAGE[tool] and DAMAGE[tool][material] or 1
end

--- Gives "hurt" or "killed", or else why not.
---@param entity table|string
---@param is_shot? boolean
---@return string
function fight.strike(entity, is_shot)
    local outcome = core.strike(entity, is_shot and BOW_DAMAGE or damage_in_hand(), is_shot)
    if outcome == "hurt" then
        has_recovered = clock.deadline(SECONDS_UNTOUCHABLE)
    end
    return outcome
end

--- Whether the entity that it last hurt can be hurt again.
---@return boolean
function fight.is_ready()
    return has_recovered()
end

--- A left click: on the entity under the crosshair, or else on the block.
---@return boolean has_hurt
function fight.swing()
    local entity = camera.entity(fight.REACH)
    local outcome = entity and fight.strike(entity)
    local block = not entity and core.world_kind() == "blocks" and camera.block(hands.REACH)
    if block then
        core.act(block, "dig")
    end
    return outcome == "hurt" or outcome == "killed"
end

--- Presses a key for a tick, unless that leads over an edge or into harm.
---@param key "backward"|"left"|"right"
---@return boolean
local function step(key)
    local turn = ({backward = 180, left = -90, right = 90})[key]
    local is_safe = spatial.is_safe_toward(camera.direction(core.rotation() + turn, 0))
    if is_safe then
        core.press({[key] = true}, true)
    end
    return is_safe
end

--- What a fighter does with its feet while it is in range.
---@param kite? table
---@return fun(distance: number)
local function footwork(kite)
    local retreats = false
    return function(distance)
        retreats = kite and distance < (retreats and kite.optimal or kite.min)
        if retreats or fight.behavior == "backup" then
            step("backward")
        elseif fight.behavior == "strafe" and not step("left") then
            step("right")
        end
    end
end

--- It ends as "killed", "lost" or "escaped", or with the status of a pursuit that failed.
---@param id string
---@param tactics Tactics
---@return Job
---@return fun(status?: string) break_off It stops the pursuit, if there is one.
function fight.begin(id, tactics)
    local kite, pursuit = tactics.kite, tactics.pursuit or {}
    local range = tactics.shoots and tactics.range or math.min(tactics.range, fight.REACH)
    local nearest = math.min(kite and kite.optimal or range, range)
    local farthest = math.min(kite and kite.max or range, range)
    local pause = math.max(1 / tactics.cps, tactics.shoots and SECONDS_TO_DRAW or 0)
    local may_click, move_feet = clock.deadline(tactics.shoots and pause or 0), footwork(kite)
    local chase, was_in_range

    local function close_in()
        chase = trip.go({
            to_entity = id, distance = nearest, timeout = 1e6, require_los = pursuit.require_los,
            repath_interval = pursuit.repath_interval,
        })
    end

    ---@param target table
    ---@param has_just_arrived boolean
    ---@return string?
    local function attack(target, has_just_arrived)
        local is_in_range = target.distance <= range or has_just_arrived
        camera.face(target.aim_point)
        local blow = is_in_range and may_click() and fight.strike(id, tactics.shoots)
        local misses = blow == "out_of_reach" or blow == "out_of_sight"
        if blow == "killed" then
            return blow
        elseif blow and not misses then
            may_click, was_in_range = clock.deadline(pause), true
        end
        if not tactics.moves then
            return was_in_range and not is_in_range and "escaped" or nil
        elseif misses or (target.distance > farthest and not has_just_arrived) then
            nearest = misses and math.min(nearest, math.max(target.distance - 0.5, NEAREST_APPROACH)) or nearest
            close_in()
        else
            move_feet(target.distance)
        end
    end

    local has_begun = not tactics.moves
    local function job()
        local target, outcome = core.actor(id), chase and trip.outcome(chase)
        if not target then
            return core.is_dead(id) and "killed" or "lost"
        elseif not has_begun then
            has_begun = true
            close_in()
        elseif outcome and outcome ~= "arrived" then
            return outcome
        elseif outcome or not chase then
            chase = nil
            return attack(target, outcome ~= nil)
        end
    end

    return job, function(status)
        if chase then
            trip.stop(chase, status)
        end
    end
end

return fight
