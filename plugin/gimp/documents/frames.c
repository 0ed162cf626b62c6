/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/frames.h"

#include <glib/gi18n-lib.h>

#include "core/lookup/detect/likeness.h"
#include "plugin/gimp/documents/record.h"
#include "plugin/gimp/documents/roles.h"
#include "plugin/gimp/pixels/layers.h"

static GimpItem **
get_candidates (GimpDrawable *map)
{
  return GIMP_IS_GROUP_LAYER (map) ? gimp_item_get_children (GIMP_ITEM (map))
                                   : sm_item_list_siblings (GIMP_ITEM (map));
}

static gboolean
has_another_role (GimpDrawable *layer, GimpDrawable *skin, GimpDrawable *shading)
{
  SmPass pass;

  return sm_item_holds (layer, skin) || sm_item_holds (layer, shading) ||
         sm_drawable_is_result (layer) ||
         (sm_drawable_get_pass (layer, NULL, &pass) && pass != SM_PASS_MAP);
}

GPtrArray *
sm_frames_list (GimpDrawable *map, GimpDrawable *skin, GimpDrawable *shading, SmReport *report)
{
  g_autofree GimpItem **layers = get_candidates (map);
  GimpDrawable *model = GIMP_IS_GROUP_LAYER (map) && layers[0] ? GIMP_DRAWABLE (layers[0]) : map;
  gboolean discerning = GIMP_IS_LAYER (model) && sm_drawable_map_likeness (model) > SM_PROBABLY_MAP;
  GPtrArray *frames = g_ptr_array_new ();

  for (gint i = 0; layers[i]; i++)
    {
      GimpDrawable        *layer = GIMP_DRAWABLE (layers[i]);
      g_autofree gchar    *name = gimp_item_get_name (layers[i]);
      g_autoptr (SmRecord) record = NULL;

      if (layer != map && has_another_role (layer, skin, shading))
        continue;

      /* A rendered frame counts, however little of the character it shows. */
      record = sm_drawable_peek_record (layer);
      if (discerning && record->sheet.frame_count != 1 &&
          sm_drawable_map_likeness (layer) < SM_PROBABLY_NOT_MAP)
        sm_report_note (report, _ ("“%s” does not look like a map, and was skipped."), name);
      else
        g_ptr_array_insert (frames, 0, layer);
    }

  if (frames->len == 0)
    g_ptr_array_add (frames, map);

  return frames;
}

SmFramesKind
sm_frames_are_layers (GimpDrawable *map, GimpDrawable *skin, GimpDrawable *shading)
{
  g_autofree GimpItem **layers = get_candidates (map);
  gboolean              group = GIMP_IS_GROUP_LAYER (map);
  GimpDrawable         *first = group && layers[0] ? GIMP_DRAWABLE (layers[0]) : map;
  g_autoptr (SmRecord)  record = sm_drawable_peek_record (first);
  SmRect                bounds = sm_drawable_bounds (first);
  SmFramesKind          kind = SM_FRAMES_NOT_LAYERS;

  if (! GIMP_IS_LAYER (map) || record->sheet.frame_count > 1)
    return SM_FRAMES_NOT_LAYERS;

  for (gint i = 0; layers[i] && kind != SM_FRAMES_LAYERS; i++)
    {
      GimpDrawable        *layer = GIMP_DRAWABLE (layers[i]);
      g_autoptr (SmRecord) other = NULL;

      if (layer == first || gimp_drawable_get_width (layer) != bounds.width ||
          gimp_drawable_get_height (layer) != bounds.height ||
          has_another_role (layer, skin, shading))
        continue;

      other = sm_drawable_peek_record (layer);
      if (record->fingerprint->len > 0 && other->fingerprint->len > 0)
        kind = g_strcmp0 (record->id, other->id) == 0 ? SM_FRAMES_LAYERS : kind;
      else if (sm_drawable_map_likeness (layer) > SM_PROBABLY_MAP)
        kind = group || record->sheet.frame_count == 1 ? SM_FRAMES_LAYERS : SM_FRAMES_MAYBE_LAYERS;
    }

  return kind;
}
