-- Places to stand from which a block can be seen, or mined.
local points = require("lib.points")
local trip = require("lib.trip")

local vantage = {}

local REACH, HEIGHT_SEARCHED, WIDEST_SEARCH = 4.5, 7, 32

--- `feet` is where they are as it mines, which is the top of a jump if it `needs_jump`.
---@alias Vantage {at: Point, feet: Point, block: Point, needs_jump: boolean}

--- Within which a body stops at one. An outside pathfinder may think in whole cells.
---@return number
function vantage.precision()
    return core.has_outside_pathfinder() and 0.5 or 0.1
end

--- The agent's stances that are not blacklisted, within a box.
---@param centre Point
---@param radius number
---@param height? number
---@return Point[]
function vantage.stances(centre, radius, height)
    if radius > WIDEST_SEARCH then
        core.fail(("a search for places to stand covers up to %d blocks each way"):format(WIDEST_SEARCH))
    end
    local stances, is_strict = {}, trip.blacklist_count() > 0
    for _, stance in ipairs(core.stances(centre, radius, height or radius)) do
        if not (is_strict and trip.is_blacklisted(points.cell_of_feet(stance))) then
            stances[#stances + 1] = stance
        end
    end
    return stances
end

---@param cell Point
---@return boolean
function vantage.has_exposed_face(cell)
    for _, outward in pairs(points.SIDES) do
        local is_level = outward.y == 0 or core.world_kind() ~= "grid"
        if is_level and not core.block(points.along(cell, outward, 1)).is_solid then
            return true
        end
    end
    return false
end

--- How high the game's jump goes.
---@return number
function vantage.jump_height()
    local height, speed = 0, 0.42 + 0.1 * core.effect("jump_boost")
    while speed > 0 and core.world_kind() == "blocks" do
        height, speed = height + speed, (speed - 0.08) * 0.98
    end
    return height
end

--- The top of a jump from here, if there is room for one and the block is overhead.
---@param at Point
---@param cell Point
---@return Point?
local function top_of_jump(at, cell)
    local height, head = vantage.jump_height(), points.moved(at, 0, 1.8, 0)
    local is_clear = cell.y > head.y and not core.ray(head, points.moved(head, 0, height, 0))
    return is_clear and points.moved(at, 0, height, 0) or nil
end

---@param cell Point
---@param at Point
---@param may_jump? boolean
---@param reaches fun(cell: Point, feet: Point): boolean
---@return Vantage?
local function from(cell, at, may_jump, reaches)
    local feet = reaches(cell, at) and at or may_jump and top_of_jump(at, cell)
    if feet == at or (feet and reaches(cell, feet)) then
        return {at = core.position(at), feet = feet, block = cell, needs_jump = feet ~= at}
    end
end

--- From where the body is.
---@param cell Point
---@param may_jump? boolean
---@return Vantage?
function vantage.here(cell, may_jump)
    local feet = core.feet()
    return from(cell, feet, may_jump, function(_, at) return core.can_reach(cell, at ~= feet and at or nil) end)
end

--- All of a block's, but for one on top of it. Those that need a jump count only if there is no
--- other.
---@param cell Point
---@param radius? number
---@param may_jump? boolean
---@return Vantage[]
function vantage.all(cell, radius, may_jump)
    local standing, jumping = {}, {}
    local height = HEIGHT_SEARCHED + (may_jump and vantage.jump_height() or 0)
    local centre = points.floor(cell)
    local is_open = vantage.has_exposed_face(cell)
    for _, stance in ipairs(is_open and vantage.stances(centre, math.min(radius or REACH, REACH), height) or {}) do
        local is_on_it = points.level_distance(stance, centre) < 0.5 and math.ceil(stance.y) == cell.y + 1
            and core.block(cell).is_solid
        local found = not is_on_it and from(cell, stance, may_jump and stance.is_ground, core.is_vantage)
        if found then
            table.insert(found.needs_jump and jumping or standing, found)
        end
    end
    return #standing > 0 and standing or jumping
end

--- As scripts see one. Its score falls from 1 with the distance to the block.
---@param found Vantage
---@return table
function vantage.describe(found)
    local described = core.position(found.at)
    local eye = points.moved(found.feet, 0, core.eye().y - core.feet().y, 0)
    described.needs_jump = found.needs_jump
    described.aim_point = core.aim_points(found.block, found.feet)[1] or points.centre(found.block)
    described.distance = points.distance(eye, described.aim_point)
    described.score = math.max(0, 1 - described.distance / (2 * REACH)) * (found.needs_jump and 0.5 or 1)
    return described
end

---@param found Vantage[]
---@return Point[]
function vantage.places(found)
    local places = {}
    for i, each in ipairs(found) do
        places[i] = each.at
    end
    return places
end

return vantage
