core_sources += files(
  'bake.c',
  'decode.c',
  'file-set.c',
  'layout.c',
  'no-remap.c',
  'open.c',
  'play.c',
  'save.c',
  'sidecar.c',
)
