-- Waiting, and the work that goes on while a script waits.
local clock = {}

local ROUNDING = 1e-9

--- It is called once a tick, and gives nil until it is over.
---@alias Job fun(): any

---@type table<string, Job>, table<string, Job>
local before_tick, after_tick = {}, {}

---@param jobs table<string, Job>
local function run(jobs)
    if next(jobs) == nil or clock.is_up() then
        return
    end
    local names = {}
    for name in pairs(jobs) do
        names[#names + 1] = name
    end
    for _, name in ipairs(names) do
        local job = jobs[name]
        if job and job() ~= nil and jobs[name] == job then
            jobs[name] = nil
        end
    end
end

---@return number
function clock.now()
    return (core.time())
end

--- Whether the scenario's time is up. Every wait then ends at once.
---@return boolean
function clock.is_up()
    return (select(2, core.time()))
end

--- A test of whether this long has passed.
---@param seconds number
---@return fun(): boolean
function clock.deadline(seconds)
    local due = clock.now() + seconds - ROUNDING
    return function()
        local now, is_up = core.time()
        return is_up or now >= due
    end
end

--- Sets the job of this name, which acts as each tick begins. With none, it ends it.
---@param name string
---@param job? Job
function clock.set_job(name, job)
    before_tick[name] = job
end

---@param name string
---@return boolean
function clock.has_job(name)
    return before_tick[name] ~= nil
end

--- The same for one that looks on as each tick ends.
---@param name string
---@param job? Job
function clock.set_watcher(name, job)
    after_tick[name] = job
end

function clock.tick()
    run(before_tick)
    core.yield()
    run(after_tick)
end

--- It takes at least a tick.
---@param seconds number
function clock.wait(seconds)
    local is_due = clock.deadline(seconds)
    repeat
        clock.tick()
    until is_due()
end

--- Gives the job's result, or "timeout". It takes at least a tick, so that a loop of calls that
--- fail still lets time pass.
---@param job Job
---@param seconds? number
---@return any
function clock.finish(job, seconds)
    local is_due = clock.deadline(seconds or math.huge)
    local result = job()
    repeat
        clock.tick()
        if result == nil then
            result = job()
        end
    until result ~= nil or is_due()
    return result == nil and "timeout" or result
end

--- As any plan does, it waits until the body has something to stand on.
function clock.await_footing()
    while not core.is_supported() and not clock.is_up() do
        clock.tick()
    end
end

return clock
