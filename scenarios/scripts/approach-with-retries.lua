local retry = require("lib.retry")
local trips = require("lib.trips")

local anvil, attempts = {x = 19, y = 1, z = 0}, 0
for x = 10, 14 do -- too many to leap
    hexis.navigate.blacklist({x = x, y = 1, z = 0})
end
assert(hexis.navigate.get_blacklist_count() == 5 and hexis.navigate.is_blacklisted({x = 12.5, y = 1, z = 0.5}))

local distance, reasons = retry(3, function()
    attempts = attempts + 1
    if attempts == 3 then
        hexis.navigate.clear_blacklist()
    end
    local has_started, reason = hexis.navigate.near({x = anvil.x, y = anvil.y, z = anvil.z, range = 4})
    return has_started and trips.finish(), reason or hexis.player.distance_to(anvil)
end)
assert(table.concat(reasons, " ") == "unreachable unreachable" and distance <= 4)
