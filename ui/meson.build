ui_sources = files(
  'canvas.c',
  'cell-picker.c',
  'character-basics.c',
  'character-clip-list.c',
  'character-editor.c',
  'character-events.c',
  'character-film.c',
  'character-form.c',
  'character-game.c',
  'character-job.c',
  'character-list.c',
  'character-look.c',
  'character-view.c',
  'clip-bar.c',
  'color-dialog.c',
  'dialog-fold.c',
  'dialog-form.c',
  'dialog-status.c',
  'dialog.c',
  'drawn-art.c',
  'drawn-clips.c',
  'drawn-grid.c',
  'drawn-picks.c',
  'file-entry.c',
  'game-overlay.c',
  'grid-form.c',
  'layer-picker.c',
  'material-list.c',
  'palette-picker.c',
  'range-editor.c',
  'table.c',
  'transport.c',
  'view-bar.c',
  'worker.c',
)

if assimp.found()
  ui_sources += files(
    'character-bones.c',
    'character-clips.c',
    'character-offers.c',
    'character-parts.c',
    'character-props.c',
    'character-reload.c',
    'character-timing.c',
    'clip-checklist.c',
    'clip-list.c',
    'clip-table.c',
    'framing-bar.c',
    'model-loader.c',
    'model-skin.c',
    'model-view.c',
    'part-table.c',
    'render-form.c',
  )
endif

gimpui = dependency('gimpui-3.0', version: '>= 3.0.0', include_type: 'system')

ui = declare_dependency(
  link_with: static_library('ui', ui_sources, dependencies: [core, gimpui]),
  dependencies: [core, gimpui],
)
