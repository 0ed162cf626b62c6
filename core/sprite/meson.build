core_sources += files(
  'mosaic.c',
  'passes.c',
  'pipeline.c',
  'shrink.c',
  'style.c',
)
