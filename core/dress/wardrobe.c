/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/dress/wardrobe.h"

#include "core/dress/layout-check.h"
#include "core/dress/pictures.h"
#include "core/io/file.h"
#include "core/dress/dye-bath.h"
#include "core/document/maker.h"

/* A batch keeps this much of its decoded skins for its next map. */
#define KEPT_BYTES (256 << 20)

/* So much of them may be decoded before their turn. */
#define AHEAD_BYTES (16 << 20)

/* A round closes at either. A character of several blocks is read again for each round, so its
 * rounds are so many times as large. */
#define SKINS_PER_THREAD 16
#define BYTES_PER_THREAD (32 << 20)
#define LONG_ROUND       4

/* Each skin of a round may have a file open, and macOS allows a process 256. */
#define MAX_SKINS 128

/* A skin that is filtered becomes floats, with its mip levels below it. No more skins are run at
 * once than fit the budget; a lone one gets all the cores. */
#define FILTER_BYTES_PER_TEXEL 32
#define FILTER_BUDGET          (512 << 20)

static void
clear_skin (gpointer data)
{
  SmSkin *skin = data;

  g_free (skin->name);
  g_free (skin->comment);
  g_clear_object (&skin->file);
  g_clear_pointer (&skin->variant, json_object_unref);
  g_clear_pointer (&skin->pixels, sm_raster_unref);
}

SmWardrobe *
sm_wardrobe_new (const SmCodec *codec, gboolean keeps_skins)
{
  SmWardrobe *wardrobe = g_new (SmWardrobe, 1);

  *wardrobe = (SmWardrobe) { .codec = codec,
                             .skins = g_array_new (FALSE, FALSE, sizeof (SmSkin)),
                             .budget = keeps_skins ? KEPT_BYTES : 0 };
  g_array_set_clear_func (wardrobe->skins, clear_skin);

  return wardrobe;
}

/* A skin that fails here is tried again in its round, which reports the cause. */
static gpointer
load_ahead (gpointer data)
{
  SmWardrobe *wardrobe = data;
  gsize       bytes = 0;

  for (guint i = 0; i < wardrobe->skins->len && ! g_atomic_int_get (&wardrobe->is_needed); i++)
    {
      SmSkin  *skin = sm_wardrobe_skin (wardrobe, i);
      SmRaster size = { 0 };

      if (! skin->file || ! sm_picture_is_plain_png (skin->file, &size))
        continue;

      bytes += sm_raster_size (&size);
      if (bytes > AHEAD_BYTES)
        break;

      skin->pixels = sm_picture_load_skin (NULL, skin->file, &skin->comment, NULL);
    }

  return NULL;
}

void
sm_wardrobe_load_ahead (SmWardrobe *wardrobe)
{
  if (sm_parallel_threads () > 1)
    wardrobe->loader = g_thread_new ("skinmap", load_ahead, wardrobe);
}

static void
stop_loader (SmWardrobe *wardrobe)
{
  g_atomic_int_set (&wardrobe->is_needed, TRUE);
  g_clear_pointer (&wardrobe->loader, g_thread_join);
}

void
sm_wardrobe_free (SmWardrobe *wardrobe)
{
  stop_loader (wardrobe);
  g_array_unref (wardrobe->skins);
  g_clear_pointer (&wardrobe->bath, sm_dye_bath_unref);
  g_free (wardrobe);
}

void
sm_wardrobe_add_pixels (SmWardrobe *wardrobe, const gchar *name, SmRaster *pixels)
{
  SmSkin skin = { .name = g_strdup (name), .pixels = sm_raster_ref (pixels) };

  g_array_append_val (wardrobe->skins, skin);
}

void
sm_wardrobe_add_file (SmWardrobe *wardrobe, GFile *file)
{
  SmSkin skin = { .name = sm_file_display_stem (file), .file = g_object_ref (file) };

  g_array_append_val (wardrobe->skins, skin);
}

void
sm_wardrobe_add_reader (SmWardrobe *wardrobe, const gchar *name, SmSkinReader reader)
{
  SmSkin skin = { .name = g_strdup (name), .reader = reader };

  g_array_append_val (wardrobe->skins, skin);
}

gboolean
sm_wardrobe_add_variants (SmWardrobe *wardrobe, const SmCharacter *character, GError **error)
{
  JsonObject           *variants = sm_json_object (character->maker->blueprint->recipe, "variants");
  g_autoptr (GPtrArray) names = sm_recipe_list_members (variants);
  SmSkin               *first = sm_wardrobe_skin (wardrobe, 0);

  if (names->len == 0)
    return TRUE;
  if (! first->pixels)
    first->pixels = first->reader.read (first->reader.owner, first->reader.item, error);
  if (! first->pixels)
    return FALSE;

  wardrobe->bath = sm_dye_bath_new ();
  for (guint i = 0; i < names->len; i++)
    {
      sm_wardrobe_add_pixels (wardrobe, names->pdata[i], sm_wardrobe_skin (wardrobe, 0)->pixels);
      sm_wardrobe_skin (wardrobe, wardrobe->skins->len - 1)->variant =
          json_object_ref (sm_json_object (variants, names->pdata[i]));
    }

  return TRUE;
}

