core_sources = []
core_libraries = []
core_dependencies = [
  dependency('gio-2.0', version: '>= 2.70', include_type: 'system'),
  cc.find_library('m', required: false),
]
source_root = include_directories('..')

subdir('base')
subdir('io')
subdir('document')
subdir('lookup')
subdir('style')
subdir('dress')
subdir('drawn')
subdir('paint')
subdir('export')
if assimp.found()
  subdir('model')
  subdir('render')
  subdir('stage')
  subdir('vat')
endif

core = declare_dependency(
  link_with: static_library('core', core_sources,
    dependencies: core_dependencies,
    include_directories: source_root,
    link_with: core_libraries,
  ),
  dependencies: core_dependencies,
  include_directories: source_root,
)
