plugin_sources = files(
  'animation.c',
  'apply.c',
  'arguments.c',
  'batch.c',
  'blame.c',
  'choose.c',
  'codec.c',
  'color-key.c',
  'destination.c',
  'export.c',
  'gradient.c',
  'image-files.c',
  'inputs.c',
  'keys.c',
  'layers.c',
  'main.c',
  'map-from-key.c',
  'paint-back.c',
  'parasites.c',
  'pixels.c',
  'preview-window.c',
  'preview.c',
  'procedure.c',
  'scene.c',
  'snapshot.c',
  'template.c',
  'tracing.c',
  'watch.c',
)

if assimp.found()
  plugin_sources += files(
    'map-image.c',
    'render-dialog.c',
    'render.c',
    'vat-bake.c',
    'vat-play-dialog.c',
    'vat-play.c',
  )
  plugin_sources += import('gnome').compile_resources('sample', 'sample.gresource.xml',
    source_dir: '../sample',
  )
endif

plugin_folder = get_option('plugindir')
if plugin_folder == ''
  plugin_folder = get_option('libdir') / 'gimp' / '3.0' / 'plug-ins'
endif
# GIMP looks for a plug-in in a folder of its own name, and for its translations beside it.
plugin_folder = plugin_folder / 'skinmap'

skinmap = executable('skinmap', plugin_sources,
  dependencies: ui,
  install: true,
  install_dir: plugin_folder,
  win_subsystem: 'windows',
)
