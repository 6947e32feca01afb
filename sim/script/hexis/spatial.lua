-- hexis.spatial: what the ground is like, and what is in sight.
local camera = require("lib.camera")
local points = require("lib.points")

local spatial = {}

local DEEPEST_SOUNDING, FARTHEST_WALL, DANGEROUS_DROP, DEADLY_DROP = 32, 5, 4, 23
local CARDINALS = {points.SIDES.north, points.SIDES.east, points.SIDES.south, points.SIDES.west}

---@param cell Point
---@return boolean
local function harms(cell)
    local traits = core.traits(cell)
    return traits.harms_inside or core.traits(points.moved(cell, 0, -1, 0)).harms_on_top or false
end

--- How far a body that stepped into the cell would fall. Water breaks a fall, and harm is as bad as any.
---@param cell Point
---@return integer
local function drop_at(cell)
    for depth = 0, core.world_kind() == "grid" and -1 or DEEPEST_SOUNDING do
        local below = points.moved(cell, 0, -depth, 0)
        if harms(below) or depth == DEEPEST_SOUNDING then
            return DEEPEST_SOUNDING
        elseif core.block(below).is_solid or core.traits(below).water then
            return math.max(depth - 1, 0)
        end
    end
    return 0
end

---@param position Point|string
---@return Point
local function cell_of(position)
    return points.cell_of_feet(core.position(position))
end

--- The worst drop within a step or two of the feet.
---@param way Point
---@return integer
local function drop_toward(way)
    local feet = core.feet()
    return math.max(drop_at(cell_of(points.along(feet, way, 0.7))), drop_at(cell_of(points.along(feet, way, 1.4))))
end

-- The ground --------------------------------------------------------------------------------------

---@param position Point|string
---@return boolean
function spatial.can_walk_through(position)
    return not core.block(position).is_solid
end

---@param position Point|string
---@return boolean
function spatial.can_walk_on(position)
    return core.block(position).is_solid
end

---@param position Point|string
---@return boolean
function spatial.can_stand_at(position)
    for _, stance in ipairs(core.stances(points.moved(cell_of(position), 0.5, 0.25, 0.5), 0.49, 0.5)) do
        if stance.is_ground then
            return true
        end
    end
    return false
end

---@param position Point|string
---@return boolean
function spatial.is_position_safe(position)
    return spatial.can_stand_at(position) and not harms(cell_of(position))
end

---@param position Point|string
---@return integer
function spatial.get_deepest_drop(position)
    local deepest = 0
    for _, way in ipairs(CARDINALS) do
        deepest = math.max(deepest, drop_at(points.along(cell_of(position), way, 1)))
    end
    return deepest
end

---@param position Point|string
---@return integer
function spatial.get_wall_distance(position)
    for distance = 1, FARTHEST_WALL - 1 do
        for _, way in ipairs(CARDINALS) do
            if core.block(points.along(cell_of(position), way, distance)).is_solid then
                return distance
            end
        end
    end
    return FARTHEST_WALL
end

---@param found table
---@param cell Point
---@return string severity
---@return string reason
local function grade(found, cell)
    if harms(cell) then
        return "DEADLY", "Harmful block"
    elseif not found.is_walkable then
        return "BLOCKED", "Nowhere to stand"
    elseif found.drop_depth >= DANGEROUS_DROP then
        return found.drop_depth >= DEADLY_DROP and "DEADLY" or "DANGER", "Near a drop"
    elseif found.drop_depth > 1 then
        return "RISKY", "Near a drop"
    elseif found.wall_distance == 1 then
        return "CAUTION", "Near wall"
    end
    return "SAFE", ""
end

---@param position Point|string
---@return table
function spatial.analyze_position(position)
    local cell, walls = cell_of(position), {}
    local found = {
        drop_depth = spatial.get_deepest_drop(cell), wall_distance = spatial.get_wall_distance(cell),
        is_walkable = spatial.can_stand_at(cell), cardinal_obstacles = 0, diagonal_obstacles = 0,
    }
    for i, way in ipairs(CARDINALS) do
        local beside = points.along(cell, way, 1)
        walls[i] = core.block(beside).is_solid
        local has_corner = core.block(points.along(beside, CARDINALS[i % 4 + 1], 1)).is_solid
        found.cardinal_obstacles = found.cardinal_obstacles + (walls[i] and 1 or 0)
        found.diagonal_obstacles = found.diagonal_obstacles + (has_corner and 1 or 0)
    end
    found.is_corridor = walls[1] and walls[3] or walls[2] and walls[4]
    found.total_penalty = 10 * (found.drop_depth + found.cardinal_obstacles) + 5 * found.diagonal_obstacles
    found.severity, found.danger_reason = grade(found, cell)
    return found
end

---@param position Point|string
---@return string
function spatial.get_danger_level(position)
    return spatial.analyze_position(position).severity
end

--- The strafe that leads toward a position, with the head as it is.
---@param toward Point|string
---@return table?
function spatial.get_safe_strafe_direction(toward)
    local feet, at, right = core.feet(), core.position(toward), camera.direction(core.rotation() + 90, 0)
    local distance = points.level_distance(feet, at)
    if distance == 0 then
        return nil
    end
    local intensity = ((at.x - feet.x) * right.x + (at.z - feet.z) * right.z) / distance
    local drop = drop_toward(camera.direction(core.rotation() + (intensity < 0 and -90 or 90), 0))
    return {intensity = intensity, is_safe = drop < DANGEROUS_DROP, drop_depth = drop}
end

-- Sight -------------------------------------------------------------------------------------------

---@param position Point|string
---@return table
function spatial.raycast(position)
    local eye, at = core.eye(), core.position(position)
    local stop, length = core.ray(eye, at), points.distance(eye, at)
    if not stop then
        return {hit = false, distance = length}
    end
    local way = {x = at.x - eye.x, y = at.y - eye.y, z = at.z - eye.z}
    local cell = core.cell(points.along(stop, way, length > 0 and 1e-4 / length or 0))
    return {hit = true, block_pos = cell, distance = points.distance(eye, stop), side = camera.side_at(cell, stop)}
end

--- A block that holds the position does not hide it.
---@param position Point|string
---@return boolean
function spatial.has_line_of_sight(position)
    local found = spatial.raycast(position)
    return not found.hit or points.key(found.block_pos) == points.key(position)
end

---@param block Point|string
---@return Point[]
function spatial.get_visible_aim_points(block)
    return core.aim_points(block)
end

---@param block Point|string
---@return Point?
function spatial.get_smart_aim_point(block)
    return core.aim_points(block)[1]
end

---@param block Point|string
---@return boolean
function spatial.can_hit_block(block)
    return core.can_reach(block)
end

return {
    spatial = spatial,

    --- Whether a few steps this way lead down no drop, and into no harm.
    ---@param way Point
    ---@return boolean
    is_safe_toward = function(way) return drop_toward(way) == 0 end,
}
