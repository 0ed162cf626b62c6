core_sources += files(
  'advice.c',
  'classify.c',
  'find-skin.c',
  'inspect.c',
  'likeness.c',
  'measure.c',
  'painted.c',
  'shown.c',
  'survey.c',
)
