extends SceneTree
## Checks the node, and then plays the demo through its keys with a good and a hopeless player.
## Run it with: godot --headless --fixed-fps 60 --script tests/play.gd

const SAVE := "user://test/director.json"
const ATTEMPTS := 6

var failures := 0


class Scripted:
	extends MinmaxerDirector

	func _physics_process(_delta):
		pass

	func _exit_tree():
		pass


func _initialize():
	seed(1)
	check_the_node()
	check_saving()
	check_refusals()
	check_resuming()
	check_loading()
	check_logging()
	check_only_a_log_with_room_is_added_to()
	await check_a_script_on_the_node()
	var good = await play(true)
	var hopeless = await play(false)
	require(good.level > 1.0, "the level rises for a good player: %s" % good)
	require(hopeless.level < -2.0, "the level falls for a hopeless player: %s" % hopeless)
	require(good.enemy_damage > 1.0 and hopeless.enemy_damage < 1.0, "the game obeys")
	require(good.gifts > 0 and good.rests > 0, "the director gives supplies and rest")
	print("good player: %s\nhopeless player: %s" % [good, hopeless])
	print("The Godot add-on passes its checks." if failures == 0 else "%d failed." % failures)
	quit(failures)


func require(holds, what):
	if not holds:
		failures += 1
		printerr("failed: ", what)


func check_the_node():
	var director := MinmaxerDirector.new()
	var seen = []
	director.refused.connect(func(code, _message): seen.append(code))
	director.level_changed.connect(func(_level, _params): seen.append(director.get_level()))
	var plan = director.send({"event": "raid_start", "location": "地下 \"室\""})
	require(plan.ok and plan.params.extra_enemies is int and plan.why.size() > 0, "send")
	var have: Dictionary[String, int] = {"ammo": 2}
	require(director.supply({"ammo": 9}, have) == {"ammo": 9}, "supply")
	require(director.send({"event": "tick", "t": 1, "guard_distance": INF}).ok, "no enemy")
	require(not director.send({"event": "tick", "t": NAN}).ok, "a number that JSON lacks")
	director.set_mode("hard")
	require(seen == [0.0, "bad_field", director.get_level()], "signals: %s" % [seen])

	director.config = MinmaxerConfig.new()
	director.config.preset = "heist"
	var rooms = [{"id": "hall", "pos": Vector3(1, 2, 3)}]
	var raid = {"event": "raid_start", "location": "a", "guards": 1, "rooms": rooms, "links": []}
	require(director.send(raid).guards[0].rooms == ["hall"], "a config, and rooms")
	director.config = MinmaxerConfig.new()
	director.config.toml = "polcy = 1"
	require("polcy" in director.send({"event": "status"}).error.message, "a bad config")
	director.free()


func check_saving():
	DirAccess.remove_absolute(SAVE)
	var levels = []
	for _restart in 2:
		var director := MinmaxerDirector.new()
		director.save_path = SAVE
		director.start_attempt("cellar")
		levels.append(director.get_level())
		director.end_attempt(false, {"health": 0}, 0.5)
		require(not director.load_state("{") and director.get_level() < 0, "a damaged save")
		director.free()
	require(levels[0] == 0 and levels[1] < 0, "a death outlasts a restart: %s" % [levels])


func check_refusals():
	var director := MinmaxerDirector.new()
	director.save_path = SAVE
	director.config = MinmaxerConfig.new()
	director.config.target = 2
	var error = director.send({"event": "status"}).error
	require(not "director.json" in error.message, "a bad config is not blamed on the save")
	var codes = []
	director.refused.connect(func(code, _message): codes.append(code))
	director.load_state("")
	FileAccess.open(SAVE, FileAccess.WRITE).store_string("{")
	director.config = null
	director.start_attempt("cellar")
	director.save_state()
	require(codes == ["bad_config", "bad_save", "bad_save"], "the codes: %s" % [codes])

	director.save_path = ""
	director.start_attempt("cellar")
	var state := director.save_state()
	director.preset = "no such preset"
	require(director.save_state() == state, "a bad config does not empty the state")
	director.free()


