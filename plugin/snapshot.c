/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/snapshot.h"

#include "plugin/layers.h"

static gboolean
has_profile (GimpImage *image, GimpColorProfile *profile)
{
  g_autoptr (GimpColorProfile) own = gimp_image_get_color_profile (image);

  return own && profile ? gimp_color_profile_is_equal (own, profile) : own == profile;
}

/* A copy is converted to its workspace, so that must be like @image. */
static gboolean
prepare (GimpImage **workspace, GimpImage *image)
{
  gint                         width = gimp_image_get_width (image);
  gint                         height = gimp_image_get_height (image);
  GimpPrecision                precision = gimp_image_get_precision (image);
  g_autoptr (GimpColorProfile) profile = gimp_image_get_color_profile (image);

  if (! gimp_image_is_valid (image))
    return FALSE;
  if (profile && ! gimp_color_profile_is_rgb (profile))
    g_clear_object (&profile);

  if (*workspace && gimp_image_get_width (*workspace) == width &&
      gimp_image_get_height (*workspace) == height &&
      gimp_image_get_precision (*workspace) == precision && has_profile (*workspace, profile))
    return TRUE;

  g_clear_pointer (workspace, gimp_image_delete);
  *workspace = gimp_image_new_with_precision (width, height, GIMP_RGB, precision);
  if (! *workspace)
    return FALSE;

  gimp_image_undo_disable (*workspace);
  if (profile)
    gimp_image_set_color_profile (*workspace, profile);

  return TRUE;
}

/* GIMP would offer to save a dirty workspace when it quits. */
static GimpLayer *
finish (GimpImage *workspace, GimpLayer *copy)
{
  gimp_image_clean_all (workspace);

  return copy;
}

GimpLayer *
sm_snapshot_drawable (GimpImage **workspace, GimpImage *image, GimpDrawable *drawable)
{
  if (! prepare (workspace, image))
    return NULL;

  return finish (*workspace, gimp_layer_new_from_drawable (drawable, *workspace));
}

static GimpLayer *
compose (GimpImage *workspace, const GPtrArray *layers)
{
  g_autofree GimpLayer **copies = NULL;
  GimpLayer             *composed;

  for (guint i = layers->len; i-- > 0;)
    {
      GimpLayer *copy = gimp_layer_new_from_drawable (layers->pdata[i], workspace);

      if (copy)
        gimp_image_insert_layer (workspace, copy, NULL, 0);
    }

  composed = gimp_layer_new_from_visible (workspace, workspace, NULL);
  copies = gimp_image_get_layers (workspace);
  for (gint i = 0; copies && copies[i]; i++)
    gimp_image_remove_layer (workspace, copies[i]);

  return composed;
}

GimpLayer *
sm_snapshot_image (GimpImage **workspace, GimpImage *image)
{
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);
  g_autoptr (GPtrArray)  wanted = g_ptr_array_new ();
  gboolean               shows_result = FALSE;

  if (! prepare (workspace, image))
    return NULL;

  for (gint i = 0; layers && layers[i]; i++)
    {
      if (! gimp_item_get_visible (GIMP_ITEM (layers[i])))
        continue;

      if (sm_drawable_is_result (GIMP_DRAWABLE (layers[i])))
        shows_result = TRUE;
      else
        g_ptr_array_add (wanted, layers[i]);
    }

  return finish (*workspace, shows_result ? compose (*workspace, wanted)
                                          : gimp_layer_new_from_visible (image, *workspace, NULL));
}
