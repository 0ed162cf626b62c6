/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/base/option.h"

#include <gio/gio.h>

void
sm_options_init (const SmOption *table, gpointer values)
{
  for (const SmOption *option = table; option->name; option++)
    switch (option->kind)
      {
      case SM_OPTION_CHOICE:
      case SM_OPTION_INT:
      case SM_OPTION_BOOLEAN:
        G_STRUCT_MEMBER (gint, values, option->offset) = (gint) option->initial;
        break;
      case SM_OPTION_DOUBLE:
        G_STRUCT_MEMBER (gdouble, values, option->offset) = option->initial;
        break;
      case SM_OPTION_ANGLE:
        G_STRUCT_MEMBER (SmAngle, values, option->offset) = (SmAngle) { 0 };
        break;
      case SM_OPTION_STRING:
        G_STRUCT_MEMBER (gchar *, values, option->offset) =
            g_strdup (option->initial_text ? option->initial_text : "");
        break;
      default:
        G_STRUCT_MEMBER (gpointer, values, option->offset) = NULL;
      }
}

void
sm_options_clear (const SmOption *table, gpointer values)
{
  for (const SmOption *option = table; option->name; option++)
    {
      gpointer field = G_STRUCT_MEMBER_P (values, option->offset);

      switch (option->kind)
        {
        case SM_OPTION_STRING:
          g_clear_pointer ((gchar **) field, g_free);
          break;
        case SM_OPTION_STRINGS:
          g_clear_pointer ((GStrv *) field, g_strfreev);
          break;
        case SM_OPTION_FILE:
        case SM_OPTION_FILE_OR_FOLDER:
        case SM_OPTION_FOLDER:
          g_clear_object ((GFile **) field);
          break;
        default:
          break;
        }
    }
}

const SmOption *
sm_option_find (const SmOptionGroup *groups, const gchar *name)
{
  for (const SmOptionGroup *group = groups; group->table; group++)
    for (const SmOption *option = group->table; option->name; option++)
      if (g_str_equal (option->name, name))
        return option;

  g_assert_not_reached ();
}
