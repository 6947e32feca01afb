local trips = require("lib.trips")

local ticks, seconds, was_warned = 0, 0, false
hexis.events.on("chat", "DANGER", function() error("a run has no chat") end)
hexis.events.every(1, function() seconds = seconds + 1 end)
local watch = hexis.events.on("tick", nil, function()
    ticks = ticks + 1
    if hexis.conditions.mob_within(8) then
        was_warned = true
        hexis.navigate.stop()
    end
end)

hexis.hud.set_state("walking")
assert(hexis.navigate.start_async({x = 38.5, y = 1, z = 1.5}))
assert(not trips.finish() and was_warned)
assert(ticks * 50 == hexis.timer.elapsed_ms() and seconds == ticks // 20)

hexis.events.remove(watch)
assert(hexis.navigate.to("home") and hexis.navigate.check_location("home"))
