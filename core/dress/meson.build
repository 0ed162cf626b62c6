core_sources += files(
  'compose.c',
  'dresser.c',
  'flat-sheets.c',
  'pictures.c',
  'pipeline.c',
)
if assimp.found()
  core_sources += files('viewfinder.c')
endif
