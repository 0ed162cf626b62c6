core_sources += files(
  'clock.c',
  'grid.c',
  'record.c',
)
