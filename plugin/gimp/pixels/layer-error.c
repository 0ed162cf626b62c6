/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/pixels/layer-error.h"

#include <glib/gi18n-lib.h>

gboolean
sm_drawable_prefix_error (GimpDrawable *drawable, GError **error)
{
  g_autofree gchar *name = gimp_item_get_name (GIMP_ITEM (drawable));

  g_prefix_error (error, _ ("Layer “%s”: "), name);

  return FALSE;
}
