core_sources += files(
  'aseprite.c',
  'cut.c',
  'drawings.c',
  'flipbook-follow.c',
  'flipbook-revise.c',
  'flipbook-skins.c',
  'flipbook.c',
  'folder.c',
  'grid-guess.c',
  'outfit-map.c',
  'outfit.c',
)
