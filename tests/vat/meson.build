vat_tool = executable('vat-tool', 'vat-tool.c', dependencies: core)
vat_environment = {
  'SKINMAP_VAT_TOOL': vat_tool.full_path(),
  'PYTHONPATH': meson.project_source_root() / 'tests',
}

test('vat', find_program('python3'),
  args: ['-m', 'pytest', 'tests/vat'],
  env: vat_environment,
  depends: vat_tool,
  suite: 'vat',
  timeout: 900,
  workdir: meson.project_source_root(),
)

benchmark('bake', find_program('python3'),
  args: ['tests/bench/bake.py'],
  env: vat_environment,
  depends: vat_tool,
  timeout: 900,
  workdir: meson.project_source_root(),
)

# Any compiler checks the fuzz target, and one with libFuzzer links it.
fuzz_decode = static_library('fuzz-decode', 'fuzz-decode.c', dependencies: core)
if cc.has_argument('-fsanitize=fuzzer')
  executable('fuzz-decode',
    build_by_default: false,
    dependencies: core,
    link_args: '-fsanitize=fuzzer',
    link_whole: fuzz_decode,
  )
endif
