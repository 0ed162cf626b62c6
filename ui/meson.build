ui_sources = files(
  'canvas.c',
  'cell-picker.c',
  'clip-bar.c',
  'color-dialog.c',
  'dialog-fold.c',
  'dialog-form.c',
  'dialog-status.c',
  'dialog.c',
  'file-entry.c',
  'grid-form.c',
  'layer-picker.c',
  'material-list.c',
  'palette-picker.c',
  'range-editor.c',
  'transport.c',
  'view-bar.c',
)

if assimp.found()
  ui_sources += files(
    'character-basics.c',
    'character-bones.c',
    'character-clips.c',
    'character-editor.c',
    'character-events.c',
    'character-film.c',
    'character-form.c',
    'character-game.c',
    'character-job.c',
    'character-list.c',
    'character-look.c',
    'character-offers.c',
    'character-parts.c',
    'character-props.c',
    'character-reload.c',
    'character-timing.c',
    'character-view.c',
    'clip-checklist.c',
    'clip-list.c',
    'clip-table.c',
    'framing-bar.c',
    'game-overlay.c',
    'model-loader.c',
    'model-skin.c',
    'model-view.c',
    'part-table.c',
    'render-form.c',
    'table.c',
    'worker.c',
  )
endif

gimpui = dependency('gimpui-3.0', version: '>= 3.0.0', include_type: 'system')

ui = declare_dependency(
  link_with: static_library('ui', ui_sources, dependencies: [core, gimpui]),
  dependencies: [core, gimpui],
)
