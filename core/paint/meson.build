core_sources += files(
  'grid.c',
  'islands.c',
  'key-match.c',
  'key.c',
  'paint-back.c',
  'template.c',
  'trace.c',
)
