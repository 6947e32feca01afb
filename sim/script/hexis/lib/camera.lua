-- Where the player looks, and what is under the crosshair. The head turns in no time.
local clock = require("lib.clock")
local points = require("lib.points")

local camera = {}

local RAY_STEP, LONGEST_RAY = 1 / 16, 128

---@type string?
local holder

---@param point Point
function camera.face(point)
    local eye = core.eye()
    local level = points.level_distance(eye, point)
    local yaw = level > 0 and math.deg(math.atan(eye.x - point.x, point.z - eye.z))
    core.turn(yaw or core.rotation(), math.deg(math.atan(eye.y - point.y, level)))
end

--- A vector of length 1, for the look or for these angles.
---@param yaw? number
---@param pitch? number
---@return Point
function camera.direction(yaw, pitch)
    if not yaw then
        yaw, pitch = core.rotation()
    end
    local turn, dip = math.rad(yaw), math.rad(pitch)
    return {x = -math.sin(turn) * math.cos(dip), y = -math.sin(dip), z = math.cos(turn) * math.cos(dip)}
end

-- Locks. There is one at a time, and its name says who may release it. --------------------------

---@param name string
---@param aim Job It turns the head, now and after each tick.
function camera.lock(name, aim)
    holder = aim() == nil and name or nil
    clock.set_watcher("camera", holder and function()
        holder = aim() == nil and name or nil
        return not holder or nil
    end)
end

---@param name string
---@return boolean
function camera.is_locked(name)
    return holder == name
end

---@param name string
function camera.release(name)
    if holder == name then
        holder = nil
        clock.set_watcher("camera", nil)
    end
end

---@param name string
---@param entity table|string
function camera.track(name, entity)
    camera.lock(name, function()
        local seen = core.actor(entity)
        if not seen then
            return "lost"
        end
        camera.face(seen.aim_point)
    end)
end

-- The crosshair ---------------------------------------------------------------------------------

--- The side of a cell that a point is nearest to.
---@param cell Point
---@param point Point
---@return string
function camera.side_at(cell, point)
    local best, least = nil, math.huge
    for side, outward in pairs(points.SIDES) do
        local distance = points.distance(point, points.along(points.centre(cell), outward, 0.5))
        if distance < least then
            best, least = side, distance
        end
    end
    return best
end

---@param block table
---@return boolean
local function stops_crosshair(block)
    return not block.is_air and not block.is_solid and core.is_breakable(block)
end

--- The block under the crosshair, with its `side` and `distance`. A plant fills its whole cell.
---@param range number
---@return table?
function camera.block(range)
    local eye, way = core.eye(), camera.direction()
    range = math.max(0, math.min(range, LONGEST_RAY))
    local stop = core.ray(eye, points.along(eye, way, range))
    local length = stop and points.distance(eye, stop) or range
    local block
    for along = 0, length, RAY_STEP do
        local point = points.along(eye, way, along)
        if not core.is_air(point) and stops_crosshair(core.block(point)) then
            block, stop, length = core.block(point), point, along
            break
        end
    end
    block = block or stop and core.block(points.along(stop, way, 1e-4))
    if not block or block.is_air then
        return nil
    end
    block.side, block.distance = camera.side_at(block, stop), length
    return block
end

--- How far the crosshair's ray goes before it enters a box, if it does.
---@param box {min: Point, max: Point}
---@return number?
local function distance_into(box)
    local eye, way = core.eye(), camera.direction()
    local enters, leaves = 0, math.huge
    for _, axis in ipairs({"x", "y", "z"}) do
        local low, high = box.min[axis] - eye[axis], box.max[axis] - eye[axis]
        if way[axis] ~= 0 then
            enters = math.max(enters, math.min(low / way[axis], high / way[axis]))
            leaves = math.min(leaves, math.max(low / way[axis], high / way[axis]))
        elseif low > 0 or high < 0 then
            return nil
        end
    end
    return enters <= leaves and enters or nil
end

--- The entity under the crosshair, unless a wall comes first.
---@param range number
---@return table?
function camera.entity(range)
    local eye = core.eye()
    local stop = core.ray(eye, points.along(eye, camera.direction(), range))
    local best, least = nil, stop and points.distance(eye, stop) or range
    for _, entity in ipairs(core.entities(math.huge, {})) do
        local distance = distance_into(entity.box)
        if distance and distance <= least then
            best, least = entity, distance
        end
    end
    return best
end

return camera
