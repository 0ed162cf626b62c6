# Draws the jobs in jobs.json, and saves each picture as floats.
#
# A job has a width, a height, a shader's code and its parameters. With "sprite", a texture, it is
# drawn in 2D over gray; with "points", arrays by their index in a Mesh, in 3D. A texture names a
# file of RGBA floats. The clock stands at 0.
extends SceneTree


func _init():
	VisualServer.set_shader_time_scale(0)
	call_deferred("run")


func make_texture(description):
	var file = File.new()
	var image = Image.new()
	var texture = ImageTexture.new()
	file.open(description.file, File.READ)
	var data = file.get_buffer(file.get_len())
	image.create_from_data(description.width, description.height, false, Image.FORMAT_RGBAF, data)
	texture.create_from_image(image, 0)
	return texture


func make_material(job):
	var material = ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = job.code
	for key in job.parameters:
		var value = job.parameters[key]
		material.set_shader_param(key, make_texture(value) if value is Dictionary else value)
	return material


func make_array(rows):
	var items = []
	for r in rows:
		match r.size():
			2:
				items.append(Vector2(r[0], r[1]))
			3:
				items.append(Vector3(r[0], r[1], r[2]))
			4:
				items.append(Color(r[0], r[1], r[2], r[3]))
	match rows[0].size():
		2:
			return PoolVector2Array(items)
		3:
			return PoolVector3Array(items)
	return PoolColorArray(items)


func add_points(viewport, job):
	var arrays = []
	var instance = MeshInstance.new()
	var camera = Camera.new()
	arrays.resize(Mesh.ARRAY_MAX)
	for index in job.points:
		arrays[int(index)] = make_array(job.points[index])
	instance.mesh = ArrayMesh.new()
	instance.mesh.add_surface_from_arrays(Mesh.PRIMITIVE_POINTS, arrays, [], 0)
	instance.material_override = make_material(job)
	instance.extra_cull_margin = 10000
	viewport.add_child(instance)
	viewport.add_child(camera)
	camera.make_current()


func add_sprite(viewport, job):
	var sprite = Sprite.new()
	sprite.centered = false
	sprite.texture = make_texture(job.sprite)
	sprite.material = make_material(job)
	viewport.usage = Viewport.USAGE_2D
	var gray = ColorRect.new()
	gray.color = Color8(128, 128, 128)
	gray.rect_size = viewport.size
	viewport.add_child(gray)
	viewport.add_child(sprite)


func run():
	var file = File.new()
	file.open("res://jobs.json", File.READ)
	var jobs = parse_json(file.get_as_text())
	var viewports = []
	for job in jobs:
		var viewport = Viewport.new()
		viewport.size = Vector2(job.width, job.height)
		viewport.own_world = true
		viewport.keep_3d_linear = true
		viewport.render_target_v_flip = true
		viewport.render_target_update_mode = Viewport.UPDATE_ALWAYS
		root.add_child(viewport)
		viewports.append(viewport)
		call("add_sprite" if job.has("sprite") else "add_points", viewport, job)

	for _frame in 2:
		yield(VisualServer, "frame_post_draw")

	for i in viewports.size():
		var image = viewports[i].get_texture().get_data()
		image.convert(Image.FORMAT_RGBAF)
		file.open("res://%d.picture" % i, File.WRITE)
		file.store_buffer(image.get_data())
		file.close()
	quit()
