-- Uses every way of getting about. It knows its world by places alone, so it runs in all three kinds.
local navigate, player, world = hexis.navigate, hexis.player, hexis.world

local function wait_for_the_trip()
    while navigate.is_navigating() do
        hexis.wait(0.1)
    end
end

assert(player.name == "bot" and player.is_on_ground and player.distance_to("home") == 0)
assert(not navigate.is_navigating() and not navigate.arrived())

-- A trip that blocks: to a place, to within a distance, and to where there is no way.
assert(navigate.to("near") and player.distance_to("near") < 0.51)
local far = world.get_place("far")
assert(navigate.to({x = far.x, y = far.y, z = far.z, distance = 4}))
assert(player.distance_to(far) <= 4 and player.distance_to(far) > 2)
assert(select(2, navigate.to("cut_off")) == "unreachable" and not navigate.arrived())
assert(select(2, navigate.to("home", {timeout = 200})) == "timeout")

-- One that does not block can be stopped, or replaced.
assert(not navigate.start_async("cut_off", {distance = 0.5}))
assert(navigate.start_async("home") and navigate.is_navigating() and not navigate.is_pursuing())
navigate.stop()
assert(not navigate.is_navigating() and not navigate.arrived())
assert(navigate.start_async("far") and navigate.start_async("home", {distance = 0.5}))
wait_for_the_trip()
assert(navigate.arrived() and player.distance_to("home") < 0.51)
hexis.wait(1)

-- Choosing goes by route, and alone it takes no time and no step.
local options = {targets = {"cut_off", far, "near"}, distance = 1}
local before = player.position
hexis.timer.start()
local found = hexis.mining.find_nearest_reachable(options)
assert(found.success and found.index == 3 and found.target.name == "near")
assert(hexis.timer.elapsed() == 0 and navigate.arrived())
hexis.wait(0.5)
assert(hexis.timer.elapsed() == 0.5 and player.distance_to(before) < 0.01)
assert(hexis.mining.find_nearest_reachable({targets = {"cut_off"}, distance = 1}).failure_reason == "unreachable")

options.targets[3] = nil
local chosen = navigate.to_nearest(options)
assert(chosen.success and chosen.target == far and navigate.is_navigating())
wait_for_the_trip()
assert(navigate.arrived() and player.distance_to(chosen.standing_pos) <= 1)
assert(not navigate.to_nearest({targets = {}}).success)

-- Pursuit.
local sheep = world.get_nearby_entities(50, {type = "sheep"})
assert(#sheep == 2 and sheep[1].distance <= sheep[2].distance)
assert(navigate.to_entity({entity = "sheep-1", attack_range = 1.5}) and navigate.is_pursuing())
wait_for_the_trip()
assert(navigate.arrived() and not navigate.is_pursuing() and world.get_entity("sheep-1").distance <= 2)
assert(select(2, hexis.combat.hunt({type = "wolf"})) == "not_found")
assert(select(2, hexis.combat.hunt({entity = world.get_entity("sheep-2"), attack_range = 1})) == "unreachable")
assert(hexis.combat.get_nearest_target({types = {"wolf", "sheep"}}).id == "sheep-1")
assert(select(2, hexis.combat.hunt("SHEEP", {radius = 30})).id == "sheep-1" and not world.get_entity("sheep-1"))
assert(#world.get_nearby_players(50) == 0 and player.get_position().x == player.x)

-- Near a place, round one on the blacklist, and by the keys.
assert(navigate.near("far", {range = 3, min_range = 2}))
wait_for_the_trip()
assert(navigate.arrived() and player.distance_to(far) > 1.8 and player.distance_to(far) < 3.2)
assert(navigate.to("home"))
navigate.blacklist("near")
assert(navigate.start_async({x = 9.5, y = far.y, z = 0.5, distance = 0.5}))
while navigate.is_navigating() do
    assert(player.distance_to("near") > 0.45)
    hexis.yield()
end
assert(navigate.arrived() and not navigate.to("near"))
navigate.clear_blacklist()
hexis.movement.take_control("tour")
player.set_rotation(0, 0)
hexis.movement.set_strafe_right(true)
hexis.wait(1)
hexis.movement.release_control()
assert(player.x < 8.5 and player.z < 2)

-- What is underfoot, and what is not.
local ground = {x = far.x, y = far.y - 0.5, z = far.z}
assert(world.is_block_air(far) and world.get_block(ground).is_solid == (world.get_block(ground).name ~= "."))

-- The agent finishes a trip that is under way when its script ends.
hexis.log.info("going home")
navigate.start_async("home", {distance = 0.5})
