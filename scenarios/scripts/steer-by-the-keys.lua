local movement, player = hexis.movement, hexis.player

---@param has_come fun(): boolean
local function hold_until(has_come)
    while not has_come() do
        movement.tick()
        hexis.sleep(50)
    end
end

movement.take_control("leaper")
player.look_at({x = 100, y = 2.62, z = 1.5})
movement.set_state({forward = true, sprint = true})
hold_until(function() return player.x > 5.7 end)
assert(player.is_sprinting and movement.get_state().forward)
movement.jump()
hold_until(function() return player.x > 12 end)
movement.stop()
hexis.wait(0.5)

local dirt = {x = 15, y = 1, z = 2}
hexis.mining.start_mining_async(dirt)
player.lock_rotation(-90, 0)
local strafe = hexis.spatial.get_safe_strafe_direction({x = player.x, y = 1, z = 5.5})
assert(strafe.is_safe and strafe.intensity > 0.99)
movement.set_strafe_intensity(strafe.intensity / 2)
hold_until(function() return player.z > 3 end)
assert(hexis.world.is_block_air(dirt))
hexis.mining.stop_mining_async()
player.unlock_rotation()
movement.set_strafe_right(false)
movement.set_sneaking(true)
hexis.wait(0.2)
assert(player.is_sneaking and not movement.get_state().right)
movement.release_control()
hexis.wait(0.5)

assert(select(2, player.interact_block({x = 13, y = 0, z = 4})) == "no_use")
assert(player.interact_block({x = 13, y = 1, z = 6}) and hexis.world.get_block_state(13, 1, 6).open)
assert(player.equip({pattern = "obsidian|cobble"}) and hexis.inventory.held_slot == 1)
player.look_at({x = 15.5, y = 1, z = 3.5})
assert(player.raycast(4.5).side == "up" and player.use_item())
assert(hexis.world.get_block(15, 1, 3).name == "minecraft:cobblestone")
assert(player.place_block({x = 15, y = 2, z = 3}) and not hexis.inventory.contains("cobblestone"))
