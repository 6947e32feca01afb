-- The hotbar, and the digging, using and placing that the judge carries out.
local camera = require("lib.camera")
local clock = require("lib.clock")
local points = require("lib.points")

local hands = {HOTBAR = 9, REACH = 4.5, slot = 0}

local SECONDS_TO_FELL = 0.25 -- a tree on a grid

-- Hexis's words for the judge's refusals.
local REASONS = {
    out_of_reach = "unreachable", out_of_sight = "unreachable", nothing_there = "air",
    unbreakable = "unbreakable", done = "success",
}

-- The ends of the names of the blocks that take a click for themselves, besides those that open.
local WORKED_BY_HAND = {
    "chest", "shulker_box", "hopper", "dispenser", "dropper", "crafter", "furnace", "smoker", "_table", "anvil",
    "brewing_stand", "grindstone", "stonecutter", "loom", "beacon", "lever", "_button", "repeater", "comparator",
    "note_block", "_bed", "_sign",
}

-- The hotbar ------------------------------------------------------------------------------------

--- Slots count from 0. A stack that is used up leaves its slot empty.
---@param slot? integer The one in hand, if none is given.
---@return {name: string, count: integer, block: string?}?
function hands.item(slot)
    local item = core.inventory()[(slot or hands.slot) + 1]
    return item and item.count > 0 and item or nil
end

--- The first slot that matches, or -1. In "Iron Sword|^bow" the names are tried in order.
---@param pattern string
---@return integer
function hands.find_slot(pattern)
    if type(pattern) ~= "string" then
        core.fail("an item is named by a string, and this is " .. type(pattern))
    end
    local items = core.inventory()
    for wanted in pattern:lower():gsub("minecraft:", ""):gsub(" ", "_"):gmatch("[^|]+") do
        for slot, item in ipairs(items) do
            local name = "^" .. item.name .. "$"
            if slot <= hands.HOTBAR and item.count > 0 and name:find(wanted, 1, true) then
                return slot - 1
            end
        end
    end
    return -1
end

---@param pattern string
---@return boolean
function hands.equip(pattern)
    local slot = hands.find_slot(pattern)
    hands.slot = slot >= 0 and slot or hands.slot
    return slot >= 0
end

-- Digging ---------------------------------------------------------------------------------------

---@param cell Point
---@return boolean
function hands.is_breakable(cell)
    if core.world_kind() == "grid" then
        return core.block(cell).name == "T" and not core.is_air(cell)
    end
    return core.is_breakable(cell)
end

--- Why no way to the block would help, if so.
---@param cell Point
---@return string?
function hands.cannot_break(cell)
    return core.is_air(cell) and "air" or not hands.is_breakable(cell) and "unbreakable" or nil
end

---@param cell Point
---@return Point
function hands.aim_point(cell)
    return core.aim_points(cell)[1] or points.centre(cell)
end

---@param cell Point
---@return Job
local function felling(cell)
    local is_due = clock.deadline(SECONDS_TO_FELL)
    return function()
        if not is_due() or clock.is_up() then
            return nil
        end
        local reason = hands.cannot_break(cell) or not core.can_reach(cell) and "unreachable"
        if not reason then
            core.fell(cell)
        end
        return reason or "success"
    end
end

--- Breaks a block from where the body is. It ends as "success", or with the reason why not.
---@param cell Point
---@param is_patient? boolean It waits for the block to come within reach.
---@return Job
function hands.digging(cell, is_patient)
    if core.world_kind() ~= "blocks" then
        return felling(cell)
    end
    local has_clicked = false
    return function()
        local answer = has_clicked and core.answer(cell, "dig")
        local reason = answer and (REASONS[answer] or answer) or hands.cannot_break(cell)
        local is_in_reach = core.can_reach(cell)
        if reason and reason ~= "unreachable" then
            return reason
        elseif has_clicked and not is_in_reach and not is_patient then
            return "unreachable"
        end
        camera.face(hands.aim_point(cell))
        if is_in_reach or not is_patient then -- so that the replay has the judge's refusal
            has_clicked = true
            core.act(cell, "dig")
        end
    end
end

-- Using and placing -----------------------------------------------------------------------------

--- Clicks once, and waits for the world to answer.
---@param cell Point
---@param kind "use"|"place"
---@param block? string
---@return boolean
---@return string? refusal
function hands.click(cell, kind, block)
    if core.world_kind() ~= "blocks" then
        clock.tick()
        return false, "no_use"
    end
    local has_clicked = false
    local answer = clock.finish(function()
        if has_clicked then
            return core.answer(cell, kind)
        end
        has_clicked = true
        core.act(cell, kind, block)
    end, core.latency() + 0.25)
    clock.tick() -- with the button up, or the next click would be this one held
    if answer == "done" then
        return true
    end
    return false, answer
end

---@param cell Point
---@return boolean
local function takes_click(cell)
    local name = core.block(cell).name
    for _, ending in ipairs(WORKED_BY_HAND) do
        if name:sub(-#ending) == ending then
            return true
        end
    end
    return core.state(cell):find("open=") ~= nil
end

--- A right click: it uses what a hand can use, and else puts the block in hand against the side.
---@param cell Point
---@param side string
---@return boolean
---@return string? refusal
function hands.right_click(cell, side)
    local held = hands.item()
    if held and held.block and not takes_click(cell) then
        local is_replaced = not core.block(cell).is_solid
        return hands.click(points.along(cell, points.SIDES[side], is_replaced and 0 or 1), "place", held.block)
    end
    return hands.click(cell, "use")
end

return hands
