plugin_sources = files(
  'arguments.c',
  'choose.c',
  'gimp/documents/codec.c',
  'gimp/documents/frames.c',
  'gimp/documents/keys.c',
  'gimp/documents/learn-sheets.c',
  'gimp/documents/learned-map.c',
  'gimp/documents/map-file.c',
  'gimp/documents/named-clips.c',
  'gimp/documents/paint-history.c',
  'gimp/documents/pairing.c',
  'gimp/documents/record.c',
  'gimp/documents/roles.c',
  'gimp/documents/settings.c',
  'gimp/documents/sheet-layers.c',
  'gimp/documents/sheet-reader.c',
  'gimp/documents/sheet-search.c',
  'gimp/documents/skin-mark.c',
  'gimp/documents/sprite-record.c',
  'gimp/documents/tags.c',
  'gimp/inputs/inputs.c',
  'gimp/inputs/painting.c',
  'gimp/inputs/skin-home.c',
  'gimp/pixels/animation.c',
  'gimp/pixels/destination.c',
  'gimp/pixels/displays.c',
  'gimp/pixels/image-files.c',
  'gimp/pixels/layers.c',
  'gimp/pixels/parasites.c',
  'gimp/pixels/pixels.c',
  'gimp/pixels/snapshot.c',
  'live/grid-memory.c',
  'live/layer-monitor.c',
  'live/redresser.c',
  'live/sheet-monitor.c',
  'live/sprites.c',
  'live/window.c',
  'main.c',
  'procedure.c',
  'procedures/apply-dialog.c',
  'procedures/apply.c',
  'procedures/batch.c',
  'procedures/color-key.c',
  'procedures/export-dialog.c',
  'procedures/export-memory.c',
  'procedures/export.c',
  'procedures/gradient.c',
  'procedures/learn-images.c',
  'procedures/learn.c',
  'procedures/map-from-key.c',
  'procedures/paint-back.c',
  'procedures/preview.c',
  'procedures/rules.c',
  'procedures/template.c',
  'rules.c',
  'wait.c',
)

if assimp.found()
  plugin_sources += files(
    'gimp/documents/map-image.c',
    'gimp/documents/skin-image.c',
    'gimp/documents/stamper.c',
    'procedures/render-rules.c',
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
