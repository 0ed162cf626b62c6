/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Copies of files that are about to be replaced, and may hold somebody's work. */

#pragma once

#include <gio/gio.h>

/* Copies @file into a folder beside it, which shells' patterns and game engines pass over. No
 * earlier backup is replaced, and none is made twice. Returns the copy. */
GFile *sm_file_back_up (GFile *file, GError **error);
