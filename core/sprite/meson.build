core_sources += files(
  'compose.c',
  'dresser.c',
  'flat-sheets.c',
  'mosaic.c',
  'packed.c',
  'passes.c',
  'pipeline.c',
  'shrink.c',
  'style.c',
)
