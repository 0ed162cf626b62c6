# Keeps the gear and the shadow in step with the body. Made by Skinmap; CC0 1.0, free for any use.
# Hide a child to take that piece off. Give this node other frames to change the skin.
@godot3 extends AnimatedSprite
@godot4 extends AnimatedSprite2D

# For each animation, the pieces from the back to the front.
@godot3 export var draw_order = {}
@godot4 @AT@export var draw_order = {}

var pieces = {}
var ordered_for = ""


func _ready():
	for child in get_children():
@godot3 		if child is AnimatedSprite and child.frames == frames:
@godot4 		if child is AnimatedSprite2D and child.sprite_frames == sprite_frames:
			pieces[String(child.animation).split("/")[0]] = child
@godot3 	var _result = connect("frame_changed", self, "follow")
@godot4 	frame_changed.connect(follow)
@godot4 	animation_changed.connect(follow)
	follow()


func _process(_delta):
	follow()


func follow():
	var current = String(animation)
	for piece in pieces:
		var child = pieces[piece]
@godot3 		if child.frames != frames:
@godot3 			child.frames = frames
@godot4 		child.sprite_frames = sprite_frames
		child.animation = piece + "/" + current
		child.frame = frame
		child.flip_h = flip_h
	if ordered_for != current:
		ordered_for = current
		for piece in draw_order.get(current, []):
			if pieces.has(piece):
				move_child(pieces[piece], get_child_count() - 1)
