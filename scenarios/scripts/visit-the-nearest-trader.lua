local trips = require("lib.trips")

local stalls = {{x = 22.5, y = 1, z = 1.5}, {x = 11.5, y = 1, z = 1.5}}
table.sort(stalls, function(a, b) return hexis.player.distance_to(a) < hexis.player.distance_to(b) end)
local stall = stalls[1]
assert(not hexis.player.interact_entity("Baker"), "it is out of reach from the start")
assert(hexis.navigate.near({x = stall.x, y = stall.y, z = stall.z, range = 3}) and trips.finish())

local traders = hexis.world.get_nearby_entities(6, {type = "armor_stand"})
assert(#traders == 1 and traders[1].name:find("Baker") and traders[1].type_id == "minecraft:armor_stand")
hexis.player.look_at(traders[1])
assert(math.abs(hexis.player.yaw + 90) < 30, "it should face east")
assert(hexis.player.interact_entity(traders[1].id))

assert(select(2, hexis.navigate.near({x = 2, y = 1, z = 9})) == "unreachable")
local chest = {x = 21, y = 1, z = 10}
assert(hexis.navigate.near({x = chest.x, y = chest.y, z = chest.z, range = 3, min_range = 2}) and trips.finish())
assert(hexis.player.distance_to(chest) >= 2 and hexis.player.distance_to(chest) <= 3)
assert(hexis.player.can_reach_block(chest) and hexis.world.get_block_state(16, 1, 6).open == true)
assert(select(2, hexis.player.interact_block(chest)) == "no_use" and hexis.inventory.held_item, "it built on the chest")
