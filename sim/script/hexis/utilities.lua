-- hexis.timer, hexis.format and hexis.var.
local options = require("lib.options")

local timer, format, var = {}, {}, {}

-- The timer runs from the beginning, and counts in ticks. -----------------------------------------

local started_at, stopped_at = 0, nil

function timer.start()
    started_at, stopped_at = core.ticks(), nil
end

function timer.stop()
    stopped_at = stopped_at or core.ticks()
end

function timer.reset()
    started_at = stopped_at or core.ticks()
end

---@return boolean
function timer.is_running()
    return stopped_at == nil
end

---@param per_second number
---@return number
local function elapsed(per_second)
    local now, rate = core.ticks()
    return ((stopped_at or now) - started_at) * per_second / rate
end

---@return number
function timer.elapsed()
    return elapsed(1)
end

---@return number
function timer.elapsed_ms()
    return elapsed(1000)
end

---@return string
function timer.formatted()
    return format.duration(elapsed(1))
end

-- Formats -----------------------------------------------------------------------------------------

--- "1h 1m 1s"
---@param seconds number
---@return string
function format.duration(seconds)
    local whole = math.floor(options.number(seconds, "a duration"))
    local hours, minutes = whole // 3600, whole // 60 % 60
    return (hours > 0 and hours .. "h " or "") .. (whole >= 60 and minutes .. "m " or "") .. whole % 60 .. "s"
end

--- "15.3k"
---@param value number
---@return string
function format.number(value)
    if type(value) ~= "number" then
        core.fail("a value to format must be a number")
    elseif math.abs(value) >= 1e6 then
        return ("%.1fM"):format(value / 1e6)
    elseif math.abs(value) >= 1e3 then
        return ("%.1fk"):format(value / 1e3)
    end
    return tostring(math.tointeger(value // 1) or value)
end

format.coins = format.number

-- Variables ---------------------------------------------------------------------------------------

local values = {}

---@param name string
---@param value any
function var.set(name, value)
    values[tostring(name)] = value
end

---@param name string
---@return any
function var.get(name)
    return values[tostring(name)]
end

---@param name string
---@return boolean
function var.exists(name)
    return var.get(name) ~= nil
end

return {timer = timer, format = format, var = var}
