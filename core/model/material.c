/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/material.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/base/srgb.h"

/* Where a file does not say what alpha means, it is a cut-out if this share of the texels is clear
 * or solid. Gloss and other data kept in alpha lie between the two nearly everywhere. */
#define MIN_DECIDED_SHARE 0.75
#define DECIDED_WITHIN    16 /* levels of 255 */

/* A see-through pane leaves a hole in a map, which holds only one surface. Panes are mostly given
 * an alpha of up to 0.6, and bodies that should barely let light through 0.8 or more. */
#define MAX_FAINT_ALPHA 0.7

#define GRAY_WITHIN 24 /* levels of 255 between channels, which leaves room for JPEG's noise */

void
sm_material_clear (SmMaterial *material)
{
  g_free (material->name);
  sm_texture_clear (&material->base);
  sm_texture_clear (&material->glow);
  sm_texture_clear (&material->opacity);
  g_free (material->cutout);
}

static SmRaster *
decode (const SmMaterial *material, const SmTexture *texture, SmReport *report)
{
  g_autoptr (GError) error = NULL;
  SmRaster *raster = sm_texture_is_set (texture) ? sm_texture_decode (texture, &error) : NULL;

  if (error)
    sm_report_warn (report, _ ("The texture of “%s” cannot be read, so it gets a flat color. (%s)"),
                    material->name, error->message);

  return raster;
}

/* The texel of @texture under one of @look's; white if there is no texture. */
static const guint8 *
texel_under (const SmRaster *texture, const SmRaster *look, gint x, gint y)
{
  static const guint8 white[4] = { G_MAXUINT8, G_MAXUINT8, G_MAXUINT8, G_MAXUINT8 };

  return texture ? sm_raster_at (texture, x * texture->width / look->width,
                                 y * texture->height / look->height)
                 : white;
}

/* For each channel, what a level of a texture becomes when @color multiplies it in linear light. */
static void
fill_tint (guint8 tint[3][256], const gfloat *color)
{
  for (gint channel = 0; channel < 3; channel++)
    for (gint level = 0; level < 256; level++)
      tint[channel][level] = sm_round (
          255 * sm_srgb_encode (sm_saturate (color[channel] * sm_srgb_decode (level / 255.0f))));
}

static gboolean
is_same_image (const SmTexture *a, const SmTexture *b)
{
  return a->bytes && b->bytes && g_bytes_equal (a->bytes, b->bytes);
}

/* An opacity map speaks through its brightness only if it is gray, has no alpha and is not the
 * picture itself. Blender links a picture's alpha also where all of that is opaque. */
static gint
find_opacity_channel (const SmMaterial *material, const SmRaster *opacity)
{
  if (! opacity || is_same_image (&material->opacity, &material->base) ||
      is_same_image (&material->opacity, &material->glow))
    return 3;

  for (const guint8 *texel = opacity->data; texel < opacity->data + sm_raster_size (opacity);
       texel += 4)
    if (texel[3] < G_MAXUINT8 || ABS (texel[0] - texel[1]) > GRAY_WITHIN ||
        ABS (texel[2] - texel[1]) > GRAY_WITHIN)
      return 3;

  return 1;
}

/* Alpha is left as the textures and the color give it. */
static SmRaster *
combine_textures (const SmMaterial *material, SmReport *report, GError **error)
{
  static const gfloat  white[3] = { 1, 1, 1 }, black[3] = { 0 };
  g_autoptr (SmRaster) base = decode (material, &material->base, report);
  g_autoptr (SmRaster) glow = decode (material, &material->glow, report);
  g_autoptr (SmRaster) opacity = decode (material, &material->opacity, report);
  const SmRaster      *textures[] = { base, glow, opacity };
  gint      width = 1, height = 1, opacity_channel = find_opacity_channel (material, opacity);
  guint8    base_tint[3][256], glow_tint[3][256];
  SmRaster *look;

  for (gsize i = 0; i < G_N_ELEMENTS (textures); i++)
    if (textures[i])
      {
        width = MAX (width, textures[i]->width);
        height = MAX (height, textures[i]->height);
      }

  fill_tint (base_tint, base && ! material->tinted ? white : material->color);
  fill_tint (glow_tint, sm_texture_is_set (&material->glow) && ! glow ? black : material->emission);

  look = sm_raster_new (width, height, SM_DEPTH_U8, error);
  for (gint y = 0; look && y < height; y++)
    for (gint x = 0; x < width; x++)
      {
        const guint8 *color = texel_under (base, look, x, y),
                     *light = texel_under (glow, look, x, y);
        guint8 *texel = sm_raster_at (look, x, y);

        /* A sum would double the many textures that serve as both. */
        for (gint i = 0; i < 3; i++)
          texel[i] = MAX (base_tint[i][color[i]], glow_tint[i][light[i]]);
        texel[3] =
            sm_round (sm_saturate (material->color[3]) *
                      (opacity ? texel_under (opacity, look, x, y)[opacity_channel] : color[3]));
      }

  return look;
}

