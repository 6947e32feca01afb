-- Hunts a zombie, and tries again whatever goes wrong.
local retry = require("lib.retry")

local caught, reasons = retry(5, function()
    return hexis.combat.hunt({type = "zombie", hunt_radius = 40, attack_range = 2, timeout = 15})
end)

hexis.log.info("killed " .. caught.name)
assert(caught.name == "penned" and caught.distance <= 2.5 and caught.health == 0)
assert(not hexis.combat.is_alive(caught) and hexis.combat.is_alive("daisy"))
assert(reasons[1] == "lost" and reasons[2] == "unreachable", table.concat(reasons, ", "))
