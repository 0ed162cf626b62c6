core_sources += files(
  'shrink.c',
)
