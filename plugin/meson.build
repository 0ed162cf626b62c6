plugin_sources = files(
  'arguments.c',
  'gimp/animation.c',
  'gimp/choose.c',
  'gimp/codec.c',
  'gimp/destination.c',
  'gimp/displays.c',
  'gimp/follow.c',
  'gimp/frames.c',
  'gimp/image-files.c',
  'gimp/inputs.c',
  'gimp/keys.c',
  'gimp/layer-error.c',
  'gimp/layers.c',
  'gimp/learn-images.c',
  'gimp/learn-sheets.c',
  'gimp/pairing.c',
  'gimp/parasites.c',
  'gimp/pixels.c',
  'gimp/record.c',
  'gimp/roles.c',
  'gimp/sheet-layers.c',
  'gimp/sheet-reader.c',
  'gimp/snapshot.c',
  'live/grid-memory.c',
  'live/layer-monitor.c',
  'live/redresser.c',
  'live/sheet-monitor.c',
  'live/sprites.c',
  'live/window.c',
  'main.c',
  'menu.c',
  'procedure.c',
  'procedures/apply-dialog.c',
  'procedures/apply.c',
  'procedures/batch.c',
  'procedures/color-key.c',
  'procedures/export-dialog.c',
  'procedures/export.c',
  'procedures/gradient.c',
  'procedures/learn.c',
  'procedures/map-from-key.c',
  'procedures/paint-back.c',
  'procedures/preview.c',
  'procedures/template.c',
)

if assimp.found()
  plugin_sources += files(
    'gimp/map-image.c',
    'gimp/skin-image.c',
    'procedures/render-dialog.c',
    'procedures/render.c',
    'procedures/vat-bake.c',
    'procedures/vat-play-dialog.c',
    'procedures/vat-play.c',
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
