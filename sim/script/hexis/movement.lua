-- hexis.movement: the keys, which drive the body whenever no trip does.
local clock = require("lib.clock")
local options = require("lib.options")
local trip = require("lib.trip")

local movement = {}

local FLAG = options.FLAG
local JUMP_TICKS = 3

local keys, strafe, strafe_owed, jump_ticks = {}, 0, 0, 0

--- An analog strafe holds its key on that share of the ticks.
local function press()
    core.press(keys, true)
    strafe_owed = strafe_owed + math.abs(strafe)
    local strafes = strafe_owed >= 1
    strafe_owed = strafe_owed - (strafes and 1 or 0)
    core.press({left = strafes and strafe < 0, right = strafes and strafe > 0, jump = jump_ticks > 0})
    jump_ticks = math.max(jump_ticks - 1, 0)
end

--- A key to either side takes over from an analog strafe.
---@param key string
---@param pressed boolean
local function set_key(key, pressed)
    keys[key] = pressed
    strafe = (key == "left" or key == "right") and 0 or strafe
end

---@param call string
local function need_control(call)
    if not movement.is_controlled() then
        core.fail(("hexis.movement.%s needs hexis.movement.take_control first"):format(call))
    end
end

---@return boolean
function movement.is_controlled()
    return clock.has_job("movement")
end

--- It ends any trip that is under way.
---@return boolean
function movement.take_control()
    trip.stop()
    clock.set_job("movement", press)
    return true
end

function movement.stop()
    keys, strafe, strafe_owed, jump_ticks = {}, 0, 0, 0
end

function movement.release_control()
    movement.stop()
    clock.set_job("movement", nil)
end

for call, key in pairs({
    set_forward = "forward", set_backward = "backward", set_strafe_left = "left", set_strafe_right = "right",
    set_jumping = "jump", set_sneaking = "sneak",
}) do
    ---@param pressed boolean
    movement[call] = function(pressed)
        need_control(call)
        set_key(key, pressed and true or false)
    end
end

---@param intensity number From -1, which is left, to 1.
function movement.set_strafe_intensity(intensity)
    need_control("set_strafe_intensity")
    strafe = math.max(-1, math.min(options.number(intensity, "a strafe"), 1))
    keys.left, keys.right = false, false
end

--- Keys that it leaves out stay as they are.
---@param state table
function movement.set_state(state)
    need_control("set_state")
    local given = options.read("movement.set_state", {
        forward = FLAG, backward = FLAG, left = FLAG, right = FLAG, jump = FLAG, sprint = FLAG, sneak = FLAG,
        strafe = options.ANY,
    }, state)
    for key, pressed in pairs(given) do
        set_key(key, pressed)
    end
    if given.strafe ~= nil then
        movement.set_strafe_intensity(given.strafe)
    end
end

---@return table<string, boolean>
function movement.get_state()
    return {
        forward = keys.forward == true, backward = keys.backward == true,
        left = keys.left == true or strafe < 0, right = keys.right == true or strafe > 0,
        jump = keys.jump == true or jump_ticks > 0, sprint = keys.sprint == true, sneak = keys.sneak == true,
    }
end

function movement.jump()
    need_control("jump")
    jump_ticks = JUMP_TICKS
end

--- The keys are applied on every tick, whether or not this is called.
function movement.tick() end

return {movement = movement}
