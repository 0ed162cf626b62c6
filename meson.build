project('skinmap', 'c',
  version: '2.0.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.1',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')

add_project_arguments(
  cc.get_supported_arguments(
    '-Wformat=2', '-Wmissing-prototypes', '-Wpointer-arith', '-Wshadow', '-Wstrict-prototypes',
    '-Wundef', '-Wvla', '-Wwrite-strings',
    # Callbacks have fixed signatures, and tables leave defaults out.
    '-Wno-unused-parameter', '-Wno-missing-field-initializers',
    # Lets sqrtf be one instruction; results are unchanged.
    '-fno-math-errno',
  ),
  '-DGETTEXT_PACKAGE="skinmap"',
  '-DG_LOG_DOMAIN="skinmap"',
  language: 'c',
)

assimp = dependency('assimp', version: '>= 5.2', required: get_option('models'),
                    include_type: 'system')
add_project_arguments('-DSM_HAVE_MODELS=@0@'.format(assimp.found().to_int()), language: 'c')

subdir('core')
if get_option('plugin')
  subdir('ui')
  subdir('plugin')
  subdir('po')
  subdir('data')
endif
subdir('tests')
