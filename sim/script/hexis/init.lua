-- The `hexis` table. Each part is loaded when it is first read, so a script pays only for its own.
--
-- The modules here have `core`, which sim/script/api.h describes. None may call it as it loads,
-- since `wayproof check` loads them with no run.
local clock = require("lib.clock")

-- The module that holds each part. A module gives its parts by name.
local MODULES = {
    actions = "actions", combat = "combat", conditions = "conditions", events = "events",
    inventory = "inventory", mining = "mining", movement = "movement", player = "player",
    routes = "routes", spatial = "spatial", world = "world",
    navigate = "navigate", navigation = "navigate",
    chat = "display", hud = "display", notify = "display",
    config = "script", log = "script", script = "script",
    format = "utilities", timer = "utilities", var = "utilities",
}

---@param name string
---@param part table
local function note_misses(name, part)
    local meta = getmetatable(part) or {}
    local find = meta.__index
    function meta.__index(self, key)
        local value = find and find(self, key)
        if value == nil then
            core.miss(name, key)
        end
        return value
    end
    setmetatable(part, meta)
end

---@param hexis table
---@param key any
---@return any
local function load_part(hexis, key)
    local part = MODULES[key] and require(MODULES[key])[key]
    if type(part) == "table" then
        note_misses("hexis." .. key, part)
    end
    if part then
        hexis[key] = part
    end
    return part
end

---@param time any
---@param per_second number
local function wait(time, per_second)
    local amount = tonumber(time) or core.fail("a time must be a number, and this is " .. type(time))
    if amount < 0 or amount ~= amount then
        core.fail("a time cannot be negative")
    end
    clock.wait(amount / per_second)
end

local hexis = setmetatable({running = core.is_running}, {__index = load_part})
note_misses("hexis", hexis)

---@param seconds number
function hexis.wait(seconds)
    wait(seconds, 1)
end

---@param milliseconds number
function hexis.sleep(milliseconds)
    wait(milliseconds, 1000)
end

function hexis.yield()
    clock.tick()
end

return hexis
