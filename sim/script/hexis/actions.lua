-- hexis.actions: the earlier names of some of hexis.player.
local player = require("player").player

local function nothing() end

return {
    actions = {
        equip = player.equip, jump = player.jump, sneak = player.sneak, look_at = player.look_at,
        use_item = player.use_item, right_click = player.use_item, left_click = player.left_click,
        send_chat = nothing, notify = nothing, play_sound = nothing,
    },
}
