/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Map from Key */

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/paint/key.h"
#include "plugin/gimp/documents/keys.h"
#include "plugin/gimp/documents/record.h"
#include "plugin/gimp/pixels/destination.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/procedure.h"

typedef struct
{
  GimpDrawable *frames;
  GimpDrawable *key;
  gboolean      each_layer;
} Arguments;

typedef struct
{
  GimpDrawable *drawable;
  SmRaster     *map;
  SmKeyMatch    match;
} Frame;

static const SmOption options[] = {
  { "frames", N_ ("_Frames"), N_ ("The animation, drawn in the key’s colors on transparency"),
    SM_OPTION_DRAWABLE, offsetof (Arguments, frames) },
  { "key", N_ ("_Key"), N_ ("The layer in which every pixel has a color of its own"),
    SM_OPTION_DRAWABLE, offsetof (Arguments, key) },
  { "each-layer", N_ ("_Each layer is a frame"),
    N_ ("Convert all the layers beside the frames’ layer too, into a new image"), SM_OPTION_BOOLEAN,
    offsetof (Arguments, each_layer) },
  { NULL },
};

/* A layer that Color Key made, or else the smallest; best of all one in the image at hand. */
static GimpDrawable *
find_key (GimpImage *active, GimpDrawable *frames)
{
  g_autofree GimpImage **images = gimp_get_images ();
  GimpDrawable          *best = NULL;
  gint64                 best_cost = G_MAXINT64;

  for (gint i = 0; images[i]; i++)
    {
      g_autoptr (GPtrArray) layers = sm_image_list_layers (images[i]);

      for (guint j = 0; j < layers->len; j++)
        {
          GimpDrawable *layer = layers->pdata[j];
          SmRect        bounds = sm_drawable_bounds (layer);
          gint64        cost = sm_drawable_is_key (layer) ? (images[i] != active) - 2
                                                          : (gint64) bounds.width * bounds.height;

          if (layer != frames && cost < best_cost && ! sm_drawable_is_result (layer))
            {
              best = layer;
              best_cost = cost;
            }
        }
    }

  return best;
}

static void
choose (SmCall *call)
{
  const Arguments *arguments = call->arguments;
  gboolean         scripted = call->run_mode == GIMP_RUN_NONINTERACTIVE;
  GimpDrawable    *frames = arguments->frames;

  /* After a run the selected layer is its result, and the frames recalled are the better guess. */
  if (! frames ||
      (! scripted && gimp_item_get_image (GIMP_ITEM (frames)) != call->image && call->selected))
    frames = call->selected;

  g_object_set (call->config, "frames", frames, NULL);
  if (! arguments->key && ! scripted)
    g_object_set (call->config, "key", find_key (call->image, frames), NULL);
}

static gboolean
ask (SmCall *call, SmDialog *dialog)
{
  sm_dialog_add (dialog, sm_dialog_form (dialog, "frames", "key", "each-layer", NULL));

  return sm_dialog_run (dialog);
}

static void
clear_frame (gpointer data)
{
  Frame *frame = data;

  g_clear_pointer (&frame->map, sm_raster_unref);
  sm_key_match_clear (&frame->match);
}

/* The key's rectangle in its image is the one that Apply Skin takes for a skin in its place. */
static SmRect
key_bounds (const Arguments *arguments)
{
  GimpImage *image = gimp_item_get_image (GIMP_ITEM (arguments->key));

  if (image == gimp_item_get_image (GIMP_ITEM (arguments->frames)))
    return sm_drawable_bounds (arguments->key);

  return (SmRect) { 0, 0, gimp_image_get_width (image), gimp_image_get_height (image) };
}

static SmRaster *
read_key (const Arguments *arguments, GError **error)
{
  SmRect layer = sm_drawable_bounds (arguments->key);
  SmRect rect = key_bounds (arguments);

  rect.x -= layer.x;
  rect.y -= layer.y;

  return sm_key_read (arguments->key, &rect, error);
}

