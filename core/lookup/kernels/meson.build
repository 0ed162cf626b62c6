core_sources += files(
  'kernels-c.c',
  'kernels.c',
  'texels.c',
)

if host_machine.cpu_family() == 'x86_64'
  # GCC for Windows does not align the stack for AVX spills, so it must use unaligned moves.
  avx2_flags = ['-mavx2', '-mfma']
  if host_machine.system() == 'windows'
    avx2_flags += cc.get_supported_arguments('-Wa,-muse-unaligned-vector-move')
  endif
  core_libraries += static_library('kernels-avx2', 'kernels-avx2.c',
    c_args: avx2_flags,
    dependencies: core_dependencies,
    include_directories: source_root,
  )
elif host_machine.cpu_family() == 'aarch64'
  core_sources += files('kernels-neon.c')
endif
