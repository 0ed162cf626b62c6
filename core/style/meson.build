style_sources = files(
  'ballot.c',
  'color.c',
  'coloring.c',
  'encoding.c',
  'finish.c',
  'histogram.c',
  'light.c',
  'lines.c',
  'look.c',
  'materials.c',
  'palette.c',
  'pick.c',
  'pixel-art.c',
  'samples.c',
  'shade.c',
  'steady.c',
  'tidy.c',
)

# The stages are short loops over a pixel's neighbors, which gain much from being unrolled.
core_libraries += static_library('style', style_sources,
  c_args: cc.get_supported_arguments('-funroll-loops'),
  dependencies: core_dependencies,
  include_directories: source_root,
)
