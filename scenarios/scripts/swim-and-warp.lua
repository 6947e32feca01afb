local navigate = hexis.navigate

local bottom = {x = 7.5, y = -4, z = 3.5}
assert(navigate.is_underwater(bottom) and not navigate.is_underwater() and not navigate.is_in_water())
assert(navigate.get_water_surface_y(7, 3) == 1 and navigate.get_water_surface_y(1, 3) == -1)
assert(hexis.world.find_water(10).y == 0 and hexis.world.get_block_state(7, 0, 3).is_source)

assert(navigate.swim_to({x = bottom.x, y = bottom.y, z = bottom.z, max_nodes = 35000, heuristic_weight = 1.2}))
while navigate.is_swim_navigating() do
    hexis.wait(0.05)
end
assert(navigate.arrived() and navigate.is_underwater() and navigate.is_in_water())

local shore = navigate.find_ground_position({x = 1, y = 4, z = 3, search_radius = 4})
navigate.set_camera_lock({x = 1.5, y = 2, z = 100})
assert(navigate.to(shore) and navigate.check_location("shore"))
assert(navigate.has_camera_lock() and math.abs(hexis.player.yaw) < 1)
navigate.clear_camera_lock()

assert(navigate.etherwarp("pillar") and hexis.player.distance_to("pillar") == 0)
assert(select(2, navigate.etherwarp("hidden")) == "out_of_sight")
assert(select(2, navigate.smart_etherwarp({target = "hidden", distance = 8, timeout = 100})) == "out_of_reach")
assert(navigate.smart_etherwarp({target = "hidden", distance = 48, timeout = 5000}))
navigate.drop()
