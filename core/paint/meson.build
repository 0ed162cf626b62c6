core_sources += files(
  'islands.c',
  'key-match.c',
  'key.c',
  'paint-back.c',
  'template.c',
  'trace.c',
)
