core_sources += files(
  'cells.c',
  'clock.c',
  'fingerprint.c',
  'grid.c',
  'passes.c',
  'playlist.c',
  'ranges.c',
  'record-check.c',
  'record-text.c',
  'record.c',
)
