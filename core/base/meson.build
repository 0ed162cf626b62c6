core_sources += files(
  'clock.c',
  'error.c',
  'exr.c',
  'file.c',
  'option.c',
  'parallel.c',
  'png-read.c',
  'png-write.c',
  'raster.c',
  'report.c',
  'source.c',
)
core_dependencies += dependency('libpng', version: '>= 1.6', include_type: 'system')
