/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/menu.h"

G_DECLARE_FINAL_TYPE (SmPlugIn, sm_plug_in, SM, PLUG_IN, GimpPlugIn)

struct _SmPlugIn
{
  GimpPlugIn parent_instance;
};

G_DEFINE_TYPE (SmPlugIn, sm_plug_in, GIMP_TYPE_PLUG_IN)

static GList *
query_procedures (GimpPlugIn *plug_in)
{
  return sm_menu_list_procedures ();
}

static void
sm_plug_in_class_init (SmPlugInClass *klass)
{
  GIMP_PLUG_IN_CLASS (klass)->query_procedures = query_procedures;
  GIMP_PLUG_IN_CLASS (klass)->create_procedure = sm_menu_create_procedure;
}

static void
sm_plug_in_init (SmPlugIn *plug_in)
{
}

GIMP_MAIN (sm_plug_in_get_type ())
