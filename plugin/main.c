/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The plug-in: every command, and its place under Filters > Skinmap. */

#include <glib/gi18n-lib.h>

#include "plugin/procedure.h"

G_DECLARE_FINAL_TYPE (SmPlugIn, sm_plug_in, SM, PLUG_IN, GimpPlugIn)

struct _SmPlugIn
{
  GimpPlugIn parent_instance;
};

G_DEFINE_TYPE (SmPlugIn, sm_plug_in, GIMP_TYPE_PLUG_IN)

#define MAX_GROUP_SIZE 4

extern const SmProcedure sm_apply_procedure;
extern const SmProcedure sm_batch_procedure;
extern const SmProcedure sm_character_procedure;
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

static const struct
{
  const gchar       *submenu;
  const SmProcedure *procedures[MAX_GROUP_SIZE + 1];
} groups[] = {
  { NULL, { &sm_apply_procedure, &sm_gradient_procedure, &sm_character_procedure } },
  { N_ ("_Make a Map"),
    {
#if SM_HAVE_MODELS
        &sm_render_procedure,
#endif
        &sm_learn_procedure, &sm_color_key_procedure, &sm_map_from_key_procedure } },
  { N_ ("_Paint a Skin"),
    { &sm_preview_procedure, &sm_template_procedure, &sm_paint_back_procedure } },
  { N_ ("_Export"), { &sm_export_procedure, &sm_batch_procedure } },
#if SM_HAVE_MODELS
  { N_ ("_Vertex Animation"), { &sm_vat_bake_procedure, &sm_vat_play_procedure } },
#endif
};

static GList *
query_procedures (GimpPlugIn *plug_in)
{
  GList *names = NULL;

  for (gsize group = 0; group < G_N_ELEMENTS (groups); group++)
    for (gint i = 0; groups[group].procedures[i]; i++)
      names = g_list_append (names, g_strdup (groups[group].procedures[i]->name));

  return names;
}

/* GIMP sorts a menu by its entries' paths, and only then collapses repeated slashes. A slash sorts
 * before any letter, so more slashes put an entry earlier in every language. */
static gchar *
menu_path (gsize group, gint position)
{
  g_autofree gchar *group_rank = g_strnfill (G_N_ELEMENTS (groups) - group, '/');
  g_autofree gchar *rank = g_strnfill (MAX_GROUP_SIZE - position, '/');

  return g_strconcat ("<Image>/Filters/Skinmap", group_rank,
                      groups[group].submenu ? _ (groups[group].submenu) : "", rank, NULL);
}

static GimpProcedure *
create_procedure (GimpPlugIn *plug_in, const gchar *name)
{
  for (gsize group = 0; group < G_N_ELEMENTS (groups); group++)
    for (gint i = 0; groups[group].procedures[i]; i++)
      if (g_str_equal (groups[group].procedures[i]->name, name))
        {
          g_autofree gchar *path = menu_path (group, i);

          return sm_procedure_create (plug_in, groups[group].procedures[i], path);
        }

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
