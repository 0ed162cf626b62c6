core_sources += files(
  'exr.c',
  'file.c',
  'png-read.c',
  'png-write.c',
)
core_dependencies += dependency('libpng', version: '>= 1.6', include_type: 'system')
