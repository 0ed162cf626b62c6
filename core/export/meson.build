core_sources += files(
  'map.c',
  'shaders.c',
)
core_sources += import('gnome').compile_resources('templates', 'shaders.gresource.xml',
  c_name: 'sm_templates',
  source_dir: 'shaders',
)
