/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The part of GIMP's config.h that its libraries need on Windows. */

#pragma once

#define ENABLE_NLS                   1
#define ENABLE_RELOCATABLE_RESOURCES 1
#define HAVE_BIND_TEXTDOMAIN_CODESET 1
#define HAVE_UNISTD_H                1

#define GETTEXT_PACKAGE      "gimp30"
#define GIMPDIR              "GIMP"
#define GIMP_APP_VERSION     "3.0"
#define GIMP_DATA_VERSION    "3.0"
#define GIMP_PACKAGE         "gimp"
#define GIMP_PLUGIN_VERSION  "3.0"
#define GIMP_SYSCONF_VERSION "3.0"
#define GIMP_USER_VERSION    "3.0"
#define PACKAGE_STRING       "GIMP 3.0"

#define EXEC_PREFIX    "C:/GIMP"
#define GIMPDATADIR    "C:/GIMP/share/gimp/3.0"
#define GIMPSYSCONFDIR "C:/GIMP/etc/gimp/3.0"
#define LOCALEDIR      "C:/GIMP/share/locale"
#define PLUGINDIR      "C:/GIMP/lib/gimp/3.0"
#define PREFIX         "C:/GIMP"
