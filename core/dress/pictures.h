/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Files of maps, skins and sprites: PNG directly, on any thread, and everything else through a
 * codec. */

#pragma once

#include "core/document/codec.h"
#include "core/document/passes.h"

/* A large PNG is read strip by strip, as often as it is walked. @found is as for SmCodec. */
SmPasses *sm_picture_open_map (const SmCodec   *codec,
                               GFile           *file,
                               SmCharacterFile *found,
                               SmReport        *report,
                               GError         **error);
SmSource *sm_picture_open_color (const SmCodec *codec, GFile *file, GError **error);

/* Also sets the width, height and depth of @size to those of a PNG, if it is not NULL. */
gboolean sm_picture_is_plain_png (GFile *file, SmRaster *size);

/* A plain PNG needs no codec: pass NULL, from any thread. Replaces *@comment with the file's. */
SmRaster *sm_picture_load_skin (const SmCodec *codec, GFile *file, gchar **comment, GError **error);

/* Takes a result from the top down. */
typedef struct _SmPictureWriter SmPictureWriter;

/* @smooth is as for sm_png_writer_new(). */
SmPictureWriter *
sm_picture_writer_new (const SmCodec *codec, GFile *file, gint height, gboolean smooth);

/* An SmWriteFunc. A PNG is complete with its last row. */
gboolean sm_picture_writer_write (gpointer data, gint y, SmRaster *rows, GError **error);

/* Saves any other format; on the codec's thread. */
gboolean sm_picture_writer_finish (SmPictureWriter *writer, GError **error);
void     sm_picture_writer_free (SmPictureWriter *writer);
