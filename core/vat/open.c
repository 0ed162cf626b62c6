/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/vat/open.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/base/error.h"
#include "core/io/file.h"
#include "core/io/png.h"
#include "core/vat/sidecar.h"

/* The name holds six decimals. */
#define SCALE_TOLERANCE 1e-5

static gboolean
check_size (GFile *texture, gint width, gint height, GError **error)
{
  g_autofree gchar *name = sm_file_display_name (texture);

  return (MAX (width, height) <= SM_VAT_MAX_SIDE && width * height <= SM_VAT_MAX_TEXELS) ||
         sm_fail (error, SM_ERROR_LIMIT,
                  _ ("“%s” is %d × %d, past the limit of %d a side or %d megapixels."), name, width,
                  height, SM_VAT_MAX_SIDE, SM_VAT_MAX_TEXELS / 1000000);
}

static SmRaster *
load_texture (GFile *file, const SmCodec *codec, GError **error)
{
  g_autoptr (SmPngReader) reader = NULL;
  const SmPngInfo        *info;

  if (! sm_png_detect (file))
    {
      g_autoptr (SmSource) source = codec->open_stored (file, error);

      return source && check_size (file, source->width, source->height, error)
                 ? sm_source_load (source, error)
                 : NULL;
    }

  reader = sm_png_reader_new (file, error);
  info = reader ? sm_png_reader_info (reader) : NULL;
  if (! info || ! check_size (file, info->width, info->height, error))
    return NULL;

  return sm_png_reader_load (reader, error);
}

static SmVatLayout *
load_layout (const SmVatFileSet *set, GError **error)
{
  GFile                  *texture = set->files[SM_VAT_FILE_POSITIONS];
  g_autofree gchar       *name = sm_file_display_name (texture);
  g_autofree gchar       *comment = sm_png_detect (texture) ? sm_png_read_comment (texture) : NULL;
  g_autoptr (SmVatLayout) layout =
      comment ? sm_sidecar_parse (comment, strlen (comment), name, NULL) : NULL;

  if (layout && layout->classic)
    return g_steal_pointer (&layout);

  /* An editor may have dropped the comment, and with it only the clips. */
  if (sm_vat_name_scale (texture) >= 0)
    {
      SmVatLayout *bare = sm_vat_layout_new ();

      bare->classic = TRUE;

      return bare;
    }

  if (set->files[SM_VAT_FILE_SIDECAR])
    return sm_sidecar_load (set->files[SM_VAT_FILE_SIDECAR], error);

  sm_fail (error, SM_ERROR_INPUT,
           _ ("The sidecar “%s-remap_info.json” is missing. Put it beside “%s”, or bake again."),
           set->name, name);

  return NULL;
}

static void
describe (const SmVat *vat, GFile *texture, const gchar *name, SmReport *report)
{
  gdouble named = sm_vat_name_scale (texture);
  gdouble stored = vat->layout->max.x;

  sm_report_note (report,
                  ngettext ("“%s” moves “%s” through %d frame.",
                            "“%s” moves “%s” through %d frames.", vat->layout->n_frames),
                  name, vat->model->name, vat->layout->n_frames);

  if (vat->normals_top > 0)
    sm_report_note (report, _ ("Its lower half holds normals."));

  if (named >= 0 && fabs (named - stored) > SCALE_TOLERANCE * (1 + named))
    sm_report_warn (report,
                    _ ("The last row of “%s” holds the scale %g, unlike its name. Export it with "
                       "its alpha, and with color values from transparent pixels."),
                    name, stored);
}

SmVat *
sm_vat_open (const SmVatFileSet *set, const SmCodec *codec, SmReport *report, GError **error)
{
  GFile                  *texture = set->files[SM_VAT_FILE_POSITIONS];
  g_autofree gchar       *name = sm_file_display_name (texture);
  g_autoptr (SmRaster)    positions = load_texture (texture, codec, error);
  g_autoptr (SmVatLayout) layout = positions ? load_layout (set, error) : NULL;
  g_autoptr (SmModel)     model =
      layout ? sm_model_load (set->files[SM_VAT_FILE_MESH], SM_LOAD_SOLID, report, NULL, error)
                 : NULL;
  GFile               *second = set->files[SM_VAT_FILE_NORMALS];
  g_autoptr (SmRaster) normals = model && second ? load_texture (second, codec, error) : NULL;
  SmVat               *vat;

  if (! model || (second && ! normals))
    return NULL;

  vat = sm_vat_new (model, layout, positions, normals, name, report, error);
  if (vat)
    describe (vat, texture, name, report);

  return vat;
}
