core_sources += files(
  'clock.c',
  'fingerprint.c',
  'grid.c',
  'ranges.c',
  'playlist.c',
  'record-check.c',
  'record-text.c',
  'record.c',
)
