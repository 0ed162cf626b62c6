core_sources += files(
  'backup.c',
  'draft.c',
  'exr.c',
  'file.c',
  'json.c',
  'listing.c',
  'manifest.c',
  'marks.c',
  'output-set.c',
  'png-read.c',
  'png-write.c',
  'shaders.c',
  'truncation.c',
)
core_sources += import('gnome').compile_resources('templates', 'shaders.gresource.xml',
  c_name: 'sm_templates',
  source_dir: 'shaders',
)
core_dependencies += [
  dependency('json-glib-1.0', version: '>= 1.6', include_type: 'system'),
  dependency('libpng', version: '>= 1.6', include_type: 'system'),
]

isal = dependency('libisal', version: '>= 2.30', required: get_option('isal'), include_type: 'system')
core_dependencies += isal.found() ? isal : dependency('zlib', version: '>= 1.2.9', include_type: 'system')
core_libraries += static_library('deflate', 'deflate.c',
  c_args: '-DSM_HAVE_ISAL=@0@'.format(isal.found().to_int()),
  dependencies: core_dependencies,
  include_directories: source_root,
)
