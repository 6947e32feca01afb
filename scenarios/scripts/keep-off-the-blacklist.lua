local navigate = hexis.navigate

-- The nearer block is behind a doorway that is blacklisted, so the further one is chosen.
navigate.blacklist({x = 4, y = 1, z = 1})
local mined = hexis.mining.mine_nearest({targets = {{x = 0, y = 1, z = 3}, {x = 19, y = 1, z = 7}}})
assert(mined.success and mined.target.x == 19, "it did not take the block that it can reach")

-- On the way back it goes round the end of a row, and never cuts the corner.
for z = 2, 7 do
    navigate.blacklist({x = 12, y = 1, z = z})
end
assert(navigate.start_async({x = 7.5, y = 1, z = 7.5}))
while navigate.is_navigating() do
    assert(not navigate.is_blacklisted(hexis.player.position), "its feet are in a blacklisted cell")
    hexis.yield()
end
