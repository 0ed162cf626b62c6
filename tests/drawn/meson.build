# Any compiler replays a fuzz target's seeds, and one with libFuzzer links the target itself.
foreach name : ['aseprite', 'drawings', 'outfit-map']
  source = 'fuzz-@0@.c'.format(name)
  test('replay-' + name, executable('replay-' + name, source, '../replay-fuzz.c', dependencies: core),
    args: meson.current_source_dir() / 'fuzz-seeds' / name,
    suite: 'unit',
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
