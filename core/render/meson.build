core_sources += files(
  'camera.c',
  'rasterize.c',
  'regions.c',
  'render.c',
  'settings.c',
  'timeline.c',
  'viewfinder.c',
)
