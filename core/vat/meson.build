core_sources += files(
  'bake.c',
  'decode.c',
  'layout.c',
  'open.c',
  'play.c',
  'save.c',
  'set.c',
  'sidecar.c',
)
