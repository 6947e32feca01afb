-- Arithmetic on positions.
local points = {}

---@alias Point {x: number, y: number, z: number}

---@type table<string, Point>
points.SIDES = {
    up = {x = 0, y = 1, z = 0}, down = {x = 0, y = -1, z = 0},
    north = {x = 0, y = 0, z = -1}, south = {x = 0, y = 0, z = 1},
    east = {x = 1, y = 0, z = 0}, west = {x = -1, y = 0, z = 0},
}

---@param point Point
---@param x number
---@param y number
---@param z number
---@return Point
function points.moved(point, x, y, z)
    return {x = point.x + x, y = point.y + y, z = point.z + z}
end

---@param point Point
---@param way Point
---@param times number
---@return Point
function points.along(point, way, times)
    return points.moved(point, way.x * times, way.y * times, way.z * times)
end

---@param a Point
---@param b Point
---@return number
function points.distance(a, b)
    local x, y, z = a.x - b.x, a.y - b.y, a.z - b.z
    return math.sqrt(x * x + y * y + z * z)
end

---@param a Point
---@param b Point
---@return number
function points.level_distance(a, b)
    return points.distance(a, {x = b.x, y = a.y, z = b.z})
end

---@param cell Point
---@return Point
function points.centre(cell)
    return points.moved(cell, 0.5, 0.5, 0.5)
end

--- Where the feet are of a body that stands in the middle of a cell.
---@param cell Point
---@return Point
function points.floor(cell)
    return points.moved(cell, 0.5, 0, 0.5)
end

--- The cell that a body stands in. Farmland and the like are a little short of a whole block.
---@param feet Point
---@return Point
function points.cell_of_feet(feet)
    return core.cell(points.moved(feet, 0, 0.125, 0))
end

--- The same string for every point of a cell.
---@param point Point|string
---@return string
function points.key(point)
    local cell = core.cell(point)
    return cell.x .. "," .. cell.y .. "," .. cell.z
end

--- Sorts a list in place. Items that measure the same keep their order.
---@generic T
---@param items T[]
---@param measure fun(item: T): number
---@return T[]
function points.least_first(items, measure)
    local measures = {}
    for _, item in ipairs(items) do
        measures[item] = measure(item)
    end
    table.sort(items, function(a, b) return measures[a] < measures[b] end)
    return items
end

return points
