core_sources += files(
  'error.c',
  'file.c',
  'option.c',
  'parallel.c',
  'raster.c',
  'report.c',
)
