/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/pixels/snapshot.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "plugin/gimp/pixels/displays.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/pixels.h"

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
  gint              width = gimp_image_get_width (image);
  gint              height = gimp_image_get_height (image);
  GimpPrecision     precision = gimp_image_get_precision (image);
  GimpImageBaseType type = gimp_image_get_base_type (image) == GIMP_GRAY ? GIMP_GRAY : GIMP_RGB;
  g_autoptr (GimpColorProfile) profile = gimp_image_get_color_profile (image);

  if (! gimp_image_is_valid (image))
    return FALSE;

  if (! *workspace)
    *workspace = sm_image_take_discarded ();
  if (*workspace && gimp_image_get_base_type (*workspace) == type &&
      gimp_image_get_width (*workspace) == width && gimp_image_get_height (*workspace) == height &&
      gimp_image_get_precision (*workspace) == precision && has_profile (*workspace, profile))
    return TRUE;

  g_clear_pointer (workspace, sm_image_discard);
  *workspace = gimp_image_new_with_precision (width, height, type, precision);
  if (! *workspace)
    return FALSE;

  gimp_image_undo_disable (*workspace);
  if (profile)
    gimp_image_set_color_profile (*workspace, profile);

  return TRUE;
}

gboolean
sm_drawable_has_filters (GimpDrawable *drawable)
{
  g_autofree GimpDrawableFilter **filters = gimp_drawable_get_filters (drawable);

  for (gint i = 0; filters && filters[i]; i++)
    if (gimp_drawable_filter_get_visible (filters[i]))
      return TRUE;

  return FALSE;
}

void
sm_canvases_catch_up (void)
{
  gimp_displays_flush ();
}

static void
collect_visible (GPtrArray *found, GimpItem **taken)
{
  g_autofree GimpItem **items = taken;

  for (gint i = 0; items && items[i]; i++)
    if (gimp_item_get_visible (items[i]))
      {
        if (GIMP_IS_GROUP_LAYER (items[i]))
          collect_visible (found, gimp_item_get_children (items[i]));
        g_ptr_array_add (found, items[i]);
      }
}

/* The layers that show in @drawable, or in @image if that is NULL. A group follows its children. */
static GPtrArray *
list_visible (GimpImage *image, GimpDrawable *drawable)
{
  GPtrArray *found = g_ptr_array_new ();

  if (! drawable)
    collect_visible (found, (GimpItem **) gimp_image_get_layers (image));
  else if (GIMP_IS_GROUP_LAYER (drawable))
    collect_visible (found, gimp_item_get_children (GIMP_ITEM (drawable)));

  return found;
}

/* What is to be read, in its simplest form. */
typedef struct
{
  GimpDrawable *drawable; /* NULL for the image */
  gboolean      bare;     /* results are left out */
  gboolean      needs_twin;
} Subject;

/* An image of nothing but results is itself what is meant. A lone layer stands for its image, since
 * compositing would lose the color under clear pixels. */
static Subject
find_lone_layer (GimpImage *image)
{
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);
  Subject                subject = { 0 };
  GimpLayer             *lone = NULL;
  gint                   count = 0;

  for (gint i = 0; layers && layers[i]; i++)
    if (! sm_drawable_is_result (GIMP_DRAWABLE (layers[i])))
      {
        subject.bare = TRUE;
        if (gimp_item_get_visible (GIMP_ITEM (layers[i])) && count++ == 0)
          lone = layers[i];
      }

  if (count == 1 && ! gimp_layer_is_floating_sel (lone) &&
      gimp_layer_get_mode (lone) != GIMP_LAYER_MODE_DISSOLVE)
    subject.drawable = GIMP_DRAWABLE (lone);

  return subject;
}

/* Only the duplicate of a whole image keeps a layer's filters and floating selection, and only
 * there can a guide be taken away. */
static Subject
examine (GimpImage *image, GimpDrawable *drawable, gboolean bare)
{
  Subject               subject = { drawable, bare };
  g_autoptr (GPtrArray) layers = list_visible (image, drawable);
  GimpDrawable         *host;

  for (guint i = 0; bare && i < layers->len && ! subject.needs_twin; i++)
    subject.needs_twin = sm_drawable_is_result (layers->pdata[i]);
  if (! GIMP_IS_LAYER (drawable))
    return subject;

  host = sm_drawable_under_floating (GIMP_DRAWABLE (gimp_image_get_floating_sel (image)));
  g_ptr_array_add (layers, drawable);
  for (guint i = 0; i < layers->len && ! subject.needs_twin; i++)
    subject.needs_twin = layers->pdata[i] == host || sm_drawable_has_filters (layers->pdata[i]);

  return subject;
}