gboolean
sm_wardrobe_add_own (SmWardrobe *wardrobe, const SmCharacterFile *file, GError **error)
{
  for (guint i = 0; i < file->skins->len; i++)
    sm_wardrobe_add_pixels (wardrobe, file->names->pdata[i], file->skins->pdata[i]);

  return sm_wardrobe_add_variants (wardrobe, file->character, error);
}

typedef struct
{
  SmWardrobe       *wardrobe;
  const SmPipeline *pipeline;
  GPtrArray        *costumes;
} Round;

/* Only the calling thread may use the codec. A plain PNG is left for any thread to decode. */
static SmCostume *
begin_costume (const SmWardrobe *wardrobe, guint number, SmRaster *size)
{
  SmSkin    *skin = sm_wardrobe_skin (wardrobe, number);
  SmCostume *costume = sm_costume_new (skin->pixels, NULL);

  costume->number = number;
  if (! skin->pixels && skin->reader.read)
    costume->skin = skin->reader.read (skin->reader.owner, skin->reader.item, &costume->error);
  else if (! skin->pixels && ! sm_picture_is_plain_png (skin->file, size))
    costume->skin =
        sm_picture_load_skin (wardrobe->codec, skin->file, &skin->comment, &costume->error);
  if (costume->skin)
    *size = *costume->skin;

  return costume;
}

static void
load_costume (gint index, gpointer data)
{
  const Round *round = data;
  SmCostume   *costume = round->costumes->pdata[index];
  SmSkin      *skin = sm_wardrobe_skin (round->wardrobe, costume->number);

  if (! costume->skin && ! costume->error)
    costume->skin = sm_picture_load_skin (NULL, skin->file, &skin->comment, &costume->error);
}

static void
fit_costume (gint index, gpointer data)
{
  const Round      *round = data;
  const SmPipeline *pipeline = round->pipeline;
  SmCostume        *costume = round->costumes->pdata[index];
  const SmSkin     *skin = sm_wardrobe_skin (round->wardrobe, costume->number);

  if (! costume->skin ||
      ! sm_pipeline_complete_skin (pipeline, &costume->skin, costume->report, &costume->error))
    return;

  if (skin->variant &&
      ! sm_dye_bath_dye (round->wardrobe->bath, costume, skin->variant, pipeline, &costume->error))
    {
      g_clear_pointer (&costume->skin, sm_raster_unref);
      return;
    }

  /* A layer was checked when it was read. */
  if (skin->file)
    sm_pipeline_check_layout (pipeline, costume->skin, skin->comment, costume->report);
  sm_lookup_resolve (&costume->lookup, &pipeline->inspection, &pipeline->options, costume->skin,
                     costume->report, NULL);
}

GPtrArray *
sm_wardrobe_take_round (SmWardrobe *wardrobe, const SmPipeline *pipeline, SmRounds *rounds)
{
  g_autoptr (GArray) areas = sm_pipeline_divide (pipeline);
  GPtrArray         *costumes = g_ptr_array_new_with_free_func ((GDestroyNotify) sm_costume_free);
  gsize threads = sm_parallel_threads (), scale = threads * (areas->len > 1 ? LONG_ROUND : 1);
  gsize most = rounds->most ? rounds->most : MIN (SKINS_PER_THREAD * scale, MAX_SKINS);

  stop_loader (wardrobe);
  for (gsize bytes = 0; rounds->next < wardrobe->skins->len && costumes->len < most &&
                        bytes < BYTES_PER_THREAD * scale;
       rounds->next++)
    {
      SmRaster size = { 0 };
      gsize    filtered;

      if (sm_wardrobe_skin (wardrobe, rounds->next)->broken ||
          (rounds->wanted && ! rounds->wanted[rounds->next]))
        continue;

      g_ptr_array_add (costumes, begin_costume (wardrobe, rounds->next, &size));
      if (! (rounds->stencils && pipeline->look.pixel_art &&
             sm_wardrobe_skin (wardrobe, rounds->next)->variant))
        bytes += sm_raster_size (&size) + rounds->bytes;
      filtered =
          pipeline->look.pixel_art ? 0 : (gsize) FILTER_BYTES_PER_TEXEL * size.width * size.height;
      if (filtered * threads > FILTER_BUDGET)
        most = MIN (most, FILTER_BUDGET / filtered);
    }

  sm_parallel_for (costumes->len, load_costume, &(Round) { wardrobe, pipeline, costumes });
  for (guint i = 0; i < costumes->len; i++)
    {
      const SmCostume *costume = costumes->pdata[i];
      SmSkin          *skin = sm_wardrobe_skin (wardrobe, costume->number);

      skin->broken = ! costume->skin;
      if (skin->broken || skin->pixels || sm_raster_size (costume->skin) > wardrobe->budget)
        continue;

      wardrobe->budget -= sm_raster_size (costume->skin);
      skin->pixels = sm_raster_ref (costume->skin);
    }

  /* What is kept is the skin as it was loaded, since the next character completes it otherwise. */
  sm_parallel_for (costumes->len, fit_costume, &(Round) { wardrobe, pipeline, costumes });

  return costumes;
}
