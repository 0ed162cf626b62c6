core_sources += files(
  'inspect.c',
  'measure.c',
  'survey.c',
)
