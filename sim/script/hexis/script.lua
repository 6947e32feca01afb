-- hexis.script, hexis.config and hexis.log. A run has no menu, so each setting has its default.
local function nothing() end

local script = {
    is_running = core.is_running, stop = core.exit,
    pause_staff_detection = nothing, resume_staff_detection = nothing,
}

---@param name string
---@return any
function script.load_lib(name)
    return core.require("lib/" .. tostring(name))
end

--- hexis.script{name = ...} describes a script for the game's menu.
---@param description table
local function describe(_, description)
    if type(description) ~= "table" then
        core.fail("hexis.script takes a table, and this is " .. type(description))
    end
end

--- A function that gives its argument at this place.
---@param place integer
---@return function
local function default_at(place)
    return function(...) return (select(place, ...)) end
end

local config = {
    slider = default_at(4), stepper = default_at(4), toggle = default_at(2), dropdown = default_at(3),
    item_selector = default_at(3),
}

local log = {}
for _, level in ipairs({"debug", "info", "warn", "error"}) do
    log[level] = core.logger(level)
end

return {
    script = setmetatable(script, {__call = describe}),
    config = setmetatable(config, {__call = default_at(2)}),
    log = log,
}
