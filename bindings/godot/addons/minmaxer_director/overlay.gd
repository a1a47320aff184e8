class_name MinmaxerOverlay
extends CanvasLayer
## Shows a director's level, intensity and reasons while you play.

const WIDTH: float = 400.0
const MARGIN: int = 8
const FONT_SIZE: int = 13

## The director to show. If it is empty, this node's parent is shown.
@export var director: MinmaxerDirector
## The key that hides and shows the overlay.
@export var toggle_key: Key = KEY_F3

var _heading := Label.new()
var _intensity := ProgressBar.new()
var _reasons := Label.new()


func _ready() -> void:
	if director == null:
		director = get_parent() as MinmaxerDirector
	var style := StyleBoxFlat.new()
	style.bg_color = Color(0, 0, 0, 0.6)
	style.set_content_margin_all(MARGIN)
	var panel := PanelContainer.new()
	panel.add_theme_stylebox_override("panel", style)
	panel.custom_minimum_size.x = WIDTH
	panel.grow_horizontal = Control.GROW_DIRECTION_BEGIN
	panel.anchor_left = 1.0
	panel.anchor_right = 1.0
	var column := VBoxContainer.new()
	_intensity.max_value = 1.0
	_intensity.show_percentage = false
	_intensity.custom_minimum_size.y = MARGIN
	_reasons.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_reasons.add_theme_font_size_override("font_size", FONT_SIZE)
	for control: Control in [_heading, _intensity, _reasons]:
		column.add_child(control)
	# Clicks belong to the game underneath.
	for control: Control in [panel, column, _intensity]:
		control.mouse_filter = Control.MOUSE_FILTER_IGNORE
	panel.add_child(column)
	add_child(panel)


func _process(_delta: float) -> void:
	if director == null or not visible:
		return
	_heading.text = (
		"Level %.2f   Intensity %.2f   %s, %s"
		% [director.get_level(), director.intensity, director.phase, director.directive]
	)
	_intensity.value = director.intensity
	_reasons.text = "\n".join(director.reasons)


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key != null and key.pressed and not key.echo and key.keycode == toggle_key:
		visible = not visible
