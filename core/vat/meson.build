core_sources += files(
  'bake.c',
  'decode.c',
  'file-set.c',
  'layout.c',
  'open.c',
  'play.c',
  'save.c',
  'sidecar.c',
)
