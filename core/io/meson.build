core_sources += files(
  'exr.c',
  'file.c',
  'json.c',
  'png-read.c',
  'png-write.c',
)
core_dependencies += [
  dependency('json-glib-1.0', version: '>= 1.6', include_type: 'system'),
  dependency('libpng', version: '>= 1.6', include_type: 'system'),
]