static Subject
reduce (GimpImage *image, GimpDrawable *drawable, SmShowing showing)
{
  Subject lone, whole;

  if (showing == SM_SHOWING_STORED)
    return (Subject) { drawable };
  if (showing != SM_SHOWING_IMAGE)
    return examine (image, drawable, showing == SM_SHOWING_SKIN);

  lone = find_lone_layer (image);
  lone = examine (image, lone.drawable, lone.bare);
  if (! lone.drawable || ! lone.needs_twin)
    return lone;

  /* Compositing may spare the duplicate. */
  whole = examine (image, NULL, lone.bare);

  return whole.needs_twin ? lone : whole;
}

gboolean
sm_snapshot_needs_twin (GimpImage *image, GimpDrawable *drawable, SmShowing showing)
{
  return reduce (image, drawable, showing).needs_twin;
}

static GPtrArray *
list_fixed_layers (GimpImage *image)
{
  GPtrArray *layers = sm_image_list_layers (image);

  g_ptr_array_remove (layers, gimp_image_get_floating_sel (image));

  return layers;
}

GimpDrawable *
sm_twin_find_layer (GimpImage *twin, GimpImage *image, GimpDrawable *layer)
{
  g_autoptr (GPtrArray) layers = list_fixed_layers (image);
  g_autoptr (GPtrArray) twins = list_fixed_layers (twin);
  guint                 position;

  return g_ptr_array_find (layers, layer, &position) && position < twins->len
             ? twins->pdata[position]
             : NULL;
}

/* GIMP takes a selection that floats in a group for one of the group's layers, and may then float
 * another copy of it on the wrong layer. */
static void
mend_floating (GimpImage *twin, GimpImage *image, GimpLayer *floating)
{
  GimpDrawable         *host = gimp_image_floating_sel_attached_to (image);
  g_autoptr (GPtrArray) layers = sm_image_list_layers (image);
  g_autoptr (GPtrArray) twins = NULL;
  GimpDrawable         *its_host;
  GimpLayer            *copy;
  guint                 position = 0;

  if (gimp_image_get_floating_sel (twin))
    gimp_floating_sel_remove (gimp_image_get_floating_sel (twin));

  twins = sm_image_list_layers (twin);
  if (twins->len != layers->len || ! g_ptr_array_find (layers, floating, &position))
    return;

  copy = gimp_layer_copy (twins->pdata[position]);
  gimp_image_remove_layer (twin, twins->pdata[position]);
  its_host =
      sm_twin_find_layer (twin, image, sm_drawable_under_floating (GIMP_DRAWABLE (floating)));
  if (its_host && GIMP_IS_LAYER_MASK (host))
    its_host = GIMP_DRAWABLE (gimp_layer_get_mask (GIMP_LAYER (its_host)));
  if (its_host)
    gimp_floating_sel_attach (copy, its_host);
}

GimpImage *
sm_twin_new (GimpImage *image)
{
  GimpImage *twin = gimp_image_duplicate (image);
  GimpLayer *floating = gimp_image_get_floating_sel (image);

  if (twin)
    gimp_image_undo_disable (twin);
  if (twin && floating && gimp_item_get_parent (GIMP_ITEM (floating)))
    mend_floating (twin, image, floating);

  return twin;
}

/* Makes what a @layer of a @twin shows its own pixels. */
static GimpDrawable *
merge (GimpImage *twin, GimpDrawable *layer)
{
  GimpLayer *floating = gimp_image_get_floating_sel (twin);

  for (GimpItem *item = GIMP_ITEM (layer); item; item = gimp_item_get_parent (item))
    gimp_item_set_lock_content (item, FALSE);
  if (floating)
    gimp_floating_sel_anchor (floating);

  gimp_selection_none (twin);
  if (GIMP_IS_GROUP_LAYER (layer))
    layer = GIMP_DRAWABLE (gimp_group_layer_merge (GIMP_GROUP_LAYER (layer)));
  gimp_drawable_merge_filters (layer);

  return layer;
}

