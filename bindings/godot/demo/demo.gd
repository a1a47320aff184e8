extends Node
## All that ties a small survival game to the director. The game itself is in world.gd.

const World := preload("res://demo/world.gd")
const TICK_SECONDS: float = 0.25

@onready var world: World = $World
@onready var director: MinmaxerDirector = $Director


func _ready() -> void:
	# 1. Obey the director: its parameters, and its word on when enemies should come.
	director.level_changed.connect(_on_level_changed)
	director.directive_changed.connect(_on_directive_changed)

	# 2. Report to it: a few ticks a second, each drop, and the end of each attempt.
	var timer := Timer.new()
	timer.timeout.connect(_on_tick)
	add_child(timer)
	timer.start(TICK_SECONDS)
	world.looted.connect(_on_looted)
	world.finished.connect(_on_finished)

	_start_attempt()


func _unhandled_input(event: InputEvent) -> void:
	for mode: String in ["easy", "normal", "hard"]:
		if event.is_action_pressed(mode):
			director.set_mode(mode)


func _start_attempt() -> void:
	director.start_attempt("checkpoint %d" % world.checkpoint)
	world.begin()


func _on_level_changed(_level: float, params: Dictionary) -> void:
	world.enemy_health = params.enemy_health
	world.enemy_damage = params.enemy_damage
	world.extra_enemies = params.extra_enemies
	world.drop_chance = params.supplies
	world.shows_hints = params.hints


func _on_directive_changed(directive: String) -> void:
	world.is_resting = directive == "withdraw"
	if directive == "press":
		world.spawn_pack()


func _on_tick() -> void:
	director.tick(world.kit, world.enemies.size())


func _on_looted(most: Dictionary) -> void:
	var give := director.supply(most, world.kit)
	for resource: String in most:
		world.pick_up(resource, give.get(resource, world.roll(most[resource])))


func _on_finished(won: bool) -> void:
	director.end_attempt(won, world.kit, world.progress())
	_start_attempt()
