core_sources += files(
  'geometry.c',
  'shot.c',
)
core_dependencies += assimp