static gboolean
is_there (const SmMaterial *material, guint8 alpha)
{
  return alpha >= 255 * material->cutoff;
}

SmRaster *
sm_material_paint (const SmMaterial *material, SmReport *report, GError **error)
{
  SmRaster *look = combine_textures (material, report, error);

  for (gsize i = 3; look && material->alpha != SM_ALPHA_BLENDED && i < sm_raster_size (look);
       i += 4)
    look->data[i] =
        material->alpha == SM_ALPHA_IGNORED || is_there (material, look->data[i]) ? G_MAXUINT8 : 0;

  return look;
}

static void
settle_alpha (SmMaterial *material, const SmRaster *look, SmReport *report)
{
  gsize n_texels = (gsize) look->width * look->height, n_solid = 0, n_clear = 0;
  gint  greatest = 0;

  for (gsize i = 0; i < n_texels; i++)
    {
      gint alpha = look->data[4 * i + 3];

      greatest = MAX (greatest, alpha);
      n_solid += alpha >= 256 - DECIDED_WITHIN;
      n_clear += alpha < DECIDED_WITHIN;
    }

  if (material->alpha == SM_ALPHA_UNSTATED)
    {
      gboolean cut =
          n_solid > 0 && n_clear > 0 && n_solid + n_clear >= MIN_DECIDED_SHARE * n_texels;

      material->alpha = cut ? SM_ALPHA_CUT_OUT : SM_ALPHA_IGNORED;
      material->cutoff = cut ? 0.5f : 0;
      if (! cut && n_solid < n_texels)
        sm_report_note (
            report,
            _ ("The texture of “%s” has alpha, which is ignored: the material does not use it."),
            material->name);
    }
  else if (material->alpha == SM_ALPHA_BLENDED)
    {
      /* What is faint gives way to what lies behind it, but a ghost does not vanish. */
      material->cutoff = MAX (greatest, 1) / 255.0f / 2;
      material->faint = greatest < 255 * MAX_FAINT_ALPHA;
      if (n_solid + n_clear < n_texels)
        sm_report_note (report,
                        material->faint
                            ? _ ("“%s” is faint, so it is drawn only where nothing lies behind it.")
                            : _ ("“%s” is see-through, but a map holds only the nearest surface."),
                        material->name);
    }
}

gboolean
sm_material_find_cutout (SmMaterial *material, SmReport *report, GError **error)
{
  g_autoptr (SmRaster) look = NULL;
  gsize                n_texels, n_there = 0;

  if (material->alpha == SM_ALPHA_IGNORED)
    return TRUE;

  look = combine_textures (material, report, error);
  if (! look)
    return FALSE;

  settle_alpha (material, look, report);
  n_texels = (gsize) look->width * look->height;
  material->cutout = sm_try_alloc (1, sizeof (SmCutout) + n_texels / 8 + 1, error);
  if (! material->cutout)
    return FALSE;

  material->cutout->width = look->width;
  material->cutout->height = look->height;
  for (gsize i = 0; i < n_texels; i++)
    if (is_there (material, look->data[4 * i + 3]))
      {
        material->cutout->bits[i / 8] |= 1 << i % 8;
        n_there++;
      }

  if (n_there == n_texels)
    g_clear_pointer (&material->cutout, g_free);

  return TRUE;
}
