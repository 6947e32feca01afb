return {name = "Quarry", blocks = {{x = 25, y = 0, z = 11}, {x = 12, y = 1, z = 2}, {x = 3, y = -1, z = 3}}}
