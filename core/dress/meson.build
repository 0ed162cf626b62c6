core_sources += files(
  'block.c',
  'compose.c',
  'costume.c',
  'dress.c',
  'dresser.c',
  'dye-bath.c',
  'flat-passes.c',
  'layout-check.c',
  'pictures.c',
  'pipeline.c',
  'retouch.c',
  'rules.c',
  'sheet.c',
  'splitter.c',
  'stencil.c',
  'touch-ups-settle.c',
  'wardrobe.c',
)
if assimp.found()
  core_sources += files('viewfinder.c')
endif
