core_sources += files(
  'assembly.c',
  'files.c',
  'follow.c',
  'measure.c',
  'reel.c',
  'revise.c',
  'rigging.c',
  'settle-clips.c',
  'settle-parts.c',
  'shoot.c',
  'stage.c',
)
