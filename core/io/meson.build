core_sources += files(
  'deflate.c',
  'draft.c',
  'exr.c',
  'file.c',
  'json.c',
  'manifest.c',
  'output-set.c',
  'png-read.c',
  'png-write.c',
  'unlisted.c',
)
core_dependencies += [
  dependency('json-glib-1.0', version: '>= 1.6', include_type: 'system'),
  dependency('libpng', version: '>= 1.6', include_type: 'system'),
]
core_dependencies += dependency('zlib', version: '>= 1.2.9', include_type: 'system')
