-- hexis.mining
local approach = require("lib.approach")
local camera = require("lib.camera")
local clock = require("lib.clock")
local hands = require("lib.hands")
local options = require("lib.options")
local points = require("lib.points")
local read_choice = require("lib.choice")
local selection = require("lib.selection")
local trip = require("lib.trip")
local vantage = require("lib.vantage")

local mining = {select_target_smart = selection.best, find_immediate_target = selection.immediate}

local FLAG, NUMBER, LIST = options.FLAG, options.NUMBER, options.LIST

local holds_jump, stops, async_cell, blocks_mined, precomputed = false, 0, nil, 0, nil

---@param is_allowed boolean
---@return boolean
local function may_jump(is_allowed)
    return is_allowed and core.effect("jump_boost") > 0
end

--- Sees a job through, unless a listener calls `stop`.
---@param job Job
---@return string
local function finish(job)
    local stops_before = stops
    return clock.finish(function() return stops ~= stops_before and "stopped" or job() end)
end

-- One block -------------------------------------------------------------------------------------

--- The block is a position, or x, y and z. Its options are for the eye alone.
---@param ... Point|string|number
---@return boolean
---@return string? reason
function mining.break_block(...)
    local reason = finish(hands.digging(core.cell(...)))
    if reason == "success" then
        return true
    end
    return false, reason
end

---@param block Point|string
---@return {success: boolean, reason: string}
function mining.mine_block(block)
    local cell = core.cell(block)
    local how = options.read("mining.mine_block", {
        aim_speed = NUMBER, timeout = 8, allow_jump = false, navigate = true, concurrent = false,
        search_radius = 5, max_nav_distance = 20,
    }, block)
    how.may_jump, how.holds_jump = may_jump(how.allow_jump), holds_jump
    local job, break_off = approach.mining(cell, how)
    local reason = finish(job)
    break_off()
    return {success = reason == "success", reason = reason}
end

function mining.stop()
    stops = stops + 1
end

-- The nearest of several --------------------------------------------------------------------------

