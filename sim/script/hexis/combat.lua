-- hexis.combat
local camera = require("lib.camera")
local clock = require("lib.clock")
local fight = require("lib.fight")
local hands = require("lib.hands")
local options = require("lib.options")
local points = require("lib.points")
local targeting = require("lib.targeting")
local trip = require("lib.trip")

local combat = {blacklist = targeting.blacklist, is_blacklisted = targeting.is_blacklisted, can_attack = fight.is_ready}

local NUMBER, TEXT, ANY = options.NUMBER, options.TEXT, options.ANY
local SECONDS_TO_RETRY, PURSUIT_RANGE = 1, 2

-- Its pages have given a hunt's timeout in both units. One below this is taken as seconds.
local LEAST_MILLISECONDS = 1000

local kite = {min = 1.5, optimal = 2, max = 2.5}

--- The one with the cheapest route into range.
---@param entities table[]
---@param range number
---@param needs_sight? boolean
---@return table?
local function easiest(entities, range, needs_sight)
    local plan = #entities > 0 and core.plan({
        to_nearest = entities, distance = math.min(range, fight.REACH), require_los = needs_sight ~= false,
        validate_max_nodes = 200000,
    })
    return plan and plan.has_set_off and entities[plan.index] or nil
end

---@param id string
---@param tactics Tactics
---@param seconds number
---@return string outcome
---@return table? entity As it was last seen.
local function fight_out(id, tactics, seconds)
    local job, break_off = fight.begin(id, tactics)
    local seen
    local outcome = clock.finish(function()
        seen = core.actor(id) or seen
        return job()
    end, seconds)
    break_off((outcome == "timeout" or outcome == "lost") and outcome or nil)
    return outcome, seen
end

--- With no id, it is the entity that is nearest to the position.
---@param entity table|string
---@return string?
local function opponent(entity)
    if type(entity) ~= "table" or entity.id or not entity.x then
        return targeting.id(entity)
    end
    local at = core.position(entity)
    local found = points.least_first(core.entities(math.huge, {}), function(each) return points.distance(each, at) end)
    return found[1] and points.distance(found[1], at) <= fight.REACH and found[1].id or nil
end

-- Fights that the script waits for ----------------------------------------------------------------

--- hunt{type = "zombie", ...} or hunt("zombie", {...}). It ends with the first kill.
---@param first table|string
---@param more? table
---@return boolean has_killed
---@return table|string victim_or_reason
function combat.hunt(first, more)
    local how = options.read("combat.hunt", targeting.with_names({
        hunt_radius = NUMBER, radius = 20, timeout = 5, attack_range = fight.REACH, require_los = true,
        repath_interval = NUMBER,
    }), first, more)
    local names = targeting.names("combat.hunt", how, first)
    clock.await_footing()
    local found = targeting.find(how.hunt_radius or how.radius, names)
    local victim = easiest(found, how.attack_range, how.require_los)
    if not victim then
        clock.tick()
        return false, #found > 0 and "unreachable" or "not_found"
    end
    local seconds = how.timeout < LEAST_MILLISECONDS and how.timeout or how.timeout / 1000
    local tactics = {range = how.attack_range, cps = 10, moves = true, pursuit = how}
    local outcome, seen = fight_out(victim.id, tactics, seconds)
    if outcome ~= "killed" then
        return false, outcome
    end
    seen.health = 0
    return true, seen
end

---@param given table
---@return "killed"|"escaped"|"timeout"|"lost"
function combat.engage(given)
    local how = options.read("combat.engage", {
        entity = ANY, style = "engaged", attack_range = fight.REACH, cps = 7, tracking_speed = NUMBER, timeout = 15,
        kite_min_range = kite.min, kite_optimal_range = kite.optimal, kite_max_range = kite.max,
    }, given)
    options.choose("combat.engage", "style", how.style, {"engaged", "1tap"})
    local id = opponent(how.entity)
    if not id then
        clock.tick()
        return "lost"
    end
    local outcome = fight_out(id, {
        range = how.attack_range, cps = how.cps, moves = how.style == "engaged",
        kite = {min = how.kite_min_range, optimal = how.kite_optimal_range, max = how.kite_max_range},
    }, how.timeout)
    return (outcome == "killed" or outcome == "lost" or outcome == "timeout") and outcome or "escaped"