static gboolean
is_made_map (GimpItem *layer)
{
  g_autoptr (SmRecord) record = sm_drawable_carries_record (GIMP_DRAWABLE (layer))
                                    ? sm_drawable_peek_record (GIMP_DRAWABLE (layer))
                                    : NULL;

  return record && record->addressing.encoding != SM_ENCODING_UNKNOWN;
}

/* The latest map that was made of these frames in their image, or NULL. Each lies over the last. */
static GimpDrawable *
find_earlier_map (GimpDrawable *frames)
{
  g_autofree GimpItem **layers = sm_item_list_siblings (GIMP_ITEM (frames));
  SmRect                bounds = sm_drawable_bounds (frames);
  GimpDrawable         *found = NULL;

  for (gint i = 0; layers[i] && layers[i] != GIMP_ITEM (frames); i++)
    {
      SmRect own = sm_drawable_bounds (GIMP_DRAWABLE (layers[i]));

      if (sm_drawable_is_result (GIMP_DRAWABLE (layers[i])))
        continue;
      if (! is_made_map (layers[i]) || memcmp (&own, &bounds, sizeof own) != 0)
        found = NULL;
      else if (! found)
        found = GIMP_DRAWABLE (layers[i]);
    }

  return found;
}

/* From the bottom up: the layer alone, or its children if it is a group, or its siblings. */
static GPtrArray *
list_frames (const Arguments *arguments)
{
  GimpItem             *item = GIMP_ITEM (arguments->frames);
  g_autofree GimpItem **layers =
      GIMP_IS_GROUP_LAYER (item) ? gimp_item_get_children (item) : sm_item_list_siblings (item);
  GPtrArray *frames = g_ptr_array_new ();

  for (gint i = 0; arguments->each_layer && layers[i]; i++)
    if (layers[i] != GIMP_ITEM (arguments->key) && ! is_made_map (layers[i]) &&
        ! sm_drawable_is_result (GIMP_DRAWABLE (layers[i])))
      g_ptr_array_insert (frames, 0, layers[i]);
  if (frames->len == 0)
    g_ptr_array_add (frames, item);

  return frames;
}

static gboolean
match_frames (SmCall *call, const SmKeyIndex *index, GArray *frames, GError **error)
{
  g_autoptr (GPtrArray) layers = list_frames (call->arguments);

  for (guint i = 0; i < layers->len; i++)
    {
      Frame                frame = { layers->pdata[i] };
      g_autoptr (SmRaster) pixels = sm_key_read (frame.drawable, NULL, error);

      frame.map = pixels ? sm_key_match (index, pixels, &frame.match, error) : NULL;
      g_array_append_val (frames, frame);
      if (! frame.map)
        return sm_drawable_prefix_error (frame.drawable, error);
      if (! sm_progress_step (&call->progress, (i + 1.0) / layers->len, error))
        return FALSE;
    }

  return TRUE;
}

/* As "3, 4; 5, 6", in the image's coordinates, which GIMP's status bar shows. */
static gchar *
list_places (const SmFaults *faults, const SmRect *bounds)
{
  GString *text = g_string_new (NULL);

  for (gint i = 0; i < MIN (faults->count, SM_FAULTS_LOCATED); i++)
    g_string_append_printf (text, "%s(%d, %d)", i ? ", " : "", bounds->x + faults->at[i][0],
                            bounds->y + faults->at[i][1]);
  if (faults->count > SM_FAULTS_LOCATED)
    g_string_append (text, ", …");

  return g_string_free (text, FALSE);
}

static void
add_picture (GimpImage *image, const gchar *name, const SmRect *bounds, SmRaster *pixels)
{
  GimpLayer *layer = sm_layer_new_color (image, name, bounds->x, bounds->y, pixels, NULL);

  sm_layer_mark_result (layer);
  sm_image_insert_above (image, layer, NULL);
}

