/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/pixels/displays.h"

/* Two IDs, the image's and its display's. It is not saved, but a duplicate inherits it. */
#define PARASITE "skinmap-display"

/* Displays are numbered from 1 in each run of GIMP; asking for this many takes about 20 ms. */
#define MAX_DISPLAY_ID 256

/* Images. Each shows in the Images dock, and a filtered skin leaves one for every stroke. A dialog
 * that reuses its workspace needs one or two. */
#define MAX_DISCARDED 16

/* The IDs of the images that wait to be deleted; NULL while deletion is not deferred. */
static GArray *discarded;

void
sm_image_note_display (GimpImage *image, GimpDisplay *display)
{
  gint32        ids[] = { gimp_image_get_id (image), gimp_display_get_id (display) };
  GimpParasite *parasite = gimp_parasite_new (PARASITE, 0, sizeof ids, ids);

  if (display)
    gimp_image_attach_parasite (image, parasite);
  gimp_parasite_free (parasite);
}

/* 0 if none is noted, or if it has been closed. */
static gint32
noted_display (GimpImage *image)
{
  GimpParasite *parasite = gimp_image_get_parasite (image, PARASITE);
  guint32       size = 0;
  const gint32 *ids = parasite ? gimp_parasite_get_data (parasite, &size) : NULL;
  gint32        id = size == 2 * sizeof *ids && ids[0] == gimp_image_get_id (image) ? ids[1] : 0;

  g_clear_pointer (&parasite, gimp_parasite_free);

  return id > 0 && gimp_display_id_is_valid (id) ? id : 0;
}

/* Where each image has one display, both were numbered in the same order. 0 if the counts or a
 * noted display say otherwise. */
static gint32
infer_display (GimpImage *image)
{
  g_autofree GimpImage **images = gimp_get_images ();
  guint                  n_images = gimp_core_object_array_get_length ((GObject **) images);
  g_autoptr (GArray)     displays = g_array_new (FALSE, FALSE, sizeof (gint32));
  gint32                 found = 0;

  for (gint32 id = 1; id <= MAX_DISPLAY_ID; id++)
    if (gimp_display_id_is_valid (id))
      g_array_append_val (displays, id);
  if (displays->len != n_images)
    return 0;

  for (guint i = 0; i < n_images; i++)
    {
      gint32 noted = noted_display (images[i]);
      guint  rank = 0;

      for (guint j = 0; j < n_images; j++)
        rank += gimp_image_get_id (images[j]) < gimp_image_get_id (images[i]);

      if (noted && noted != g_array_index (displays, gint32, rank))
        return 0;
      if (images[i] == image)
        found = g_array_index (displays, gint32, rank);
    }

  return found;
}

void
sm_image_present (GimpImage *image)
{
  gint32 id = noted_display (image);

  if (! id)
    id = infer_display (image);

  if (id)
    gimp_display_present (gimp_display_get_by_id (id));
  else
    sm_image_note_display (image, gimp_display_new (image));
}

void
sm_images_defer_deletion (void)
{
  discarded = g_array_new (FALSE, FALSE, sizeof (gint32));
}

void
sm_images_delete_deferred (void)
{
  GimpImage *image;

  while ((image = sm_image_take_discarded ()))
    gimp_image_delete (image);
  g_clear_pointer (&discarded, g_array_unref);
}

void
sm_image_discard (GimpImage *image)
{
  gint32                 id = gimp_image_get_id (image);
  g_autofree GimpLayer **layers = NULL;

  if (! discarded || discarded->len == MAX_DISCARDED)
    {
      gimp_image_delete (image);
      return;
    }

  if (gimp_image_undo_is_enabled (image))
    gimp_image_undo_disable (image);
  layers = gimp_image_get_layers (image);
  for (gint i = 0; layers && layers[i]; i++)
    gimp_image_remove_layer (image, layers[i]);
  gimp_image_clean_all (image);
  g_array_append_val (discarded, id);
}

GimpImage *
sm_image_take_discarded (void)
{
  GimpImage *image = NULL;

  /* The user may have deleted one in the Images dock. */
  while (! image && discarded && discarded->len > 0)
    {
      image = gimp_image_get_by_id (g_array_index (discarded, gint32, discarded->len - 1));
      g_array_set_size (discarded, discarded->len - 1);
    }

  return image;
}
