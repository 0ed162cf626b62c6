time_plan = executable('time-plan', 'time-plan.c', dependencies: core)
executable('time-learn', 'time-learn.c', dependencies: core)
copy_layer = executable('copy-layer', 'copy-layer.c', dependencies: gimpui)

benchmark('lookup', run_in_gimp,
  args: [skinmap, '-qs', 'tests/bench/bench_lookup.py'],
  depends: [time_plan, copy_layer],
  env: {'SKINMAP_PEER_PLUGIN': copy_layer.full_path()},
  timeout: 1800,
)

if assimp.found()
  benchmark('files', run_in_gimp, args: [skinmap, '-qs', 'tests/bench/bench_files.py'], timeout: 900)
endif

benchmark('painting', run_in_gimp,
  args: [skinmap, '-qs', 'tests/bench/bench_painting.py'],
  timeout: 1800,
)
