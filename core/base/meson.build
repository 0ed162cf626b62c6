core_sources += files(
  'error.c',
  'mosaic.c',
  'option.c',
  'packed.c',
  'parallel.c',
  'raster.c',
  'report.c',
  'rule.c',
  'source.c',
)
