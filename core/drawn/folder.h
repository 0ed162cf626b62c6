/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads drawings from a file, or from a folder of strips, numbered frames and folders of those. */

#pragma once

#include <gio/gio.h>

#include "core/base/parallel.h"
#include "core/base/report.h"
#include "core/drawn/drawings.h"

/* Reads a picture, an animation or a file of layers through GIMP. It is not joined. */
typedef SmDrawings *(*SmDrawingsFunc) (GFile *file, gpointer data, GError **error);

/* Whether @source is a folder, or is named like a picture. */
gboolean sm_source_is_drawn (GFile *source);

/* The drawings are not joined yet. @read gets every file but a plain PNG or Aseprite's. */
SmDrawings *sm_drawings_read (GFile            *source,
                              SmDrawingsFunc    read,
                              gpointer          data,
                              SmReport         *report,
                              const SmProgress *progress,
                              GError          **error);