static void
show_duplicates (SmCall *call, const SmFaults *duplicates, SmRaster *key)
{
  const Arguments  *arguments = call->arguments;
  GimpImage        *image = gimp_item_get_image (GIMP_ITEM (arguments->key));
  SmRect            bounds = key_bounds (arguments);
  g_autofree gchar *name = gimp_item_get_name (GIMP_ITEM (arguments->key));
  g_autofree gchar *places = list_places (duplicates, &bounds);
  gboolean          on_copy = gimp_image_get_base_type (image) != GIMP_RGB;

  sm_report_warn (call->report,
                  ngettext ("%d pixel of the key “%s” shares its color, at %s. Give each pixel "
                            "marked in cyan a color of its own.",
                            "%d pixels of the key “%s” share their colors, at %s. Give each pixel "
                            "marked in cyan a color of its own.",
                            duplicates->count),
                  (gint) duplicates->count, name, places);

  /* A palette may have no cyan. */
  if (on_copy)
    {
      bounds.x = bounds.y = 0;
      image = sm_image_new (bounds.width, bounds.height, SM_DEPTH_U8, FALSE);
      add_picture (image, name, &bounds, key);
    }
  add_picture (image, _ ("Duplicate key colors"), &bounds, duplicates->marks);
  if (on_copy)
    sm_call_commit_image (call, image);
}

static void
show_faults (SmCall *call, GimpImage *image, const Frame *frame)
{
  const SmFaults   *unmatched = &frame->match.unmatched;
  const SmFaults   *ambiguous = &frame->match.ambiguous;
  SmRect            bounds = sm_drawable_bounds (frame->drawable);
  g_autofree gchar *name = gimp_item_get_name (GIMP_ITEM (frame->drawable));

  if (ambiguous->count)
    {
      g_autofree gchar *places = list_places (ambiguous, &bounds);

      sm_report_warn (call->report,
                      ngettext ("%d pixel of “%s” has a duplicate key color, at %s. It is left "
                                "empty and marked in cyan.",
                                "%d pixels of “%s” have duplicate key colors, at %s. They are left "
                                "empty and marked in cyan.",
                                ambiguous->count),
                      (gint) ambiguous->count, name, places);
      add_picture (image, _ ("Ambiguous pixels"), &bounds, ambiguous->marks);
    }

  if (unmatched->count)
    {
      g_autofree gchar *places = list_places (unmatched, &bounds);

      sm_report_warn (call->report,
                      ngettext ("%d pixel of “%s” matches no key color, at %s. It is left empty "
                                "and marked in magenta. Redraw it with the Pencil.",
                                "%d pixels of “%s” match no key color, at %s. They are left empty "
                                "and marked in magenta. Redraw them with the Pencil.",
                                unmatched->count),
                      (gint) unmatched->count, name, places);
      add_picture (image, _ ("Unmatched pixels"), &bounds, unmatched->marks);
    }
}

static void
add_map (SmCall         *call,
         GimpImage      *image,
         const Frame    *frame,
         const SmRecord *record,
         GimpDrawable   *earlier)
{
  const Arguments  *arguments = call->arguments;
  SmRect            bounds = sm_drawable_bounds (frame->drawable);
  g_autofree gchar *stem = sm_drawable_stem (frame->drawable);
  g_autofree gchar *name = arguments->each_layer ? gimp_item_get_name (GIMP_ITEM (frame->drawable))
                                                 : g_strdup_printf (_ ("%s map"), stem);
  GimpLayer        *layer = sm_layer_new_stored (image, name, bounds.x, bounds.y, frame->map);

  if (image == gimp_item_get_image (GIMP_ITEM (frame->drawable)))
    sm_drawable_attach_record (GIMP_DRAWABLE (layer), record);
  else
    sm_drawable_set_record (GIMP_DRAWABLE (layer), record);
  sm_image_insert_above (image, layer, earlier ? earlier : frame->drawable);
  if (! call->layer || frame->drawable == arguments->frames)
    call->layer = layer;
}

