# The sample and the Blender script travel with the plug-in, however it is installed.
install_subdir('../sample',
  exclude_directories: '__pycache__',
  exclude_files: ['axe.py', 'build.py', 'hero.py', 'paint.py', 'rig.py', 'shape.py', 'sprout.py'],
  install_dir: plugin_folder,
)
install_data('../blender/skinmap_setup.py', install_dir: plugin_folder / 'blender')
install_data('../COPYING', install_dir: plugin_folder)

metainfo = files('org.gimp.GIMP.Plugin.Skinmap.metainfo.xml')
# An install into one user's profile must write nowhere else.
if get_option('plugindir') == ''
  install_data(metainfo, install_dir: get_option('datadir') / 'metainfo')
endif

appstreamcli = find_program('appstreamcli', version: '>= 1.0', required: false)
if appstreamcli.found()
  test('metainfo', appstreamcli,
    # The project has no home page.
    args: ['validate', '--no-net', '--override=url-homepage-missing=info', metainfo],
    suite: 'data',
  )
endif
