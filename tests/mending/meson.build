score_maps = executable('score-maps', 'score-maps.c', dependencies: core)

if get_option('plugin')
  test('mending', run_in_gimp, args: [skinmap, 'tests/mending'], depends: score_maps,
       suite: 'slow', timeout: 900)
endif
