core_sources += files(
  'clean.c',
  'decode.c',
  'footprint.c',
  'gradient.c',
  'lookup.c',
  'options.c',
  'plan.c',
  'seams.c',
  'surfaces.c',
  'tile-compile.c',
  'tile-run.c',
)
subdir('kernels')
