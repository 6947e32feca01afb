local combat = hexis.combat

---@param tactics table
local function clear(tactics)
    combat.start(tactics)
    while combat.get_nearest_target({types = tactics.targets, max_distance = tactics.radius}) do
        assert(combat.is_active() and hexis.player.get_health() > 5)
        hexis.wait(0.1)
    end
    combat.stop()
end

assert(#combat.get_targets(15) == 2)
clear({targets = {"Zombie"}, style = "melee", weapon = "Iron Sword", radius = 15, attack_cps = 12})
assert(not combat.is_valid("zombie-1") and not combat.is_valid("zombie-2"))

assert(hexis.navigate.to({x = 22.5, y = 1, z = 4.5}))
assert(select(2, combat.hunt({type = "skeleton"})) == "unreachable")
clear({targets = {"Skeleton"}, style = "ranged", weapon = "bow", radius = 20})
assert(hexis.player.distance_to({x = 22.5, y = 1, z = 4.5}) < 0.6)

assert(hexis.navigate.to({x = 35, y = 1, z = 4, exact = true}) and hexis.player.equip({pattern = "sword"}))
assert(not combat.attack("sheltered", {count = 2}) and hexis.world.get_entity("sheltered").health == 20)
local target = combat.find_target({type = "zombie", require_los = true})
hexis.player.look_at(target.aim_point)
assert(hexis.player.attack() and hexis.world.get_entity(target).health == 6 and not combat.can_attack())
assert(not combat.swing(), "it cannot be hurt again so soon")

combat.start_async({cps = 10})
combat.set_target(target)
while combat.has_target() do
    combat.tick()
    hexis.wait(0.05)
end
combat.stop_async()
assert(table.concat(combat.get_targets(100), " ") == "sheltered")
