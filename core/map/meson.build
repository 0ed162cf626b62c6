core_sources += files(
  'sheet.c',
)
