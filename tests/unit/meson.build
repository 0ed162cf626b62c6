unit_tests = [
  'base',
  'batch',
  'lookup',
  'mending',
  'clock',
  'coloring',
  'compose',
  'durations',
  'io',
  'json',
  'key',
  'pack',
  'paint',
  'record',
  'recorded',
  'style',
]

foreach name : unit_tests
  test(name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: core),
    protocol: 'tap',
    suite: 'unit',
    timeout: 300,
    workdir: meson.project_source_root(),
  )
endforeach

test('kernels', executable('test-kernels', 'test-kernels.c', dependencies: core), suite: 'unit')
test('neon', find_program('check-neon'), suite: 'cross', timeout: 300)
