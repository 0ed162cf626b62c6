# libgimp binds the domain that is named like the plug-in's folder to "locale" in that folder.
# build-aux/update-po keeps the template and the catalogues current.
catalogues = import('i18n').gettext('skinmap', install_dir: plugin_folder / 'locale')[0]
