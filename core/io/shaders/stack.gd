# Keeps the gear and the shadow in step with the body, which is this node's parent. The body is free
# for a script of your own. Made by Skinmap; CC0 1.0, free for any use.
extends Node2D

# For each animation, the pieces from the back to the front.
@godot3 export var draw_order = {}
@godot4 @AT@export var draw_order = {}

var pieces = {}
@godot4 var playback = {}

@godot3 onready var body = get_parent()
@godot4 @AT@onready var body = get_parent()


func _ready():
	for child in body.get_children():
@godot3 		if child is AnimatedSprite:
@godot4 		if child is AnimatedSprite2D:
			var piece = String(child.animation).split("/")[0]
			if piece in draw_order.values()[0] and not pieces.has(piece):
				pieces[piece] = child

	# Whatever changes the body has it drawn again, and the pieces are still in time for that picture.
@godot3 	var _result = body.connect("draw", self, "follow")
@godot4 	body.draw.connect(follow)
@godot4 	body.frame_changed.connect(remember_if_playing)
@godot4 	body.animation_changed.connect(remember_if_playing)
@godot4 	body.property_list_changed.connect(remember_if_playing)
@godot4 	body.sprite_frames_changed.connect(resume)
@godot4 	# A clip that ends must stay ended, even if the skin changes in the same tick.
@godot4 	body.animation_finished.connect(remember)


func follow():
	var animation = String(body.animation)
	var index = 0
@paged 	set_light(body)
	for piece in draw_order.get(animation, []):
		var child = pieces.get(piece)
		if not is_instance_valid(child) or child.get_parent() != body:
			continue
@godot3 		for property in ["frames", "flip_h", "flip_v", "offset", "centered"]:
@godot4 		for property in ["sprite_frames", "flip_h", "flip_v", "offset", "centered"]:
			if child.get(property) != body.get(property):
				child.set(property, body.get(property))
		child.animation = piece + "/" + animation
		child.frame = body.frame
@paged 		set_light(child)
		if child.get_index() != index:
			body.move_child(child, index)
		index += 1
@paged
@paged
@paged # Each page of the map has its own light, so each piece needs its own material.
@paged func set_light(sprite):
@paged @godot3 	var picture = sprite.frames.get_frame(sprite.animation, sprite.frame)
@paged @godot4 	var picture = sprite.sprite_frames.get_frame_texture(sprite.animation, sprite.frame)
@paged 	if sprite.use_parent_material and sprite != body:
@paged 		sprite.use_parent_material = false
@paged 		sprite.material = body.material.duplicate()
@paged @godot3 	sprite.material.set_shader_param("light", picture.get_meta("light"))
@paged @godot4 	sprite.material.set_shader_parameter("light", picture.get_meta("light"))
@paged
@paged
@paged func _enter_tree():
@paged @godot3 	var _result = VisualServer.connect("frame_pre_draw", self, "share_material")
@paged @godot4 	RenderingServer.frame_pre_draw.connect(share_material)
@paged
@paged
@paged func _exit_tree():
@paged @godot3 	VisualServer.disconnect("frame_pre_draw", self, "share_material")
@paged @godot4 	RenderingServer.frame_pre_draw.disconnect(share_material)
@paged
@paged
@paged func share_material():
@paged 	for child in pieces.values():
@paged 		if is_instance_valid(child) and child.material:
@paged @godot3 			child.material.set_shader_param("skin", body.material.get_shader_param("skin"))
@paged @godot4 			for key in ["skin", "hdr_2d"]:
@paged @godot4 				child.material.set_shader_parameter(key, body.material.get_shader_parameter(key))
@godot4
@godot4
@godot4 func _process(_delta):
@godot4 	remember()
@godot4
@godot4
@godot4 func remember():
@godot4 	playback = {
@godot4 		"animation": body.animation,
@godot4 		"frame": body.frame,
@godot4 		"progress": body.frame_progress,
@godot4 		"speed": body.get_playing_speed() / body.speed_scale if body.speed_scale else 1.0,
@godot4 		"playing": body.is_playing(),
@godot4 	}
@godot4
@godot4
@godot4 func remember_if_playing():
@godot4 	if body.is_playing():
@godot4 		remember()
@godot4
@godot4
@godot4 # Godot stops and rewinds a sprite that gets other frames, but a change of skin should do neither.
@godot4 func resume():
@godot4 	var before = playback
@godot4 	if not body.sprite_frames or before.get("animation") != body.animation:
@godot4 		return
@godot4 	if before.playing:
@godot4 		body.play(body.animation, before.speed)
@godot4 	body.set_frame_and_progress(before.frame, before.progress)
@godot4 	remember()
