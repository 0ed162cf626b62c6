core_sources += files(
  'camera.c',
  'drawing.c',
  'frame-source.c',
  'layout.c',
  'outfit.c',
  'rasterize.c',
  'regions.c',
  'render.c',
  'scene.c',
  'settings.c',
  'suggest.c',
  'timeline.c',
)
