std = "lua54"
read_globals = {hexis = {other_fields = true, fields = {main = {read_only = false}}}}
files["sim/script/hexis"] = {read_globals = {"core"}}
