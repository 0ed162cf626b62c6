core_sources += files(
  'aseprite.c',
  'cut.c',
  'drawings.c',
  'flipbook-follow.c',
  'flipbook-revise.c',
  'flipbook.c',
  'folder.c',
  'grid-guess.c',
)
