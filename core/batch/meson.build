core_sources += files(
  'batch.c',
  'listing.c',
  'naming.c',
  'pictures.c',
  'skin-list.c',
)
