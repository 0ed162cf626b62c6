unit_tests = [
  'base',
  'clock',
  'key',
  'paint',
]

foreach name : unit_tests
  test(name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: core),
    protocol: 'tap',
    suite: 'unit',
    timeout: 300,
    workdir: meson.project_source_root(),
  )
endforeach