static GimpLayer *
copy_from_twin (GimpImage *workspace, GimpImage *image, const Subject *subject)
{
  GimpImage            *twin = sm_twin_new (image);
  g_autoptr (GPtrArray) shown = NULL;
  GimpDrawable         *layer;
  GimpLayer            *copy = NULL;

  if (! twin)
    return NULL;

  layer = subject->drawable ? sm_twin_find_layer (twin, image, subject->drawable) : NULL;
  shown = list_visible (twin, layer);
  for (guint i = 0; subject->bare && i < shown->len; i++)
    if (sm_drawable_is_result (shown->pdata[i]))
      gimp_image_remove_layer (twin, shown->pdata[i]);

  if (layer)
    copy = gimp_layer_new_from_drawable (merge (twin, layer), workspace);
  else if (! subject->drawable)
    copy = gimp_layer_new_from_visible (twin, workspace, NULL);
  sm_image_discard (twin);

  return copy;
}

static GimpLayer *
take (GimpImage **workspace, GimpImage *image, const Subject *subject)
{
  GimpLayer *copy;

  if (! prepare (workspace, image))
    return NULL;

  if (subject->needs_twin)
    {
      copy = copy_from_twin (*workspace, image, subject);
    }
  else if (subject->drawable)
    {
      copy = gimp_layer_new_from_drawable (subject->drawable, *workspace);
    }
  else
    {
      copy = gimp_layer_new_from_visible (image, *workspace, NULL);
      sm_canvases_catch_up ();
    }

  /* GIMP would offer to save a dirty workspace when it quits. */
  gimp_image_clean_all (*workspace);

  return copy;
}

GimpLayer *
sm_snapshot_take (GimpImage   **workspace,
                  GimpImage    *image,
                  GimpDrawable *drawable,
                  SmShowing     showing)
{
  Subject subject = reduce (image, drawable, showing);

  return take (workspace, image, &subject);
}

/* A source that keeps the copy that it reads. */
typedef struct
{
  GimpImage *workspace;
  GimpLayer *copy;
  SmSource  *pixels;
} Held;

static gboolean
read_rows (gpointer data, gint y, gint count, guint8 *rows, GError **error)
{
  const Held *held = data;

  return held->pixels->read (held->pixels->data, y, count, rows, error);
}

static void
release (gpointer data)
{
  Held *held = data;

  g_clear_pointer (&held->pixels, sm_source_free);
  if (held->copy)
    gimp_item_delete (GIMP_ITEM (held->copy));
  g_clear_pointer (&held->workspace, sm_image_discard);
  g_free (held);
}

static SmSource *
open_in_place (GimpDrawable *drawable, const SmRect *rect, const Babl *space)
{
  SmRect bounds = sm_drawable_bounds (drawable);

  return sm_pixels_open_color (
      drawable, &(SmRect) { rect->x - bounds.x, rect->y - bounds.y, rect->width, rect->height },
      space);
}

SmSource *
sm_snapshot_open (GimpImage    *image,
                  GimpDrawable *drawable,
                  SmShowing     showing,
                  const SmRect *rect,
                  const Babl   *space,
                  GError      **error)
{
  Subject           subject = reduce (image, drawable, showing);
  g_autofree gchar *name = NULL;
  Held             *held;
  SmSource         *source;

  if (subject.drawable && ! subject.needs_twin)
    return open_in_place (subject.drawable, rect, space);

  held = g_new0 (Held, 1);
  held->copy = take (&held->workspace, image, &subject);
  if (! held->copy)
    {
      release (held);
      name = drawable ? gimp_item_get_name (GIMP_ITEM (drawable)) : gimp_image_get_name (image);
      sm_fail (error, SM_ERROR_INPUT, _ ("GIMP could not copy “%s”. Merge its layers and filters."),
               name);
      return NULL;
    }

  held->pixels = open_in_place (GIMP_DRAWABLE (held->copy), rect, space);
  source = sm_source_new (rect->width, rect->height, held->pixels->depth, read_rows, held, release);
  source->linear = held->pixels->linear;

  return source;
}

SmRaster *
sm_snapshot_read (GimpDrawable *drawable,
                  SmShowing     showing,
                  const SmRect *rect,
                  const Babl   *space,
                  GError      **error)
{
  SmRect               bounds = sm_drawable_bounds (drawable);
  g_autoptr (SmSource) source = sm_snapshot_open (
      gimp_item_get_image (GIMP_ITEM (drawable)), drawable, showing,
      &(SmRect) { bounds.x + rect->x, bounds.y + rect->y, rect->width, rect->height }, space,
      error);

  return source ? sm_source_load (source, error) : NULL;
}
