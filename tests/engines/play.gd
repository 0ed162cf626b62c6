# Runs each film-N.gd over gray, and saves its pictures. players.py describes the films.
extends SceneTree

const SIDE = 200

var textures = []


func _init():
	call_deferred("run")


# The runner has no importer. This stands in for it, with the filter that it turns on.
func import_pictures():
	var folder = Directory.new()
	folder.open("res://")
	folder.list_dir_begin()
	var name = folder.get_next()
	while name:
		if name.ends_with(".png"):
			var image = Image.new()
			var texture = ImageTexture.new()
			image.load("res://" + name)
			texture.create_from_image(image, Texture.FLAG_FILTER)
			texture.take_over_path("res://" + name)
			textures.append(texture)
		name = folder.get_next()


func add_lamp(viewport):
	var image = Image.new()
	var lamp = Light2D.new()
	image.create(1024, 1024, false, Image.FORMAT_RGB8)
	image.fill(Color.white)
	lamp.texture = ImageTexture.new()
	lamp.texture.create_from_image(image)
	lamp.name = "Lamp"
	lamp.visible = false
	viewport.add_child(lamp)


func save_note(note, path):
	if note != null:
		var file = File.new()
		file.open(path, File.WRITE)
		file.store_string(JSON.print(note))
		file.close()


func film(number):
	var viewport = Viewport.new()
	var gray = ColorRect.new()
	viewport.size = Vector2(SIDE, SIDE)
	viewport.usage = Viewport.USAGE_2D
	viewport.render_target_v_flip = true
	gray.color = Color8(128, 128, 128)
	gray.rect_size = viewport.size
	gray.light_mask = 0
	root.add_child(viewport)
	viewport.add_child(gray)
	add_lamp(viewport)

	var level = load("res://film-%d.gd" % number).new()
	viewport.add_child(level)
	for i in level.steps.size():
		if level.steps[i] == null:
			save_note(level.call("step_%d" % i, level.made), "res://film-%d-%03d.json" % [number, i])
			continue
		for tick in level.steps[i]:
			if tick == level.steps[i] - 1:
				viewport.render_target_update_mode = Viewport.UPDATE_ONCE
			yield(VisualServer, "frame_post_draw")
		viewport.get_texture().get_data().save_png("res://film-%d-%03d.png" % [number, i])
	viewport.queue_free()


func run():
	var number = 0
	import_pictures()
	yield(VisualServer, "frame_post_draw")
	while File.new().file_exists("res://film-%d.gd" % number):
		yield(film(number), "completed")
		number += 1
	quit()
