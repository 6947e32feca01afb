-- What only draws or chats, and so does nothing.
local function nothing() end

--- A part of which every function does nothing.
---@return table
local function idle()
    return setmetatable({}, {__index = function() return nothing end})
end

return {
    idle = idle,
    hud = idle(),
    chat = {send = nothing, send_as_hexis = nothing, command = nothing},
    notify = nothing,
}
