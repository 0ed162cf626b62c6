subdir('unit')
if assimp.found()
  subdir('model')
endif
