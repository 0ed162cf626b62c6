core_sources += files(
  'block.c',
  'compose.c',
  'costume.c',
  'dress.c',
  'dresser.c',
  'flat-passes.c',
  'layout-check.c',
  'pictures.c',
  'pipeline.c',
  'rules.c',
  'splitter.c',
  'wardrobe.c',
)
if assimp.found()
  core_sources += files('viewfinder.c')
endif
