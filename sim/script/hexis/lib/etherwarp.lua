-- Hypixel's teleport onto a block that is in sight. Every agent is taken to have the item for it.
local camera = require("lib.camera")
local clock = require("lib.clock")
local options = require("lib.options")
local points = require("lib.points")
local trip = require("lib.trip")

local etherwarp = {}

local RANGE = 57

---@param call string
local function need_blocks(call)
    if core.world_kind() ~= "blocks" then
        core.fail(("hexis.navigate.%s needs a block world"):format(call))
    end
end

--- The target is the block to land on, or the place above it.
---@param target Point|string
---@param range number
---@return string outcome
local function try(target, range)
    local block = points.cell_of_feet(core.position(target))
    block.y = block.y - (core.block(block).is_solid and 0 or 1)
    local landing = core.stances(points.moved(block, 0.5, 0.8, 0.5), 0.01, 0.75)[1]
    local aim = points.distance(core.eye(), points.centre(block)) <= range + 1 and core.aim_points(block)
    if not landing or not landing.is_ground or trip.is_blacklisted(points.cell_of_feet(landing)) then
        return "no_landing"
    elseif not aim or (aim[1] and points.distance(core.eye(), aim[1]) > range) then
        return "out_of_reach"
    elseif not aim[1] then
        return "out_of_sight"
    end
    trip.stop()
    camera.face(aim[1])
    core.teleport(landing)
    return points.level_distance(core.feet(), landing) < 0.5 and "done" or "no_landing"
end

---@param target Point|string
---@param range number
---@param seconds number How long it waits for the target to come into sight.
---@return boolean
---@return string? reason
local function warp(target, range, seconds)
    local is_due = clock.deadline(seconds)
    local outcome
    repeat
        outcome = try(target, range)
        clock.tick()
    until outcome == "done" or is_due()
    return outcome == "done", outcome ~= "done" and outcome or nil
end

---@param target Point|string
---@return boolean
---@return string? reason
function etherwarp.at_once(target)
    need_blocks("etherwarp")
    options.read("navigate.etherwarp", {}, target)
    return warp(target, RANGE, 0)
end

---@param given table
---@return boolean
---@return string? reason
function etherwarp.when_in_sight(given)
    need_blocks("smart_etherwarp")
    local how = options.read("navigate.smart_etherwarp", {
        target = options.ANY, distance = RANGE, timeout = 5000,
    }, given)
    return warp(how.target or given, math.min(how.distance, RANGE), how.timeout / 1000)
end

return etherwarp
