# Add this to a game as an autoload. It does nothing unless Wayproof has started the game, and then
# answers until Wayproof hangs up, and quits.
tool
extends Node

const Connection := preload("connection.gd")
const Navigator := preload("navigator.gd")
const Walker := preload("walker.gd")

var _navigator := Navigator.new()
var _walker := Walker.new()
var _has_begun := false


func _init() -> void:
	# In a world of their own, they meet nothing of the game's scene.
	var viewport := Viewport.new()
	viewport.own_world = true
	viewport.add_child(_navigator)
	viewport.add_child(_walker)
	add_child(viewport)


# A bake runs frames of its own, which it may not do from within a physics frame.
func _process(_delta: float) -> void:
	if Engine.editor_hint:
		_serve()


func _physics_process(_delta: float) -> void:
	if not Engine.editor_hint:
		_serve()


func _serve() -> void:
	if _has_begun or not OS.has_environment("WAYPROOF_ADDRESS"):
		return
	_has_begun = true
	var address := OS.get_environment("WAYPROOF_ADDRESS")
	var connection := Connection.new()
	if not connection.open(address, OS.get_environment("WAYPROOF_TOKEN")):
		printerr("cannot connect to Wayproof at ", address)
		get_tree().quit(1)
		return
	var lines := connection.receive()
	while not lines.empty():
		for line in lines:
			var message: Dictionary = parse_json(line)
			var answer := _hear(message)
			if message.has("id"):
				answer.id = int(message.id)
				connection.send(JSON.print(answer))
		lines = connection.receive()
	get_tree().quit()


func _hear(message: Dictionary) -> Dictionary:
	match message.type:
		"hello":
			return _greet(message.get("options", {}))
		"world":
			_navigator.set_world(message)
			_walker.set_world(message)
		"body":
			_navigator.set_body(message)
			_walker.set_body(message)
		"route":
			return _navigator.route(message)
		"step":
			return _walker.step(message)
	return {}


func _greet(options: Dictionary) -> Dictionary:
	for key in options:
		var error := _navigator.set_option(key, options[key])
		if error:
			return {"error": error}
	return {
		"version": 1,
		"name": "godot",
		"worlds": ["surfaces"],
		"offers": ["routes", "step"],
		"bodies": "any",
		"shape": "capsule",
	}
