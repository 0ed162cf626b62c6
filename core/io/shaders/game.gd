# Moves the sockets and the boxes with the body, which is this node's parent, and tells of its events.
# Made by Skinmap; CC0 1.0, free for any use.
extends Node

# The frame that has this event has begun.
signal fired(event)
# A box that waits for an event has met an area that is not this character's own, once a blow.
signal struck(box, area)

# Each has its name, its node, the gear that it comes and goes with, and whether it strikes.
@godot3 export var sockets = []
@godot3 export var boxes = []
@godot4 @AT@export var sockets = []
@godot4 @AT@export var boxes = []
# For each frame of each animation: its sockets, boxes and events; or null where it repeats a frame.
@godot3 export var animations = {}
@godot4 @AT@export var animations = {}

var body
var gear = {}
# For each box that strikes and is on, the areas that it has met.
var blows = {}

# Where the body was last seen.
var animation = ""
var frame = -1
var was_playing = false
var halted = false
# Where it has jumped to since. That counts once it stays there, or plays on from there.
var jump = []


func _enter_tree():
	body = get_parent()
@godot3 	var _result = get_tree().connect("idle_frame", self, "follow")
@godot4 	get_tree().process_frame.connect(follow)


func _exit_tree():
@godot3 	get_tree().disconnect("idle_frame", self, "follow")
@godot4 	get_tree().process_frame.disconnect(follow)


func _ready():
	# After the game's own scripts, so that what they change shows in the same picture.
	process_priority = 1000
	for child in body.get_children():
@godot3 		if child is AnimatedSprite:
@godot4 		if child is AnimatedSprite2D:
			gear[String(child.animation).split("/")[0]] = child

@godot3 	var _result = body.connect("frame_changed", self, "on_frame_changed")
@godot3 	_result = body.connect("animation_finished", self, "on_end")
@godot4 	body.frame_changed.connect(on_frame_changed)
@godot4 	body.animation_looped.connect(on_end)
	for box in boxes:
		if box.strikes and body.has_node(box.node):
@godot3 			_result = body.get_node(box.node).connect("area_entered", self, "on_area", [box.name])
@godot4 			body.get_node(box.node).area_entered.connect(on_area.bind(box.name))


func _process(_delta):
	follow()


func on_area(area, box):
@godot3 	if box in blows and not area in blows[box] and not body.is_a_parent_of(area):
@godot4 	if box in blows and not area in blows[box] and not body.is_ancestor_of(area):
		blows[box].append(area)
		emit_signal("struck", box, area)


# Areas report two steps of physics late, when a short frame is over. So this asks as a frame begins.
func strike(box):
	var own = body.get_node(box.node)
@godot3 	var query = Physics2DShapeQueryParameters.new()
@godot3 	query.set_shape(own.get_node("Shape").shape)
@godot3 	query.collision_layer = own.collision_mask
@godot4 	var query = PhysicsShapeQueryParameters2D.new()
@godot4 	query.shape = own.get_node("Shape").shape
@godot4 	query.collision_mask = own.collision_mask
	query.transform = own.global_transform
	query.collide_with_areas = true
	query.collide_with_bodies = false
	for found in body.get_world_2d().direct_space_state.intersect_shape(query):
		if is_instance_valid(found.collider) and found.collider.monitorable:
			on_area(found.collider, box.name)


func loops():
@godot3 	return body.frames.get_animation_loop(body.animation)
@godot4 	return body.sprite_frames.get_animation_loop(body.animation)


func on_end():
	var count = animations.get(animation, []).size()
	if String(body.animation) != animation or frame != count - 1:
		return
	if not loops():
		halted = true
		place()
	elif count == 1:
		enter(animation, 0, true)


func comes_after(before):
	if before.size() == 0 or before[0] != String(body.animation) or not body.is_playing():
		return false
	var count = animations.get(before[0], []).size()
	return body.frame == before[1] + 1 or (count > 1 and before[1] == count - 1 and body.frame == 0 and loops())


# A slow tick passes several frames, and each has its events.
func on_frame_changed():
	var now = [String(body.animation), body.frame]
	if comes_after(jump) and now[1] != frame:
		enter(jump[0], jump[1], true)
	if comes_after([animation, frame]):
		enter(now[0], now[1], true)
	else:
		jump = now


func follow():
	var playing = body.is_playing()
	var moved = String(body.animation) != animation or body.frame != frame
	var stopped = was_playing and not playing
	var started = playing and not was_playing

	was_playing = playing
	jump = []
	if stopped and (not moved or body.frame == 0):
		enter(String(body.animation), body.frame, false)
		halted = true
	elif moved:
		# Another animation at the same frame is a turn, and that frame's events have been told.
		enter(String(body.animation), body.frame, body.frame != frame or frame == 0)
	elif started and halted:
		enter(animation, frame, frame == 0)
	place()


func enter(new_animation, new_frame, with_events):
	var frames = animations.get(new_animation, [])
	animation = new_animation
	frame = new_frame
	halted = false
	jump = []
	place()
	if with_events and new_frame < frames.size() and frames[new_frame]:
		for event in frames[new_frame][2]:
			emit_signal("fired", event)
		for box in boxes:
			if box.name in blows and is_inside_tree() and body.get_node(box.node).monitoring:
				strike(box)


func is_worn(fitting):
	return not fitting.gear in gear or (is_instance_valid(gear[fitting.gear]) and gear[fitting.gear].visible)


func place():
	var frames = animations.get(animation, [])
	var index = frame if frame < frames.size() else -1
	var mirror = Vector2(-1 if body.flip_h else 1, -1 if body.flip_v else 1)
	while index > 0 and not frames[index]:
		index -= 1

	for i in sockets.size():
		var marker = body.get_node_or_null(sockets[i].node)
		var socket = frames[index][0][i] if index >= 0 and is_worn(sockets[i]) else null
		if marker:
			marker.visible = socket != null
		if marker and socket:
			marker.transform = Transform2D(socket[2], Vector2(socket[0], socket[1])).scaled(mirror)
			marker.show_behind_parent = not socket[3]

	for i in boxes.size():
		var area = body.get_node_or_null(boxes[i].node)
		var shape = area.get_node_or_null("Shape") if area else null
		var box = frames[index][1][i] if index >= 0 and is_worn(boxes[i]) else null
		var off = box == null or (halted and boxes[i].strikes)
		if off or not shape:
			blows.erase(boxes[i].name)
		elif boxes[i].strikes and not boxes[i].name in blows:
			blows[boxes[i].name] = []
		if not shape:
			continue
		# The physics server takes no such change while it reports collisions.
		if Engine.is_in_physics_frame():
			shape.set_deferred("disabled", off)
		elif shape.disabled != off:
			shape.disabled = off
		if not off:
			area.position = (box.position + box.size / 2) * mirror
@godot3 			if shape.shape.extents != box.size / 2:
@godot3 				shape.shape.extents = box.size / 2
@godot4 			shape.shape.size = box.size
