core_sources += files(
  'gradient.c',
  'options.c',
  'sheet.c',
)
