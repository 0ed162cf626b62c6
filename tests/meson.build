tsan_glib = static_library('tsan-glib', 'unit/tsan-glib.c', dependencies: core_dependencies)
if get_option('b_sanitize') == 'thread'
  core = declare_dependency(
    dependencies: core,
    link_args: [
      '-Wl,--wrap=g_mutex_lock,--wrap=g_mutex_unlock,--wrap=g_once_impl',
      '-Wl,--wrap=g_async_queue_push,--wrap=g_async_queue_push_front',
      '-Wl,--wrap=g_async_queue_pop,--wrap=g_async_queue_try_pop',
    ],
    link_whole: tsan_glib,
  )
endif

add_test_setup('quick', exclude_suites: ['slow'], is_default: true)

# Tests in tests/gimp and tests/gui join the suite "slow" by pytest's mark of that name.
quick = ['-m', 'not slow']
slow = ['-m', 'slow']

subdir('unit')
subdir('drawn')
if assimp.found()
  subdir('model')
  subdir('vat')
endif

if get_option('plugin')
  # GIMP loads it too, which has no sanitizer's runtime.
  shared_module('probe', 'gui/probe.c', dependencies: gimpui, override_options: ['b_sanitize=none'])
  run_in_gimp = find_program('run-in-gimp')
  foreach folder, start : {'gimp': [skinmap], 'gui': ['--gui', skinmap]}
    test(folder, run_in_gimp, args: [start, quick, 'tests' / folder], suite: folder, timeout: 1800,
         priority: 1)
    test(folder + '-slow', run_in_gimp, args: [start, slow, 'tests' / folder], suite: 'slow',
         timeout: 3600, priority: 1)
  endforeach
  foreach locale : ['de_DE', 'ru_RU']
    test('gui-' + locale, run_in_gimp, args: ['--gui', skinmap, 'tests/gui/in_translation.py'],
         env: {'SKINMAP_TEST_LANG': locale + '.UTF-8'}, depends: catalogues, suite: 'gui',
         timeout: 600)
    test('gui-fit-' + locale, run_in_gimp,
         args: ['--gui', skinmap, 'tests/gui/test_every_dialog.py'],
         env: {'SKINMAP_TEST_LANG': locale + '.UTF-8'}, depends: catalogues, suite: 'slow',
         timeout: 1200)
  endforeach
  subdir('bench')
  benchmark('preview', run_in_gimp, args: ['--gui', skinmap, '-s', 'tests/bench/bench_preview.py'],
            timeout: 600)
  if assimp.found()
    benchmark('render', run_in_gimp, args: [skinmap, '-s', 'tests/bench/bench_render.py'],
              timeout: 600)
    benchmark('clips', run_in_gimp, args: [skinmap, '-s', 'tests/bench/bench_clips.py'],
              timeout: 1800)
    benchmark('export', run_in_gimp, args: [skinmap, '-s', 'tests/bench/bench_export.py'],
              timeout: 600)
  endif
endif

if assimp.found()
  subdir('mending')
endif

test('blender', find_program('python3'),
  args: ['-m', 'pytest', 'tests/blender'],
  suite: 'slow',
  timeout: 1800,
  workdir: meson.project_source_root(),
)

if get_option('plugin') and host_machine.system() == 'linux' and host_machine.cpu() == 'x86_64'
  test('windows', find_program('python3'),
    args: ['-m', 'pytest', 'tests/windows'],
    env: {'SKINMAP_BUILD': meson.project_build_root()},
    suite: 'slow',
    timeout: 600,
    workdir: meson.project_source_root(),
  )
endif
