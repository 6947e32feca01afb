assert(not hexis.routes.load("nowhere"))
local route = hexis.routes.load("quarry")
assert(route.name == "Quarry" and route.block_count == 3 and route:get_nearest_block({max_distance = 50}).x == 3)

hexis.mining.start_loop({id = "ore", max_distance = 50, chain_mining = true, chain_limit = 10, block_cooldown = 60})
while hexis.mining.get_blocks_mined() < 5 do
    assert(hexis.mining.is_loop_active())
    hexis.wait(0.5)
end
hexis.mining.stop_loop()
assert(hexis.world.is_block_air(13, 2, 2) and route:get_available_block_count() == 0)
