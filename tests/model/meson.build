dump_poses = executable('dump-poses', 'dump-poses.c', dependencies: core)

test('render', executable('test-render', 'test-render.c', dependencies: core),
  protocol: 'tap',
  suite: 'unit',
)

test('poses', find_program('python3'),
  args: ['-m', 'pytest', 'tests/model'],
  env: {
    'SKINMAP_DUMP_POSES': dump_poses.full_path(),
  },
  depends: dump_poses,
  suite: 'model',
  timeout: 600,
  workdir: meson.project_source_root(),
)
