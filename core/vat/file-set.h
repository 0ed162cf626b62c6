/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The files of a baked set, which share a folder and the start of their names. */

#pragma once

#include <gio/gio.h>

/* The ending of the note of a set that Skinmap baked. */
#define SM_VAT_NOTE "_vat.txt"

typedef enum
{
  SM_VAT_FILE_MESH,
  SM_VAT_FILE_POSITIONS,
  SM_VAT_FILE_NORMALS,
  SM_VAT_FILE_SIDECAR,
  SM_VAT_N_FILES,
} SmVatFile;

typedef struct
{
  gchar     *name;
  GFile     *files[SM_VAT_N_FILES]; /* NULL where there is none */
  GPtrArray *members;               /* every such file, those passed over included */
} SmVatFileSet;

/* Finds the set to which @file belongs. Where several files could fill a role, @file itself wins,
 * then one that Skinmap baked, and then the newest. Fails if the mesh or the position texture is
 * missing. */
SmVatFileSet *sm_vat_file_set_find (GFile *file, GError **error);

/* What @folder holds of the set called @name, which may be nothing. */
SmVatFileSet *sm_vat_file_set_list (GFile *folder, const gchar *name);

void sm_vat_file_set_free (SmVatFileSet *set);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmVatFileSet, sm_vat_file_set_free)

/* The scale in the name of a classic texture, or -1. */
gdouble sm_vat_name_scale (GFile *texture);