---@param call string
---@param given table
---@return table
local function mine_nearest(call, given)
    local how = options.read(call, {
        targets = LIST, distance = NUMBER, goal_tolerance = NUMBER, max_nodes = 50000, max_time_ms = 2000,
        allow_jump_mine = false, async = false, validate_path = FLAG, validate_max_nodes = NUMBER,
        require_los = FLAG,
    }, given)
    local positions = options.positions(call, how, "targets")
    how.may_jump, how.max_nodes = may_jump(how.allow_jump_mine), how.validate_max_nodes or how.max_nodes
    clock.await_footing()
    local cells = approach.minable(positions)
    local choice = approach.choose(cells, how)
    core.report_target(choice and choice.vantage.block.index)
    if not choice then
        clock.tick()
        return {success = false, failure_reason = #cells > 0 and "unreachable" or "not_found"}
    end
    local result = selection.describe(choice.vantage, choice.plan)
    result.has_jump_boost, result.jump_mine = may_jump(true), result.needs_jump
    local walk = trip.go({to = choice.vantage.at, distance = vantage.precision()})
    if how.async then
        result.success, result.failure_reason = trip.await_route(walk)
    else
        local outcome = finish(function() return trip.outcome(walk) end)
        trip.stop(walk)
        result.success, result.failure_reason = outcome == "arrived", outcome ~= "arrived" and outcome or nil
    end
    return result
end

---@param given table
---@return table
function mining.mine_nearest(given)
    return mine_nearest("mining.mine_nearest", given)
end

--- A place may be in a tuft of grass, so a block that is not solid counts only if a look-up gave it.
---@param given table
---@return boolean
local function asks_for_blocks(given)
    for _, target in ipairs(type(given.targets) == "table" and given.targets or {}) do
        if hands.is_breakable(core.cell(target)) and (core.block(target).is_solid or target.is_air == false) then
            return true
        end
    end
    return given.max_nodes ~= nil or given.goal_tolerance ~= nil or given.allow_jump_mine ~= nil or given.async ~= nil
end

--- Of blocks to mine, it is `mine_nearest`. Among places it only chooses, as `to_nearest` would.
---@param given table
---@return table
function mining.find_nearest_reachable(given)
    local call = "mining.find_nearest_reachable"
    if type(given) == "table" and asks_for_blocks(given) then
        local result = mine_nearest(call, given)
        local own = given.targets[result.index]
        result.target = type(own) == "table" and own or result.target
        return result
    end
    local goal, describe = read_choice(call, given)
    clock.await_footing()
    return describe(#goal.to_nearest > 0 and core.plan(goal) or nil)
end

--- It takes no simulated time, so the answer is ready at once.
---@param given table
function mining.precompute_next_target(given)
    local how = options.read("mining.precompute_next_target", {current = options.ANY, candidates = LIST}, given)
    local others = {}
    for _, position in ipairs(options.positions("mining.precompute_next_target", how, "candidates")) do
        if not how.current or points.key(position) ~= points.key(how.current) then
            others[#others + 1] = position
        end
    end
    precomputed = selection.best({candidates = others, last_mined = how.current})
end

---@return table?
function mining.peek_precomputed_target()
    return precomputed
end

---@return table?
function mining.get_precomputed_target()
    local result = precomputed
    precomputed = nil
    return result
end

function mining.cancel_precomputation()
    precomputed = nil
end

---@return boolean
function mining.is_precomputing()
    return false
end

-- Sessions. The head turns in no time, so all that one adds is its jump. --------------------------

function mining.start_session() end

function mining.end_session()
    holds_jump = false
end

---@param enabled boolean
function mining.set_session_jump(enabled)
    holds_jump = enabled and true or false
end

---@return boolean
function mining.is_session_jump_active()
    return holds_jump
end

-- While the script does other things --------------------------------------------------------------

---@param block Point|string
---@return boolean
function mining.start_mining_async(block)
    async_cell = core.cell(block)
    clock.set_job("mining.async", hands.digging(async_cell, true))
    return true
end

mining.start_mining_smart = mining.start_mining_async

---@return boolean
function mining.aim_tick()
    if async_cell then
        camera.face(hands.aim_point(async_cell))
    end
    return async_cell ~= nil and not core.is_air(async_cell) and core.can_reach(async_cell)
end

function mining.stop_mining_async()
    async_cell = nil
    clock.set_job("mining.async", nil)
end

---@return boolean
function mining.is_mining_async()
    return async_cell ~= nil
end

---@type fun()
local break_off_loop = function() end

function mining.stop_loop()
    break_off_loop()
    clock.set_job("mining.loop", nil)
end

---@param given? table
function mining.start_loop(given)
    local how = options.read("mining.start_loop", {
        id = options.TEXT, max_distance = 50, aim_speed = NUMBER, approach_distance = 2, use_zones = FLAG,
        chain_mining = false, chain_limit = 5, block_cooldown = 5, mining_timeout = 5,
    }, given)
    local route = require("routes").loaded()
    if not route then
        core.fail("hexis.mining.start_loop mines the blocks of a route, and hexis.routes.load has found none")
    end
    mining.stop_loop()
    local job
    blocks_mined = 0
    job, break_off_loop = require("lib.mining_loop")(route, how, function() blocks_mined = blocks_mined + 1 end)
    clock.set_job("mining.loop", job)
end

---@return boolean
function mining.is_loop_active()
    return clock.has_job("mining.loop")
end

---@return integer
function mining.get_blocks_mined()
    return blocks_mined
end

-- Look-ups. A block is a position, or x, y and z. -------------------------------------------------

---@return boolean
function mining.is_breakable(...)
    return not hands.cannot_break(core.cell(...))
end

---@return boolean
function mining.has_line_of_sight(...)
    return core.aim_points(core.cell(...))[1] ~= nil
end

---@return number
function mining.get_distance(...)
    return points.distance(core.feet(), points.centre(core.cell(...)))
end

---@return Point?
function mining.get_smart_aim_point(...)
    return core.aim_points(core.cell(...))[1]
end

---@return Point[]
function mining.get_all_aim_points(...)
    return core.aim_points(core.cell(...))
end

---@return table
function mining.recalculate_aim(...)
    local aim = core.aim_points(core.cell(...))[1]
    return {success = aim ~= nil, aim_point = aim, distance = aim and points.distance(core.eye(), aim)}
end

--- The entity that is between the eyes and the block.
---@return table|false
function mining.is_block_obstructed(...)
    local aim, yaw, pitch = hands.aim_point(core.cell(...)), core.rotation()
    camera.face(aim)
    local entity = camera.entity(points.distance(core.eye(), aim))
    core.turn(yaw, pitch)
    return entity or false
end

---@return table?
function mining.get_crosshair_target()
    return camera.block(hands.REACH)
end

---@return boolean
function mining.is_targeting_block(...)
    local key, block = points.key(core.cell(...)), camera.block(hands.REACH)
    return block ~= nil and points.key(block) == key
end

---@return table?
function mining.check_current_reach(...)
    local here = vantage.here(core.cell(...), true)
    local described = here and vantage.describe(here)
    if described then
        described.reachable = true
    end
    return described
end

---@return boolean
function mining.is_block_reachable(...)
    local cell = core.cell(...)
    return core.can_reach(cell) or #vantage.all(cell, nil, may_jump(true)) > 0
end

--- The best first.
---@param call string
---@param block Point|string
---@param highest number
---@return table[]
local function list_vantages(call, block, highest)
    local cell, list = core.cell(block), {}
    for _, found in ipairs(vantage.all(cell, options.read(call, {search_radius = 4}, block).search_radius, true)) do
        list[#list + 1] = found.at.y <= highest and vantage.describe(found) or nil
    end
    return points.least_first(list, function(each) return -each.score end)
end

---@param block Point|string
---@return table[]
function mining.find_vantage_points(block)
    return list_vantages("mining.find_vantage_points", block, math.huge)
end

---@param block Point|string
---@return table[]
function mining.find_ground_vantage_points(block)
    return list_vantages("mining.find_ground_vantage_points", block, core.feet().y + 0.01)
end

return {mining = mining}
