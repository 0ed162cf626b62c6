# The exported scenes bring their own boxes and signals. CC0 1.0, free for any use.
extends YSort

const DIRECTIONS = ["e", "se", "s", "sw", "w", "nw", "n", "ne"]
const SPEED = 50  # pixels a second
const KNOCKBACK = 10  # pixels

var facing = 0
var swinging = false
var hits = 0


func _ready():
	var _result = $Hero/Events.connect("struck", self, "on_struck")
	_result = $Hero.connect("animation_finished", self, "set", ["swinging", false])


func _process(delta):
	$Score.text = "Arrow keys walk, Space swings. Hits: %d" % hits
	if swinging:
		return

	var way = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	if way:
		facing = posmod(int(round(way.angle() / (PI / 4))), 8)
		move($Hero, SPEED * delta)
	$Hero.play(("walk_" if way else "idle_") + DIRECTIONS[facing])
	if Input.is_action_pressed("ui_accept"):
		swinging = true
		$Hero.play("slash_" + DIRECTIONS[facing])


func move(fighter, distance):
	var to = fighter.position + Vector2(distance, 0).rotated(facing * PI / 4)
	var size = get_viewport_rect().size
	fighter.position = Vector2(clamp(to.x, 0, size.x), clamp(to.y, 0, size.y))


func on_struck(_box, area):
	hits += 1
	move(area.get_parent(), KNOCKBACK)