/* Frames that share a record are one animation. A map that is made again keeps its clips. */
static SmRecord *
describe (const SmKeyIndex *index, const SmRaster *key, GimpDrawable *earlier)
{
  g_autoptr (SmRecord) old = earlier ? sm_drawable_peek_record (earlier) : sm_record_new (NULL);
  SmRecord            *record = sm_record_copy (old);

  g_free (record->id);
  record->id = g_uuid_string_random ();
  record->addressing = index->depth == SM_DEPTH_U8
                           ? (SmAddressing) { SM_ENCODING_TEXEL }
                           : (SmAddressing) { SM_ENCODING_SCALED, { key->width, key->height } };

  return record;
}

static void
add_results (SmCall *call, const GArray *frames, const SmKeyIndex *index, SmRaster *key)
{
  const Arguments *arguments = call->arguments;
  GimpImage       *home = gimp_item_get_image (GIMP_ITEM (arguments->frames));
  GimpPrecision    precision = gimp_image_get_precision (home);
  gboolean         at_home =
      ! arguments->each_layer && sm_image_holds (home, index->depth, FALSE) &&
      (precision == GIMP_PRECISION_U8_NON_LINEAR || precision == GIMP_PRECISION_U16_NON_LINEAR);
  GimpImage           *image = at_home ? home
                                       : sm_image_new (gimp_image_get_width (home),
                                                       gimp_image_get_height (home), index->depth, FALSE);
  GimpDrawable        *earlier = at_home ? find_earlier_map (arguments->frames) : NULL;
  g_autoptr (SmRecord) record = describe (index, key, earlier);

  gimp_image_undo_group_start (image);
  for (guint i = 0; i < frames->len; i++)
    add_map (call, image, &g_array_index (frames, Frame, i), record, earlier);
  if (index->duplicates.count)
    show_duplicates (call, &index->duplicates, key);
  for (guint i = 0; i < frames->len; i++)
    show_faults (call, image, &g_array_index (frames, Frame, i));
  gimp_image_set_selected_layers (image, (const GimpLayer *[]) { call->layer, NULL });
  gimp_image_undo_group_end (image);

  if (! at_home)
    sm_call_commit_image (call, image);
}

static gboolean
run (SmCall *call, GError **error)
{
  const Arguments       *arguments = call->arguments;
  g_autoptr (SmRaster)   key = read_key (arguments, error);
  g_autoptr (SmKeyIndex) index = key ? sm_key_index_new (key, error) : NULL;
  g_autoptr (GArray)     frames = g_array_new (FALSE, FALSE, sizeof (Frame));
  gint64                 matched = 0, faulty = 0;

  if (! index)
    return sm_drawable_prefix_error (arguments->key, error);

  g_array_set_clear_func (frames, clear_frame);
  if (! match_frames (call, index, frames, error))
    return FALSE;

  for (guint i = 0; i < frames->len; i++)
    {
      const SmKeyMatch *match = &g_array_index (frames, Frame, i).match;

      matched += match->matched;
      faulty += match->unmatched.count + match->ambiguous.count;
    }
  if (matched + faulty == 0)
    {
      sm_fail (error, SM_ERROR_INPUT, _ ("It is empty. Draw the frames in the key’s colors."));
      return sm_drawable_prefix_error (arguments->frames, error);
    }

  add_results (call, frames, index, key);
  sm_report_note (call->report, _ ("Pixels matched: %.0f of %.0f."), (gdouble) matched,
                  (gdouble) (matched + faulty));

  return TRUE;
}

const SmProcedure sm_map_from_key_procedure = {
  .name = "plug-in-skinmap-map-from-key",
  .label = N_ ("Map from _Key…"),
  .blurb = N_ ("Turn frames drawn in a key’s colors into a placement map"),
  .help = N_ ("A pixel must match one of the key exactly, opacity included. Pixels that match none "
              "or several are left empty, listed, and marked on a layer of their own."),
  .activity = N_ ("Matching colors"),
  .image_use = SM_NEEDS_IMAGE,
  .returns = SM_RETURNS_LAYER,
  .arguments_size = sizeof (Arguments),
  .groups = { { options } },
  .choose = choose,
  .ask = ask,
  .run = run,
};
