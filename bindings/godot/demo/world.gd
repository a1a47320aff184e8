extends Node2D
## A small top-down survival game, which knows nothing of the director.
## The player walks to the door at the far end of a long hall. Lengths are in pixels.

signal looted(most: Dictionary)
signal finished(won: bool)

const HALL := Rect2(0, 60, 3000, 500)
const FULL: Dictionary = {"health": 100.0, "ammo": 90.0, "healing": 3.0}
const ENEMY_HOLDS: Dictionary = {"ammo": 12}
const CRATE_HOLDS: Dictionary = {"ammo": 30, "healing": 1}
const CRATES: int = 3
const USUAL_DROP_CHANCE: float = 0.35
const HEALED: float = 50.0
const RETRY_HEALTH: float = 60.0
const WALK_SPEED: float = 130.0
const SHOT_SECONDS: float = 0.35
const SHOT_RANGE: float = 380.0
const KNIFE_HITS: float = 0.5
const REACH: float = 34.0
const RADIUS: float = 14.0
const PACK_SECONDS: float = 5.0
const PACK_DISTANCE: float = 460.0
const ENEMY_SPEED: float = 165.0
const ENEMY_HITS: float = 3.0
const BITE_PER_SECOND: float = 22.0
const HELP: String = "WASD or arrows: walk    Space: shoot    H: heal    1 2 3: mode    F3: overlay"

var enemy_health: float = 1.0
var enemy_damage: float = 1.0
var extra_enemies: int = 0
var drop_chance: float = 1.0
var shows_hints: bool = false
var is_resting: bool = false

var checkpoint: int = 1
var kit: Dictionary = {"health": 100.0, "ammo": 40.0, "healing": 1.0}
var player: Vector2
var enemies: Array[Enemy] = []
var crates: Array[Vector2] = []

var _saved_kit: Dictionary = kit.duplicate()
var _reloading: float = 0.0
var _target: Vector2


class Enemy:
	var at: Vector2
	var hits: float


func begin() -> void:
	kit = _saved_kit.duplicate()
	player = Vector2(HALL.position.x + REACH, HALL.get_center().y)
	enemies.clear()
	crates.clear()
	for index: int in CRATES:
		var across := randf_range(HALL.position.y + REACH, HALL.end.y - REACH)
		crates.append(Vector2(HALL.size.x * (index + 1) / (CRATES + 1), across))


func progress() -> float:
	return player.x / HALL.end.x


## The game's own roll for something that could hold `most`.
func roll(most: int) -> int:
	return randi_range(1, most) if randf() < USUAL_DROP_CHANCE * drop_chance else 0


func pick_up(resource: String, amount: float) -> void:
	kit[resource] = minf(kit[resource] + amount, FULL[resource])


func spawn_pack() -> void:
	for _index: int in randi_range(2, 4) + extra_enemies:
		var enemy := Enemy.new()
		enemy.at = _within_the_hall(player + Vector2.from_angle(randf_range(-1, 1)) * PACK_DISTANCE)
		enemy.hits = ENEMY_HITS * enemy_health
		enemies.append(enemy)


func _physics_process(delta: float) -> void:
	var heading := Input.get_vector("left", "right", "up", "down")
	player = _within_the_hall(player + heading * WALK_SPEED * delta)
	_use_kit(delta)
	_move_enemies(delta)
	for crate: Vector2 in crates.duplicate():
		if crate.distance_to(player) < REACH:
			crates.erase(crate)
			looted.emit(CRATE_HOLDS)
	if kit.health <= 0.0:
		_saved_kit.health = maxf(_saved_kit.health, RETRY_HEALTH)
		finished.emit(false)
	elif player.x >= HALL.end.x - REACH and enemies.is_empty():
		checkpoint += 1
		_saved_kit = kit.duplicate()
		finished.emit(true)
	queue_redraw()


func _within_the_hall(point: Vector2) -> Vector2:
	return point.clamp(HALL.position + Vector2.ONE * RADIUS, HALL.end - Vector2.ONE * RADIUS)


func _use_kit(delta: float) -> void:
	if Input.is_action_just_pressed("heal") and kit.healing >= 1.0:
		kit.healing -= 1.0
		pick_up("health", HEALED)
	_reloading -= delta
	if _reloading > 0.0 or not Input.is_action_pressed("shoot"):
		return
	_reloading = SHOT_SECONDS
	var is_armed: bool = kit.ammo > 0.0
	var nearest := _nearest_enemy(SHOT_RANGE if is_armed else REACH)
	kit.ammo = maxf(kit.ammo - 1.0, 0.0)
	_target = player + Vector2.RIGHT * REACH if nearest == null else nearest.at
	if nearest == null:
		return
	nearest.hits -= 1.0 if is_armed else KNIFE_HITS
	if nearest.hits <= 0.0:
		enemies.erase(nearest)
		looted.emit(ENEMY_HOLDS)


func _nearest_enemy(within: float) -> Enemy:
	var nearest: Enemy = null
	for enemy: Enemy in enemies:
		if enemy.at.distance_to(player) <= within:
			within = enemy.at.distance_to(player)
			nearest = enemy
	return nearest


func _move_enemies(delta: float) -> void:
	if enemies.is_empty() and not is_resting and randf() < delta / PACK_SECONDS:
		spawn_pack()
	for enemy: Enemy in enemies:
		if enemy.at.distance_to(player) > REACH - RADIUS / 2.0:
			enemy.at = enemy.at.move_toward(player, ENEMY_SPEED * delta)
		else:
			kit.health = maxf(kit.health - BITE_PER_SECOND * enemy_damage * delta, 0.0)


func _draw() -> void:
	var screen := get_viewport_rect()
	draw_rect(screen, Color("14161c"))
	draw_set_transform(Vector2(screen.size.x / 4.0 - player.x, 0))
	draw_rect(HALL, Color("2b303b"))
	for x: int in range(0, int(HALL.end.x), 100):
		draw_line(Vector2(x, HALL.position.y), Vector2(x, HALL.end.y), Color("343a47"))
	draw_rect(Rect2(HALL.end.x - REACH, HALL.position.y, REACH, HALL.size.y), Color("3fae6a"))
	for crate: Vector2 in crates:
		draw_rect(Rect2(crate, Vector2.ZERO).grow(RADIUS), Color("d9a441"))
	if shows_hints and not crates.is_empty():
		draw_dashed_line(player, crates[0], Color("d9a441"))
	for enemy: Enemy in enemies:
		draw_circle(enemy.at, RADIUS, Color("d6453d"))
	if _reloading > SHOT_SECONDS / 2.0:
		draw_line(player, _target, Color.WHITE, 2.0)
	draw_circle(player, RADIUS, Color("6fb3ff"))
	draw_set_transform(Vector2.ZERO)
	var figures := [checkpoint, 100 * progress(), ceilf(kit.health), kit.ammo, kit.healing]
	var readout := "Checkpoint %d: %d%%     Health %d     Ammo %d     Healing %d" % figures
	draw_string(ThemeDB.fallback_font, Vector2(RADIUS, REACH), readout)
	draw_string(ThemeDB.fallback_font, Vector2(RADIUS, screen.end.y - REACH / 2.0), HELP)
