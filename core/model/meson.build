core_sources += files(
  'export.c',
  'geometry.c',
  'model.c',
  'pose.c',
  'rig.c',
  'load/clips.c',
  'load/fbx.c',
  'load/gltf-clips.c',
  'load/gltf-data.c',
  'load/gltf.c',
  'load/input.c',
  'load/load.c',
  'load/materials.c',
  'load/meshes.c',
  'load/nodes.c',
  'load/obj.c',
)
core_dependencies += assimp
