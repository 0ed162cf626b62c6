/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "plugin/procedure.h"

extern const SmProcedure sm_apply_procedure;
extern const SmProcedure sm_batch_procedure;
extern const SmProcedure sm_gradient_procedure;
extern const SmProcedure sm_preview_procedure;
extern const SmProcedure sm_template_procedure;
extern const SmProcedure sm_paint_back_procedure;
extern const SmProcedure sm_color_key_procedure;
extern const SmProcedure sm_map_from_key_procedure;
extern const SmProcedure sm_learn_procedure;
extern const SmProcedure sm_export_procedure;
extern const SmProcedure sm_render_procedure;
extern const SmProcedure sm_vat_bake_procedure;
extern const SmProcedure sm_vat_play_procedure;

/* GIMP lays out the menu's sections from the end of this list. */
static const SmProcedure *const procedures[] = {
  &sm_apply_procedure,     &sm_batch_procedure,        &sm_gradient_procedure,
  &sm_export_procedure,
#if SM_HAVE_MODELS
  &sm_vat_bake_procedure,  &sm_vat_play_procedure,     &sm_render_procedure,
#endif
  &sm_color_key_procedure, &sm_map_from_key_procedure, &sm_learn_procedure,
  &sm_preview_procedure,   &sm_template_procedure,     &sm_paint_back_procedure,
};

G_DECLARE_FINAL_TYPE (SmPlugIn, sm_plug_in, SM, PLUG_IN, GimpPlugIn)

struct _SmPlugIn
{
  GimpPlugIn parent_instance;
};

G_DEFINE_TYPE (SmPlugIn, sm_plug_in, GIMP_TYPE_PLUG_IN)

static GList *
query_procedures (GimpPlugIn *plug_in)
{
  GList *names = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (procedures); i++)
    names = g_list_append (names, g_strdup (procedures[i]->name));

  return names;
}

static GimpProcedure *
create_procedure (GimpPlugIn *plug_in, const gchar *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (procedures); i++)
    if (g_str_equal (procedures[i]->name, name))
      return sm_procedure_create (plug_in, procedures[i]);

  return NULL;
}

static void
sm_plug_in_class_init (SmPlugInClass *klass)
{
  GIMP_PLUG_IN_CLASS (klass)->query_procedures = query_procedures;
  GIMP_PLUG_IN_CLASS (klass)->create_procedure = create_procedure;
}

static void
sm_plug_in_init (SmPlugIn *plug_in)
{
}

GIMP_MAIN (sm_plug_in_get_type ())
