local navigate = hexis.navigate

assert(navigate.to({x = 3, y = 1, z = 1, exact = true}) and hexis.player.y == 1.5)
assert(navigate.to({x = 6.5, y = 1, z = 1.5, distance = 0.5}))
assert(navigate.to({x = 9.5, y = 0.9375, z = 1.5, distance = 0.5}))
assert(navigate.to({x = 3, y = 2, z = 1, exact = true}))
