core_sources += files(
  'error.c',
  'option.c',
  'parallel.c',
  'raster.c',
  'report.c',
  'source.c',
)
