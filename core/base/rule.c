/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/base/rule.h"

#include <glib/gi18n-lib.h>

static gboolean
is_set (const SmOption *option, gconstpointer field)
{
  switch (option->kind)
    {
    case SM_OPTION_CHOICE:
    case SM_OPTION_INT:
    case SM_OPTION_BOOLEAN:
      return *(const gint *) field != (gint) option->initial;
    case SM_OPTION_DOUBLE:
      return *(const gdouble *) field != option->initial;
    case SM_OPTION_ANGLE:
      return ((const SmAngle *) field)->given;
    case SM_OPTION_STRING:
      return ! g_str_equal (*(gchar *const *) field,
                            option->initial_text ? option->initial_text : "");
    case SM_OPTION_STRINGS:
      /* A script's empty list may arrive as one empty name. */
      for (GStrv name = *(const GStrv *) field; name && *name; name++)
        if (**name)
          return TRUE;
      return FALSE;
    default:
      return *(const gpointer *) field != NULL;
    }
}

/* An artist knows the option by its label, and a script by its name. */
static void
warn (const SmRule *rule, const SmOption *option, SmReport *report)
{
  g_autoptr (GString) label = g_string_new (_ (option->label));

  g_string_replace (label, "_", "", 0);

  /* Translators: an option's label, its name in scripts, and a sentence that says why. */
  sm_report_warn (report,
                  rule->partly ? _ ("“%s” (%s) applies only in part. %s")
                               : _ ("“%s” (%s) does not apply. %s"),
                  label->str, option->name, rule->reason);
}

void
sm_rules_check (const SmRule        *rules,
                const SmOptionGroup *groups,
                gconstpointer        values,
                SmReport            *report)
{
  for (const SmRule *rule = rules; rule->names; rule++)
    {
      g_auto (GStrv) names = rule->holds ? g_strsplit (rule->names, " ", -1) : NULL;

      for (const SmOptionGroup *group = groups; names && group->table; group++)
        for (const SmOption *option = group->table; option->name; option++)
          if (g_strv_contains ((const gchar *const *) names, option->name) &&
              is_set (option, (const guint8 *) values + group->offset + option->offset))
            warn (rule, option, report);
    }
}
