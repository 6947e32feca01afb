-- hexis.events. Listeners are called as a tick ends, while the script waits. A run has no chat and
-- no sound, so those are never called.
local clock = require("lib.clock")
local options = require("lib.options")

local events = {}

--- With no `interval` it is called once.
---@alias Listener {callback: function, is_due: fun(): boolean, interval: number?, is_running: boolean?}

---@type table<integer, Listener>, integer
local listeners, last_id = {}, 0

--- One that waits holds the script up, and is not called again meanwhile.
local function call_listeners()
    local ids = {}
    for id in pairs(listeners) do
        ids[#ids + 1] = id
    end
    for _, id in ipairs(ids) do
        local listener = listeners[id]
        if listener and not listener.is_running and listener.is_due() then
            listeners[id] = listener.interval and listener or nil
            listener.is_due, listener.is_running = clock.deadline(listener.interval or 0), true
            listener.callback()
            listener.is_running = false
        end
    end
end

---@param callback function
---@param delay? number With none, it is never called.
---@param repeats? boolean
---@return integer id
local function listen(callback, delay, repeats)
    if type(callback) ~= "function" then
        core.fail("a listener must be a function, and this is " .. type(callback))
    end
    last_id = last_id + 1
    if delay then
        listeners[last_id] = {callback = callback, is_due = clock.deadline(delay), interval = repeats and delay or nil}
        clock.set_watcher("events", call_listeners)
    end
    return last_id
end

---@param kind "sound"|"chat"|"tick"
---@param pattern? string|function
---@param callback? function
---@return integer id
function events.on(kind, pattern, callback)
    options.choose("events.on", "type", kind, {"sound", "chat", "tick"})
    return listen(callback or pattern, kind == "tick" and 0 or nil, true)
end

---@param seconds number
---@param callback function
---@return integer id
function events.every(seconds, callback)
    return listen(callback, options.number(seconds, "a time"), true)
end

---@param seconds number
---@param callback function
---@return integer id
function events.after(seconds, callback)
    return listen(callback, options.number(seconds, "a time"), false)
end

---@param id? integer
function events.remove(id)
    if listeners[id] then
        listeners[id] = nil
    end
end

function events.clear()
    listeners = {}
end

--- No event is ever left in a queue.
function events.process() end

return {events = events}
