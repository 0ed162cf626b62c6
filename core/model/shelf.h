/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Where a model's files come from: the disk, or a bundle. Readers get every file from here, and a
 * shelf that holds a bundle has no way to the disk. */

#pragma once

#include <gio/gio.h>

#include "core/document/bundle.h"

typedef struct SmShelf SmShelf;

/* The chosen @file and those around it. A shelf that @keeps what it hands out can make a bundle. */
SmShelf *sm_shelf_new (GFile *file, gboolean keeps);

/* Borrows @bundle. */
SmShelf *sm_shelf_new_stored (const SmBundle *bundle);
void     sm_shelf_free (SmShelf *shelf);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmShelf, sm_shelf_free)

/* The base names of the chosen file, and of all files beside it, as the file system has them. */
const gchar *sm_shelf_get_name (const SmShelf *shelf);
GPtrArray   *sm_shelf_list (const SmShelf *shelf, GError **error);

/* Reads a file by one of those names. */
GBytes *sm_shelf_read (SmShelf *shelf, const gchar *name, GError **error);

/* The chosen file's bytes, once they have been read from the disk. */
GBytes *sm_shelf_get_chosen (const SmShelf *shelf);

/* These read a file that the model calls @path. A model can name any of the user's files, and
 * images get shared, so a shelf keeps a file only if it proves to be of the kind that was asked
 * for. */
GBytes *sm_shelf_fetch_texture (SmShelf *shelf, const gchar *path, GError **error);
GBytes *sm_shelf_fetch_library (SmShelf *shelf, const gchar *path); /* of an OBJ file */
GBytes *sm_shelf_fetch_buffer (SmShelf *shelf, const gchar *path, gint64 size, GError **error);

/* Drops all that was kept but the chosen file. */
void sm_shelf_forget (SmShelf *shelf);

SmBundle *sm_shelf_make_bundle (const SmShelf *shelf, GError **error);
