/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The one hook for the image formats that the core leaves to GIMP: all but plain PNG. */

#pragma once

#include <gio/gio.h>

#include "core/document/character.h"

/* What the XCF of a character holds. */
typedef struct
{
  SmCharacter *character;
  GPtrArray   *skins; /* of SmRaster, starting with the skin that is shown */
  GPtrArray   *names; /* of the skins */
} SmCharacterFile;

static inline void
sm_character_file_clear (SmCharacterFile *file)
{
  g_clear_pointer (&file->character, sm_character_free);
  g_clear_pointer (&file->skins, g_ptr_array_unref);
  g_clear_pointer (&file->names, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SmCharacterFile, sm_character_file_clear)

/* Only @to_png_depth may be called from other threads. */
typedef struct
{
  /* Stored values, or color in sRGB's primaries. No row is copied until it is fetched. */
  SmSource *(*open_stored) (GFile *file, GError **error);
  SmSource *(*open_color) (GFile *file, GError **error);

  /* Color, and the file's comment, which may name the skin's layout or be NULL. */
  SmSource *(*open_skin) (GFile *file, gchar **comment, GError **error);

  /* Opens a map with its record and passes. If the file holds a character, it fills in @found and
   * returns NULL with no error; if @found is NULL, such a file is an error. @report may be NULL. */
  SmPasses *(*open_passes) (GFile *file, SmCharacterFile *found, SmReport *report, GError **error);

  gboolean (*save) (GFile *file, SmRaster *color, GError **error);
  SmRaster *(*to_png_depth) (const SmRaster *color, GError **error); /* 16-bit, sRGB curve */
} SmCodec;
