/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/layers.h"

#define SHEET_PARASITE   "skinmap-sheet"
#define COMMENT_PARASITE "gimp-comment"
#define RESULT_PARASITE  "skinmap-result"
#define RESULT_RECORD    "skinmap-result version=1"
#define MAX_EXTENSION    4

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GimpParasite, gimp_parasite_free)

static void
collect_layers (GPtrArray *layers, GimpItem **taken)
{
  g_autofree GimpItem **items = taken;

  for (gint i = 0; items && items[i]; i++)
    {
      g_ptr_array_add (layers, items[i]);
      if (GIMP_IS_GROUP_LAYER (items[i]))
        collect_layers (layers, gimp_item_get_children (items[i]));
    }
}

GPtrArray *
sm_image_list_layers (GimpImage *image)
{
  GPtrArray *layers = g_ptr_array_new ();

  collect_layers (layers, (GimpItem **) gimp_image_get_layers (image));

  return layers;
}

gboolean
sm_drawable_exists (GimpDrawable *drawable)
{
  g_autoptr (GPtrArray) layers = NULL;

  if (! gimp_item_is_valid (GIMP_ITEM (drawable)))
    return FALSE;
  if (! GIMP_IS_LAYER (drawable))
    return TRUE;

  layers = sm_image_list_layers (gimp_item_get_image (GIMP_ITEM (drawable)));

  return g_ptr_array_find (layers, drawable, NULL);
}

SmRect
sm_drawable_bounds (GimpDrawable *drawable)
{
  SmRect bounds = { 0, 0, gimp_drawable_get_width (drawable), gimp_drawable_get_height (drawable) };

  gimp_drawable_get_offsets (drawable, &bounds.x, &bounds.y);

  return bounds;
}

SmRect
sm_drawable_canvas (GimpDrawable *drawable)
{
  GimpImage *image = gimp_item_get_image (GIMP_ITEM (drawable));
  SmRect     bounds = sm_drawable_bounds (drawable);

  return (SmRect) { -bounds.x, -bounds.y, gimp_image_get_width (image),
                    gimp_image_get_height (image) };
}

gchar *
sm_drawable_stem (GimpDrawable *drawable)
{
  gchar *name = gimp_item_get_name (GIMP_ITEM (drawable));
  gchar *dot = strrchr (name, '.');

  if (dot && dot != name && g_ascii_isalpha (dot[1]) && strlen (dot + 1) <= MAX_EXTENSION)
    *dot = '\0';

  return name;
}

static GimpParasite *
text_parasite (const gchar *name, const gchar *text)
{
  return gimp_parasite_new (name, GIMP_PARASITE_PERSISTENT, strlen (text) + 1, text);
}

void
sm_drawable_attach_sheet (GimpDrawable *map, const SmSheet *sheet)
{
  g_autofree gchar        *record = sm_sheet_to_string (sheet);
  g_autoptr (GimpParasite) parasite = text_parasite (SHEET_PARASITE, record);

  gimp_item_attach_parasite (GIMP_ITEM (map), parasite);
}

void
sm_drawable_set_sheet (GimpDrawable *map, const SmSheet *sheet)
{
  g_autofree gchar        *record = sm_sheet_to_string (sheet);
  g_autoptr (GimpParasite) comment = text_parasite (COMMENT_PARASITE, record);

  sm_drawable_attach_sheet (map, sheet);
  gimp_image_attach_parasite (gimp_item_get_image (GIMP_ITEM (map)), comment);
}

static gboolean
parse_parasite (GimpParasite *taken, GimpDrawable *map, SmSheet *sheet)
{
  g_autoptr (GimpParasite) parasite = taken;
  guint32                  size = 0;
  const gchar             *data = parasite ? gimp_parasite_get_data (parasite, &size) : NULL;
  g_autofree gchar        *text = g_strndup (data, size);

  return sm_sheet_parse (text, gimp_drawable_get_width (map), gimp_drawable_get_height (map),
                         sheet);
}

gboolean
sm_drawable_get_sheet (GimpDrawable *map, SmSheet *sheet)
{
  GimpItem *item = GIMP_ITEM (map);

  return parse_parasite (gimp_item_get_parasite (item, SHEET_PARASITE), map, sheet) ||
         parse_parasite (gimp_image_get_parasite (gimp_item_get_image (item), COMMENT_PARASITE),
                         map, sheet);
}

void
sm_layer_mark_result (GimpLayer *layer)
{
  g_autoptr (GimpParasite) parasite = text_parasite (RESULT_PARASITE, RESULT_RECORD);

  gimp_item_attach_parasite (GIMP_ITEM (layer), parasite);
}

gboolean
sm_drawable_is_result (GimpDrawable *drawable)
{
  g_autoptr (GimpParasite) parasite =
      gimp_item_get_parasite (GIMP_ITEM (drawable), RESULT_PARASITE);

  return parasite != NULL;
}
