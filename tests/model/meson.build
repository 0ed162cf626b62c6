dump_poses = executable('dump-poses', 'dump-poses.c', dependencies: core)
dump_body = executable('dump-body', 'dump-body.c', dependencies: core)

test('render', executable('test-render', 'test-render.c', dependencies: core),
  protocol: 'tap',
  suite: 'unit',
)

test('stored', executable('test-stored', 'test-stored.c', dependencies: core),
  env: {'G_TEST_SRCDIR': meson.project_source_root()},
  protocol: 'tap',
  suite: 'unit',
)

test('kept-layout', executable('test-layout', 'test-layout.c', dependencies: core),
  env: {'G_TEST_SRCDIR': meson.project_source_root()},
  protocol: 'tap',
  suite: 'unit',
)

test('poses', find_program('python3'),
  args: ['-m', 'pytest', 'tests/model'],
  env: {
    'SKINMAP_DUMP_BODY': dump_body.full_path(),
    'SKINMAP_DUMP_POSES': dump_poses.full_path(),
  },
  depends: [dump_body, dump_poses],
  suite: 'model',
  timeout: 600,
  workdir: meson.project_source_root(),
)

test('gltf-against-blender', find_program('python3'),
  args: ['-m', 'pytest', 'tests/model/against_blender.py'],
  env: {'SKINMAP_DUMP_POSES': dump_poses.full_path()},
  depends: dump_poses,
  suite: 'slow',
  timeout: 900,
  workdir: meson.project_source_root(),
)

# Any compiler replays a fuzz target's seeds, and one with libFuzzer links the target itself.
of_characters = ['blueprint', 'recipe', 'touch-ups']
foreach name : ['bvh', 'bundle', 'fbx', 'gltf', 'layout', 'obj'] + of_characters
  source = ['fuzz-@0@.c'.format(name)] + (name in of_characters ? ['puppet.c'] : [])
  test('replay-' + name, executable('replay-' + name, source, '../replay-fuzz.c', dependencies: core),
    args: meson.current_source_dir() / 'fuzz-seeds' / name,
    suite: 'model',
    timeout: 300,
  )
  if cc.has_argument('-fsanitize=fuzzer')
    executable('fuzz-' + name, source,
      build_by_default: false,
      dependencies: core,
      link_args: '-fsanitize=fuzzer',
    )
  endif
endforeach