func check_resuming():
	for event in ["tick", "supply"]:
		DirAccess.remove_absolute(SAVE)
		var director := MinmaxerDirector.new()
		director.save_path = SAVE
		director.start_attempt("cellar")
		director.seconds = 50
		director.tick({}, 0)
		director.save_path = ""
		director.free()
		director = MinmaxerDirector.new()
		director.save_path = SAVE
		director.refused.connect(func(_code, message): require(false, "resuming: " + message))
		director.callv(event, [{}, 0] if event == "tick" else [{"ammo": 1}, {}])
		require(director.seconds == 50, "the clock goes on from the save")
		director.free()


func check_loading():
	var director := MinmaxerDirector.new()
	director.start_attempt("cellar")
	var state := director.save_state()
	var obeyed = []
	director.level_changed.connect(func(_level, params): obeyed.append(params.enemy_damage))
	director.set_mode("easy")
	director.load_state(state)
	require(obeyed.size() == 2 and obeyed[1] == 1, "a loaded attempt's level: %s" % [obeyed])
	director.free()


func check_only_a_log_with_room_is_added_to():
	for length in [0, 128 << 20]:
		var path := "user://not for a test's log.txt"
		var file := FileAccess.open(path, FileAccess.WRITE)
		file.store_line('{"event":"status"}' if length else "my notes")
		if length:
			file.resize(length)
		var before := file.get_length()
		file.close()
		var director := MinmaxerDirector.new()
		director.log_path = path
		Engine.print_error_messages = false
		director.start_attempt("cellar")
		Engine.print_error_messages = true
		director.free()
		require(FileAccess.open(path, FileAccess.READ).get_length() == before, "a file left alone")
		DirAccess.remove_absolute(path)


func check_logging():
	for path in ["user://logs of a test/late.jsonl", "user:///slashed/by a test.jsonl"]:
		DirAccess.remove_absolute(path)
		var director := MinmaxerDirector.new()
		director.get_level()
		director.log_path = path
		director.start_attempt("cellar")
		require("raid_start" in FileAccess.get_file_as_string(path), "a log at " + path)
		director.free()


func check_a_script_on_the_node():
	DirAccess.remove_absolute(SAVE)
	var director := Scripted.new()
	director.save_path = SAVE
	root.add_child(director)
	director.start_attempt("cellar")
	for _frame in 3:
		await physics_frame
	require(director.seconds > 0, "the clock runs under a script")
	director.answered.connect(func(_reply): paused = true)
	director.tick({}, 0)
	var before := director.seconds
	for _frame in 3:
		await physics_frame
	require(paused and director.seconds == before, "a handler can pause the game, and the clock")
	paused = false
	DirAccess.remove_absolute(SAVE)
	director.free()
	require(FileAccess.file_exists(SAVE), "the node saves as it leaves, under a script")


func play(is_good):
	DirAccess.remove_absolute(SAVE)
	var demo = load("res://demo/demo.tscn").instantiate()
	var director = demo.get_node("Director")
	var world = demo.get_node("World")
	var tally = {"attempts": 0, "gifts": 0, "rests": 0}
	director.save_path = SAVE
	director.supplied.connect(func(_give): tally.gifts += 1)
	director.directive_changed.connect(func(to): tally.rests += int(to == "withdraw"))
	director.refused.connect(func(_code, message): require(false, message))
	world.finished.connect(func(_won): tally.attempts += 1)
	root.add_child(demo)
	while tally.attempts < ATTEMPTS:
		await physics_frame
		var is_fighting = not world.enemies.is_empty()
		hold("right", not is_fighting)
		hold("left", is_good and is_fighting)
		hold("shoot", is_good and is_fighting)
		hold("heal", world.kit.health < 40)
	tally.level = director.get_level()
	tally.enemy_damage = world.enemy_damage
	demo.free()
	return tally


func hold(action, is_down):
	if is_down:
		Input.action_press(action)
	else:
		Input.action_release(action)