end

--- From where it stands. The target is "nearest_mob", a name or an entity.
---@param target table|string
---@param more? table
---@return boolean has_hurt
function combat.attack(target, more)
    local how = options.read("combat.attack", {count = 1, cps = 10}, nil, more)
    local names = (target or "nearest_mob") == "nearest_mob" and {} or {targeting.id(target)}
    local has_hurt = false
    for _ = 1, how.count do
        local victim = targeting.find(math.huge, names)[1]
        if victim then
            camera.face(victim.aim_point)
            local blow = fight.strike(victim)
            has_hurt = has_hurt or blow == "hurt" or blow == "killed"
        end
        clock.wait(1 / how.cps)
    end
    return has_hurt
end

---@return boolean has_hurt
function combat.swing()
    return fight.swing()
end

-- The loop in the background ----------------------------------------------------------------------

---@type fun()
local break_off_loop = function() end

function combat.stop()
    break_off_loop()
    clock.set_job("combat.loop", nil)
end

--- In melee it goes after its targets, unless the script has a trip or keys of its own.
---@param given table
function combat.start(given)
    local how = options.read("combat.start", targeting.with_names({
        style = "melee", weapon = TEXT, radius = 10, aim_speed = NUMBER, attack_cps = 10, id = TEXT,
    }), given)
    options.choose("combat.start", "style", how.style, {"melee", "ranged"})
    local names, shoots = targeting.names("combat.start", how, given), how.style == "ranged"
    local movement, may_search, job, victim = require("movement").movement, clock.deadline(0), nil, nil
    combat.stop()
    if how.weapon then
        hands.equip(how.weapon)
    end

    local function begin()
        local moves = not shoots and not trip.is_under_way() and not movement.is_controlled()
        local radius = (moves or shoots) and how.radius or math.min(how.radius, fight.REACH)
        local found = targeting.find(radius, names, not moves)
        victim = moves and easiest(found, fight.REACH) or not moves and found[1]
        may_search = clock.deadline(#found > 0 and not victim and SECONDS_TO_RETRY or 0)
        if victim then
            local tactics = {range = how.radius, cps = how.attack_cps, moves = moves, shoots = shoots}
            job, break_off_loop = fight.begin(victim.id, tactics)
        end
    end

    clock.set_job("combat.loop", function()
        if not job and may_search() and core.is_supported() then
            begin()
        end
        local seen = job and core.actor(victim)
        local is_gone = seen and (seen.distance > how.radius or targeting.is_blacklisted(seen)
            or shoots and targeting.clear_rays(seen) == 0)
        if job and (is_gone or job()) then
            break_off_loop()
            job = nil
        end
    end)
end

---@return boolean
function combat.is_active()
    return clock.has_job("combat.loop")
end

-- Tick by tick ------------------------------------------------------------------------------------

local async_cps, async_target, may_click

---@param given? table
function combat.start_async(given)
    async_cps = options.read("combat.start_async", {cps = 10, tracking_speed = NUMBER}, given).cps
    may_click = clock.deadline(0)
end

function combat.stop_async()
    async_cps, async_target = nil, nil
end

---@return boolean
function combat.is_async_active()
    return async_cps ~= nil
end

---@param entity? table|string
function combat.set_target(entity)
    async_target = entity and targeting.id(entity)
end

---@return boolean
function combat.has_target()
    return async_target ~= nil and core.actor(async_target) ~= nil
end

function combat.tick()
    local target = async_cps and async_target and core.actor(async_target)
    if target then
        camera.face(target.aim_point)
    end
    if target and may_click() then
        may_click = clock.deadline(1 / async_cps)
        fight.strike(target)
    end
end

-- Pursuit, with no attack -------------------------------------------------------------------------

---@type Goal?
local pursuit

---@param entity table|string
---@return boolean has_begun
function combat.pursue(entity)
    pursuit = trip.go({to_entity = targeting.id(entity), distance = PURSUIT_RANGE, timeout = 1e6})
    return trip.is_under_way(pursuit)
end

function combat.pursue_stop()
    if pursuit then
        trip.stop(pursuit)
    end
end

---@return boolean
function combat.is_pursuing()
    return pursuit ~= nil and trip.is_under_way(pursuit)
end

---@return number
function combat.pursuit_distance()
    return pursuit and combat.distance_to(pursuit.to_entity) or math.huge
end

--- A pursuit plans again by itself.
function combat.pursuit_tick() end

-- Behaviour and the camera ------------------------------------------------------------------------

---@param behavior "normal"|"backup"|"strafe"
function combat.set_behavior(behavior)
    options.choose("combat.set_behavior", "behavior", behavior, {"normal", "backup", "strafe"})
    fight.behavior = behavior
end

---@param min number
---@param optimal number
---@param max number
function combat.set_kite_range(min, optimal, max)
    kite = options.read("combat.set_kite_range", kite, {min = min, optimal = optimal, max = max})
end

---@param entity table|string
function combat.set_camera_lock(entity)
    camera.track("combat", entity)
end

function combat.clear_camera_lock()
    camera.release("combat")
end

-- Look-ups ----------------------------------------------------------------------------------------

---@param given? table
---@return table?
function combat.find_target(given)
    local how = options.read("combat.find_target", targeting.with_names({
        radius = 20, priority = "closest", require_los = false,
    }), given)
    options.choose("combat.find_target", "priority", how.priority, {"closest", "lowest_health"})
    local found = targeting.find(how.radius, targeting.names("combat.find_target", how, given), how.require_los)
    return points.least_first(found, function(each) return how.priority == "closest" and 0 or each.health end)[1]
end

---@param given? table
---@return table?
function combat.get_nearest_target(given)
    local how = options.read("combat.get_nearest_target", targeting.with_names({max_distance = math.huge}), given)
    return targeting.find(how.max_distance, targeting.names("combat.get_nearest_target", how, given))[1]
end

--- An entity's name is its id, so "Sven Packmaster" also finds "sven-packmaster".
---@param given table
---@return table?
function combat.find_boss(given)
    local how = options.read("combat.find_boss", {boss_name = "", entity_type = TEXT, radius = 64}, given)
    local wanted = how.boss_name:lower():gsub("[ _-]", "")
    for _, entity in ipairs(targeting.find(how.radius, {how.entity_type})) do
        if entity.name:lower():gsub("[ _-]", ""):find(wanted, 1, true) then
            return entity
        end
    end
    return nil
end

---@param distance? number
---@return string[]
function combat.get_targets(distance)
    local names = {}
    for i, entity in ipairs(targeting.find(options.number(distance, "a distance", math.huge), {})) do
        names[i] = entity.name
    end
    return names
end

---@param entity? table|string
---@return boolean
function combat.is_valid(entity)
    return entity ~= nil and core.actor(entity) ~= nil
end

--- What dies leaves the world at once.
combat.is_alive = combat.is_valid

---@param entity table|string
---@return boolean
function combat.has_los(entity)
    return targeting.clear_rays(entity) > 0
end

---@param entity table|string
---@return boolean
function combat.has_los_strict(entity)
    return targeting.clear_rays(entity) == 3
end

---@param entity table|string
---@return number
function combat.distance_to(entity)
    local seen = core.actor(entity)
    return seen and seen.distance or math.huge
end

---@param entity table|string
---@param range? number
---@return boolean
function combat.in_range(entity, range)
    return combat.distance_to(entity) <= options.number(range, "a range", fight.REACH)
end

return {combat = combat}
