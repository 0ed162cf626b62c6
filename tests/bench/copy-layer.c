/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A plug-in that only copies a layer through its own memory: what any filter must pay. */

#include <libgimp/gimp.h>

#define NAME       "plug-in-copy-layer"
#define STRIP_ROWS 128

G_DECLARE_FINAL_TYPE (CopyLayer, copy_layer, COPY, LAYER, GimpPlugIn)

struct _CopyLayer
{
  GimpPlugIn parent_instance;
};

G_DEFINE_TYPE (CopyLayer, copy_layer, GIMP_TYPE_PLUG_IN)

static void
copy_pixels (GimpDrawable *from, GimpDrawable *to)
{
  g_autoptr (GeglBuffer) source = gimp_drawable_get_buffer (from);
  g_autoptr (GeglBuffer) target = gimp_drawable_get_buffer (to);
  GeglRectangle          strip = { 0, 0, gegl_buffer_get_width (source), STRIP_ROWS };
  g_autofree guint8     *pixels = g_malloc_n (strip.width, 4 * STRIP_ROWS);

  for (; strip.y < gegl_buffer_get_height (source); strip.y += STRIP_ROWS)
    {
      gegl_buffer_get (source, &strip, 1.0, babl_format ("R'G'B'A u8"), pixels, GEGL_AUTO_ROWSTRIDE,
                       GEGL_ABYSS_NONE);
      gegl_buffer_set (target, &strip, 0, babl_format ("R'G'B'A u8"), pixels, GEGL_AUTO_ROWSTRIDE);
    }
}

static GimpValueArray *
run (GimpProcedure       *procedure,
     GimpRunMode          run_mode,
     GimpImage           *image,
     GimpDrawable       **drawables,
     GimpProcedureConfig *config,
     gpointer             data)
{
  GimpLayer *copy = gimp_layer_new (image, "Copy", gimp_drawable_get_width (drawables[0]),
                                    gimp_drawable_get_height (drawables[0]), GIMP_RGBA_IMAGE, 100,
                                    GIMP_LAYER_MODE_NORMAL);

  gegl_init (NULL, NULL);
  copy_pixels (drawables[0], GIMP_DRAWABLE (copy));
  gimp_image_insert_layer (image, copy, NULL, 0);

  return gimp_procedure_new_return_values (procedure, GIMP_PDB_SUCCESS, NULL);
}

static GList *
query_procedures (GimpPlugIn *plug_in)
{
  return g_list_append (NULL, g_strdup (NAME));
}

static GimpProcedure *
create_procedure (GimpPlugIn *plug_in, const gchar *name)
{
  return gimp_image_procedure_new (plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN, run, NULL, NULL);
}

static void
copy_layer_class_init (CopyLayerClass *klass)
{
  GIMP_PLUG_IN_CLASS (klass)->query_procedures = query_procedures;
  GIMP_PLUG_IN_CLASS (klass)->create_procedure = create_procedure;
  GIMP_PLUG_IN_CLASS (klass)->set_i18n = NULL;
}

static void
copy_layer_init (CopyLayer *plug_in)
{
}

GIMP_MAIN (copy_layer_get_type ())
