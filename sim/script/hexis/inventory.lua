-- hexis.inventory. The agent's items fill its slots in their order, a kind to a slot.
local hands = require("lib.hands")

local inventory = {find_slot = hands.find_slot}

local SLOTS, STACK = 36, 64

---@param key string
---@return any
local function property(_, key)
    local held = key == "held_item" and hands.item()
    return held and held.name or key == "held_slot" and hands.slot or nil
end

---@param slot integer
function inventory.select_slot(slot)
    local whole = type(slot) == "number" and math.tointeger(slot)
    if not whole or whole < 0 or whole >= hands.HOTBAR then
        core.fail("a hotbar slot is a whole number from 0 to 8")
    end
    hands.slot = whole
end

---@param pattern string
---@return boolean
function inventory.contains(pattern)
    return hands.find_slot(pattern) >= 0
end

--- An empty slot is false.
---@return (string|false)[]
function inventory.get_hotbar_items()
    local names = {}
    for slot = 0, hands.HOTBAR - 1 do
        names[slot + 1] = (hands.item(slot) or {name = false}).name
    end
    return names
end

---@return boolean
function inventory.is_full()
    local used = 0
    for _, item in ipairs(core.inventory()) do
        used = used + math.ceil(item.count / STACK)
    end
    return used >= SLOTS
end

--- These only show the screen, and hide it.
function inventory.open() end

function inventory.close() end

return {inventory = setmetatable(inventory, {__index = property})}
