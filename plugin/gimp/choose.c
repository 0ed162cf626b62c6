/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Tells maps from skins by looking at them. */

#include "plugin/gimp/choose.h"

#include <glib/gi18n-lib.h>

#include "core/detect/likeness.h"
#include "plugin/gimp/layers.h"
#include "plugin/gimp/pixels.h"

#define SAMPLE_SIDE 48

static gfloat
likeness (GimpDrawable *drawable)
{
  g_autoptr (SmRaster) sample = NULL;

  if (gimp_drawable_is_gray (drawable) || sm_drawable_is_result (drawable))
    return 0;

  sample = sm_pixels_sample_stored (drawable, SAMPLE_SIDE);

  return sample ? sm_map_likeness (sample) : 0;
}

static gboolean
looks_like_map (GimpDrawable *drawable)
{
  return GIMP_IS_LAYER (drawable) && likeness (drawable) > SM_PROBABLY_MAP;
}

/* Whether @item is @other or a group around it. */
static gboolean
holds (gpointer item, gpointer other)
{
  while (other && other != item)
    other = gimp_item_get_parent (other);

  return other != NULL;
}

/* The layers of @first, then of the other images from the newest. */
static GPtrArray *
list_all_layers (GimpImage *first)
{
  g_autofree GimpImage **images = gimp_get_images ();
  GPtrArray             *layers = sm_image_list_layers (first);

  for (gint i = 0; images[i]; i++)
    if (images[i] != first)
      g_ptr_array_extend_and_steal (layers, sm_image_list_layers (images[i]));

  return layers;
}

static GimpDrawable *
find_map (GimpImage *image)
{
  /* A later layer must be clearly better. */
  const gfloat          lead = 0.1f;
  g_autoptr (GPtrArray) layers = list_all_layers (image);
  GimpDrawable         *best = NULL;
  gfloat                best_score = SM_PROBABLY_NOT_MAP;

  for (guint i = 0; i < layers->len && best_score + lead < 1; i++)
    {
      gfloat score = GIMP_IS_GROUP_LAYER (layers->pdata[i]) ? 0 : likeness (layers->pdata[i]);

      if (score > best_score + lead)
        {
          best = layers->pdata[i];
          best_score = score;
        }
    }

  return best;
}

/* @taken is another input, or NULL. */
static gboolean
could_be_skin (GimpDrawable *layer, GimpDrawable *map, GimpDrawable *taken)
{
  g_autofree gchar *name = GIMP_IS_LAYER (layer) ? gimp_item_get_name (GIMP_ITEM (layer)) : NULL;

  return name && ! g_str_equal (name, _ ("Shading")) && ! holds (layer, map) && layer != taken &&
         ! sm_drawable_is_result (layer) && ! looks_like_map (layer);
}

static GimpDrawable *
find_skin (const SmCall *call, GimpDrawable *map, GimpDrawable *taken, GimpDrawable *recalled)
{
  g_autoptr (GPtrArray) layers = NULL;

  /* The last run's skin stays while it is what the selected layer belongs to. */
  if (recalled && recalled != map &&
      (holds (recalled, call->selected) || ! could_be_skin (call->selected, map, taken)))
    return recalled;
  if (could_be_skin (call->selected, map, taken))
    return call->selected;

  layers = list_all_layers (call->image);
  for (guint i = 0; i < layers->len; i++)
    if (could_be_skin (layers->pdata[i], map, taken))
      return layers->pdata[i];

  return NULL;
}

/* NULL also where the procedure has no such argument. */
static GimpDrawable *
get_input (const SmCall *call, const gchar *name)
{
  g_autoptr (GObject) drawable = NULL;

  if (g_object_class_find_property (G_OBJECT_GET_CLASS (call->config), name))
    g_object_get (call->config, name, &drawable, NULL);

  return (GimpDrawable *) drawable;
}

void
sm_inputs_choose (SmCall *call)
{
  GimpDrawable *map = get_input (call, "map");
  GimpDrawable *skin = get_input (call, "skin");
  gboolean      interactive = call->run_mode == GIMP_RUN_INTERACTIVE;

  if (call->inputs_recalled && call->selected != skin && looks_like_map (call->selected))
    map = call->selected;
  if (! map && interactive)
    map = find_map (call->image);
  if (! map)
    map = call->selected;
  g_object_set (call->config, "map", map, NULL);

  if (interactive && (! skin || call->inputs_recalled) &&
      g_object_class_find_property (G_OBJECT_GET_CLASS (call->config), "skin"))
    {
      GimpDrawable *painting = get_input (call, "painting");

      g_object_set (call->config, "skin",
                    find_skin (call, map, painting ? painting : get_input (call, "shading"), skin),
                    NULL);
    }
}

GPtrArray *
sm_list_frames (GimpDrawable *map, GimpDrawable *skin, GimpDrawable *shading, SmReport *report)
{
  GimpItem *parent =
      GIMP_IS_GROUP_LAYER (map) ? GIMP_ITEM (map) : gimp_item_get_parent (GIMP_ITEM (map));
  g_autofree GimpItem **layers =
      parent ? gimp_item_get_children (parent)
             : (GimpItem **) gimp_image_get_layers (gimp_item_get_image (GIMP_ITEM (map)));
  gboolean discerning =
      looks_like_map (GIMP_IS_GROUP_LAYER (map) && layers[0] ? GIMP_DRAWABLE (layers[0]) : map);
  GPtrArray *frames = g_ptr_array_new ();

  for (gint i = 0; layers[i]; i++)
    {
      GimpDrawable     *layer = GIMP_DRAWABLE (layers[i]);
      g_autofree gchar *name = gimp_item_get_name (layers[i]);

      if (layer != map &&
          (holds (layer, skin) || holds (layer, shading) || sm_drawable_is_result (layer)))
        continue;

      if (discerning && likeness (layer) < SM_PROBABLY_NOT_MAP)
        sm_report_note (report, _ ("“%s” does not look like a map, and was passed over."), name);
      else
        g_ptr_array_insert (frames, 0, layer);
    }

  if (frames->len == 0)
    g_ptr_array_add (frames, map);

  return frames;
}
