/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A libFuzzer target for stored drawings. An input is their text, a form feed and a recipe. The
 * character that they make is stored, opened again and dressed. */

#include "core/drawn/flipbook.h"
#include "core/dress/sheet.h"

/* Of the art and of the sheet. More would only slow the search. */
#define MAX_PIXELS (128 * 128)

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

/* Blots that repeat, so that a grid can be guessed. */
static SmRaster *
draw_art (const gint size[2])
{
  SmRaster *art = sm_raster_new (size[0], size[1], SM_DEPTH_U8, NULL);

  for (gint y = 0; y < size[1]; y++)
    for (gint x = 0; x < size[0]; x++)
      if (x % 8 > 2 && y % 8 > 1)
        memcpy (sm_raster_at (art, x, y), (const guint8[]) { x, y, 0, G_MAXUINT8 }, 4);

  return art;
}

static void
dress (SmMaker *maker, const SmRaster *art)
{
  const gint             *size = maker->blueprint->measures.sheet;
  g_autoptr (SmPipeline)  pipeline = NULL;
  g_auto (SmDressedSheet) sheet = { 0 };

  if ((gint64) size[0] * size[1] > MAX_PIXELS)
    return;

  pipeline = sm_pipeline_new (maker->new_character (maker, FALSE), NULL, NULL, NULL, NULL, NULL);
  if (pipeline)
    sm_dress_sheet (pipeline, (SmRaster *) art, &sheet, NULL, NULL, NULL);
}

/* Whatever Character… accepts and stores must open again. */
static void
reopen (const SmFlipbook *made, SmBundle *bundle, const SmRaster *art)
{
  g_autoptr (GError)      error = NULL;
  g_autofree gchar       *stored = sm_blueprint_to_string (made->maker.blueprint);
  g_autoptr (SmBlueprint) blueprint = sm_blueprint_parse (stored, &error);
  g_autoptr (SmFlipbook)  opened = NULL;

  g_assert_no_error (error);
  sm_blueprint_file (blueprint, 0)->bundle = sm_bundle_ref (bundle);
  opened = sm_flipbook_open (blueprint, &error);
  g_assert_no_error (error);
  dress (&opened->maker, art);
}

static void
revise (SmBundle *bundle, const gint size[2], JsonObject *recipe)
{
  g_autoptr (SmRaster)    art = draw_art (size);
  g_autoptr (SmBlueprint) base = sm_blueprint_new (NULL);
  g_autoptr (GError)      error = NULL;
  g_autoptr (SmFlipbook)  made = NULL;

  base->recipe = json_object_new ();
  sm_blueprint_add_file (base,
                         &(SmStoredFile) { (gchar *) sm_bundle_get_name (bundle),
                                           (gchar *) sm_bundle_get_checksum (bundle), bundle });
  made = sm_flipbook_revise (&(SmDrawnRevision) { recipe, base, art }, NULL, &error);
  g_assert (! made != ! error);
  if (made)
    reopen (made, bundle, art);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  const guint8      *feed = size > 0 ? memchr (data, '\f', size) : NULL;
  gsize              length = feed ? (gsize) (feed - data) : size;
  g_autoptr (GBytes) bytes = g_bytes_new (data, length);
  g_autofree gchar  *text =
      feed ? g_strndup ((const gchar *) feed + 1, size - length - 1) : g_strdup ("");
  g_autoptr (JsonObject) patch = sm_recipe_parse (text, NULL);
  g_autoptr (JsonObject) recipe = patch ? sm_recipe_apply (NULL, patch) : NULL;
  g_autoptr (SmBundle)   bundle =
      sm_bundle_new (&(SmBundled) { SM_BUNDLED_CHOSEN, (gchar *) "a.png", bytes }, 1, NULL);
  g_autoptr (GError)     error = NULL;
  g_autoptr (SmDrawings) drawings = sm_drawings_load (bundle, &error);

  g_assert (! drawings != ! error);
  if (drawings && recipe && drawings->size[0] * drawings->size[1] <= MAX_PIXELS)
    revise (bundle, drawings->size, recipe);

  return 0;
}
