core_sources += files(
  'export.c',
  'footprint.c',
  'geometry.c',
  'input.c',
  'load/assimp/collada.c',
  'load/assimp/fbx.c',
  'load/assimp/import.c',
  'load/assimp/loader.c',
  'load/assimp/materials.c',
  'load/assimp/meshes.c',
  'load/assimp/motions.c',
  'load/assimp/mtl.c',
  'load/assimp/nodes.c',
  'load/assimp/obj.c',
  'load/builder.c',
  'load/bvh.c',
  'load/fbx/binary.c',
  'load/fbx/curve.c',
  'load/fbx/deform.c',
  'load/fbx/fbx.c',
  'load/fbx/materials.c',
  'load/fbx/motions.c',
  'load/fbx/nodes.c',
  'load/fbx/placement.c',
  'load/fbx/polygons.c',
  'load/fbx/scene.c',
  'load/fbx/shapes.c',
  'load/fbx/text.c',
  'load/fbx/tree.c',
  'load/gltf/accessor.c',
  'load/gltf/document.c',
  'load/gltf/gltf.c',
  'load/gltf/materials.c',
  'load/gltf/meshes.c',
  'load/gltf/meshopt.c',
  'load/gltf/motions.c',
  'load/gltf/nodes.c',
  'load/gltf/primitive.c',
  'load/gltf/vrm.c',
  'load/identity.c',
  'load/load.c',
  'material.c',
  'model.c',
  'motion.c',
  'paintable/bake.c',
  'paintable/carry.c',
  'paintable/charts.c',
  'paintable/figures.c',
  'paintable/fit.c',
  'paintable/grow.c',
  'paintable/holes.c',
  'paintable/kept.c',
  'paintable/match.c',
  'paintable/mirror.c',
  'paintable/nearest.c',
  'paintable/pack.c',
  'paintable/paintable.c',
  'paintable/scan.c',
  'paintable/store.c',
  'paintable/tiles.c',
  'paintable/views.c',
  'pose.c',
  'props/hold.c',
  'props/mount.c',
  'props/prop.c',
  'retarget/actor.c',
  'retarget/adopt.c',
  'retarget/bind-pose.c',
  'retarget/by-name-keys.c',
  'retarget/by-name-weights.c',
  'retarget/by-name.c',
  'retarget/kinds.c',
  'retarget/mimic-pose.c',
  'retarget/mimic-tracks.c',
  'retarget/mimic.c',
  'retarget/motion-files.c',
  'retarget/roles.c',
  'retarget/search-names.c',
  'retarget/search-shape.c',
  'retarget/search-trunk.c',
  'retarget/skeleton.c',
  'retarget/stance.c',
  'retarget/words.c',
  'rig.c',
  'search.c',
  'shelf.c',
  'turn.c',
)
core_dependencies += assimp

webp = dependency('libwebp', required: get_option('webp'), include_type: 'system')

# meshoptimizer has no pkg-config file.
meshopt = cc.find_library('meshoptimizer', has_headers: 'meshoptimizer.h',
                          required: get_option('meshopt'))

draco = dependency('draco', version: '>= 1.5', required: get_option('draco'), method: 'pkg-config')
have_draco = draco.found() and add_languages('cpp', native: false, required: get_option('draco'))
if have_draco
  core_libraries += static_library('draco-glue', 'load/gltf/draco.cc',
    dependencies: draco.as_system(),
    include_directories: source_root,
    override_options: 'cpp_std=c++17',
  )
endif

model_features = configuration_data()
model_features.set10('SM_HAVE_DRACO', have_draco)
model_features.set10('SM_HAVE_MESHOPT', meshopt.found())
model_features.set10('SM_HAVE_WEBP', webp.found())
configure_file(output: 'optional.h', configuration: model_features)

core_dependencies += meshopt
core_libraries += static_library('texture', 'texture.c',
  dependencies: [core_dependencies, dependency('gdk-pixbuf-2.0', include_type: 'system'), webp],
  include_directories: source_root,
)
