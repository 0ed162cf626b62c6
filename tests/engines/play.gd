# Draws each job of jobs.json from its exported scene, over gray, and saves the pictures.
extends SceneTree

const SIDE = 192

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


func add_light(viewport, place):
	var image = Image.new()
	var light = Light2D.new()
	image.create(1024, 1024, false, Image.FORMAT_RGB8)
	image.fill(Color.white)
	light.texture = ImageTexture.new()
	light.texture.create_from_image(image)
	light.position = Vector2(SIDE / 2 + place[0], SIDE / 2 + place[1])
	viewport.add_child(light)


func draw(job):
	var viewport = Viewport.new()
	var gray = ColorRect.new()
	viewport.size = Vector2(SIDE, SIDE)
	viewport.usage = Viewport.USAGE_2D
	viewport.render_target_v_flip = true
	viewport.render_target_update_mode = Viewport.UPDATE_ALWAYS
	gray.color = Color8(128, 128, 128)
	gray.rect_size = viewport.size
	gray.light_mask = 0
	root.add_child(viewport)
	viewport.add_child(gray)

	var sprite = load("res://%s_godot3.tscn" % job.stem).instance()
	sprite.position = viewport.size / 2
	viewport.add_child(sprite)
	for child in sprite.get_children():
		child.visible = job.pieces.has(child.name)
	if job.has("light"):
		add_light(viewport, job.light)
	if job.has("swap") and sprite.material:
		sprite.material.set_shader_param("skin", load("res://" + job.swap))
	elif job.has("swap"):
		sprite.frames = load("res://" + job.swap)

	# It must play as it is loaded, or this never ends.
	yield(sprite, "frame_changed")
	# That signal comes from a loop that, on a busy machine, has more frames to catch up on.
	yield(self, "idle_frame")
	sprite.play(job.animation)
	sprite.stop()
	sprite.frame = job.frame
	for _frame in 2:
		yield(VisualServer, "frame_post_draw")
	var picture = viewport.get_texture().get_data()
	viewport.queue_free()
	return picture


func run():
	var file = File.new()
	file.open("res://jobs.json", File.READ)
	var jobs = parse_json(file.get_as_text())
	import_pictures()
	for i in jobs.size():
		var picture = yield(draw(jobs[i]), "completed")
		picture.save_png("res://drawn-%d.png" % i)
	quit()
