local combat = hexis.combat

local boss = combat.find_boss({boss_name = "Old Packmaster", entity_type = "wolf", radius = 64})
assert(boss.health == 40 and combat.find_target({type = "wolf", priority = "lowest_health"}).id == "pup")
assert(combat.engage({entity = boss, style = "1tap", timeout = 0.5}) == "timeout", "it should not have moved")

combat.pursue(boss)
combat.set_camera_lock(boss)
while combat.is_pursuing() and combat.pursuit_distance() >= 3 do
    combat.pursuit_tick()
    hexis.wait(0.05)
end
combat.pursue_stop()
assert(combat.in_range(boss, 3) and combat.has_los_strict(boss))

assert(hexis.player.equip({name = "Diamond Sword"}))
hexis.timer.start()
assert(combat.engage({entity = boss, style = "engaged", cps = 20, timeout = 30}) == "killed")
combat.clear_camera_lock()
assert(hexis.timer.elapsed() >= 2.5 and not combat.is_alive(boss) and hexis.world.get_entity("pup").health == 20)
