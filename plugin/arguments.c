/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/arguments.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "plugin/gimp/pixels/layers.h"
#include "core/lookup/options.h"
#include "core/style/look.h"

#define MEMORY_PREFIX "last-"

static GimpChoice *
build_choice (const SmChoice *choices)
{
  GimpChoice *choice = gimp_choice_new ();

  for (gint i = 0; choices[i].nick; i++)
    gimp_choice_add (choice, choices[i].nick, i, _ (choices[i].label), NULL);

  return choice;
}

static void
register_option (GimpProcedure *procedure, const SmOption *option)
{
  const gchar      *name = option->name;
  const gchar      *label = _ (option->label);
  const gchar      *blurb = _ (option->blurb);
  g_autofree gchar *memory = g_strconcat (MEMORY_PREFIX, name, NULL);
  GParamFlags       flags = G_PARAM_READWRITE;

  switch (option->kind)
    {
    case SM_OPTION_CHOICE:
      gimp_procedure_add_choice_argument (procedure, name, label, blurb,
                                          build_choice (option->choices),
                                          option->choices[(gint) option->initial].nick, flags);
      break;
    case SM_OPTION_INT:
      gimp_procedure_add_int_argument (procedure, name, label, blurb, option->minimum,
                                       option->maximum, option->initial, flags);
      break;
    case SM_OPTION_DOUBLE:
    case SM_OPTION_ANGLE:
      gimp_procedure_add_double_argument (procedure, name, label, blurb, option->minimum,
                                          option->maximum, option->initial, flags);
      break;
    case SM_OPTION_BOOLEAN:
      gimp_procedure_add_boolean_argument (procedure, name, label, blurb, option->initial != 0,
                                           flags);
      break;
    case SM_OPTION_STRING:
      gimp_procedure_add_string_argument (procedure, name, label, blurb,
                                          option->initial_text ? option->initial_text : "", flags);
      break;
    case SM_OPTION_STRINGS:
      gimp_procedure_add_string_array_argument (procedure, name, label, blurb, flags);
      break;
    case SM_OPTION_PALETTE:
      gimp_procedure_add_palette_argument (procedure, name, label, blurb, TRUE, NULL, FALSE, flags);
      break;
    /* Files and layers may be anything as far as GIMP knows: its refusals name no cause. */
    case SM_OPTION_FILE:
    case SM_OPTION_FILE_OR_FOLDER:
    case SM_OPTION_FOLDER:
      gimp_procedure_add_file_argument (procedure, name, label, blurb, GIMP_FILE_CHOOSER_ACTION_ANY,
                                        TRUE, NULL, flags);
      break;
    case SM_OPTION_DRAWABLE:
      gimp_procedure_add_drawable_argument (procedure, name, label, blurb, TRUE,
                                            flags | GIMP_PARAM_DONT_SERIALIZE);
      gimp_procedure_add_string_aux_argument (procedure, memory, memory, NULL, "", flags);
      break;
    }
}

void
sm_arguments_register (GimpProcedure *procedure, const SmOptionGroup *groups)
{
  for (const SmOptionGroup *group = groups; group->table; group++)
    for (const SmOption *option = group->table; option->name; option++)
      register_option (procedure, option);
}

static const gchar *
read_palette (GimpProcedureConfig *config, const gchar *name)
{
  g_autoptr (GObject) palette = NULL;
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree guint8  *rgb = NULL;
  gint                count = 0;
  gsize               size = 0;

  g_object_get (config, name, &palette, NULL);
  if (! palette)
    return NULL;

  if (gimp_palette_get_color_count (GIMP_PALETTE (palette)) > 0)
    rgb = gimp_palette_get_colormap (GIMP_PALETTE (palette), babl_format ("R'G'B' u8"), &count,
                                     &size);
  for (gint i = 0; rgb && i < 3 * count; i++)
    g_string_append_printf (text, "%02x", rgb[i]);

  return g_intern_string (text->str);
}

static void
read_option (GimpProcedureConfig *config, const SmOption *option, gpointer field)
{
  if (option->kind == SM_OPTION_CHOICE)
    {
      *(gint *) field = gimp_procedure_config_get_choice_id (config, option->name);
      return;
    }

  if (option->kind == SM_OPTION_ANGLE)
    {
      SmAngle *angle = field;

      g_object_get (config, option->name, &angle->degrees, NULL);
      angle->given = angle->degrees >= 0;
      return;
    }

  if (option->kind == SM_OPTION_PALETTE)
    {
      *(const gchar **) field = read_palette (config, option->name);
      return;
    }

  g_object_get (config, option->name, field, NULL);

  if (option->kind == SM_OPTION_STRING && ! *(gchar **) field)
    *(gchar **) field = g_strdup ("");

  /* libgimp owns its drawables. */
  if (option->kind == SM_OPTION_DRAWABLE && *(GObject **) field)
    g_object_unref (*(GObject **) field);
}

void
sm_call_read_arguments (SmCall *call)
{
  sm_call_clear_arguments (call);

  for (const SmOptionGroup *group = call->description->groups; group->table; group++)
    for (const SmOption *option = group->table; option->name; option++)
      read_option (call->config, option,
                   G_STRUCT_MEMBER_P (call->arguments, group->offset + option->offset));
}

void
sm_call_clear_arguments (SmCall *call)
{
  for (const SmOptionGroup *group = call->description->groups; group->table; group++)
    sm_options_clear (group->table, G_STRUCT_MEMBER_P (call->arguments, group->offset));
}

gpointer
sm_call_find_argument (const SmCall *call, const gchar *name)
{
  for (const SmOptionGroup *group = call->description->groups; group->table; group++)
    for (const SmOption *option = group->table; option->name; option++)
      if (g_str_equal (option->name, name))
        return G_STRUCT_MEMBER_P (call->arguments, group->offset + option->offset);

  return NULL;
}

static gboolean
check_input (const SmOption *option, gpointer input, GError **error)
{
  if (! input)
    return option->optional ||
           sm_fail (
               error, SM_ERROR_INPUT,
               _ ("The “%s” input is missing. Choose one in the dialog, or pass it in the call."),
               option->name);

  if (option->kind == SM_OPTION_DRAWABLE && ! sm_drawable_exists (input))
    return sm_fail (
        error, SM_ERROR_INPUT,
        _ ("The layer given as “%s” has been deleted, or is in no image. Choose another."),
        option->name);

  return TRUE;
}

gboolean
sm_call_check_arguments (SmCall *call, GError **error)
{
  sm_call_read_arguments (call);

  for (const SmOptionGroup *group = call->description->groups; group->table; group++)
    for (const SmOption *option = group->table; option->name; option++)
      if (option->kind >= SM_OPTION_FILE &&
          ! check_input (
              option, G_STRUCT_MEMBER (gpointer, call->arguments, group->offset + option->offset),
              error))
        return FALSE;

  return TRUE;
}

/* IDs do not outlive GIMP, so the tattoo and the name must match too. */
static gchar *
identify (GimpItem *item)
{
  g_autofree gchar *name = gimp_item_get_name (item);

  return g_strdup_printf ("%d %u %s", gimp_item_get_id (item), gimp_item_get_tattoo (item), name);
}

static GimpDrawable *
find_identified (const gchar *identity)
{
  gint          id = identity ? g_ascii_strtoll (identity, NULL, 10) : 0;
  GimpDrawable *drawable =
      id > 0 && gimp_item_id_is_drawable (id) ? gimp_drawable_get_by_id (id) : NULL;
  g_autofree gchar *present =
      drawable && sm_drawable_exists (drawable) ? identify (GIMP_ITEM (drawable)) : NULL;

  return g_strcmp0 (present, identity) == 0 ? drawable : NULL;
}

static GPtrArray *
list_drawable_names (const SmCall *call)
{
  GPtrArray *names = g_ptr_array_new ();

  for (const SmOptionGroup *group = call->description->groups; group->table; group++)
    for (const SmOption *option = group->table; option->name; option++)
      if (option->kind == SM_OPTION_DRAWABLE)
        g_ptr_array_add (names, (gpointer) option->name);

  return names;
}

void
sm_call_remember_layers (const SmCall *call)
{
  g_autoptr (GPtrArray) names = list_drawable_names (call);

  for (guint i = 0; i < names->len; i++)
    {
      g_autofree gchar   *memory = g_strconcat (MEMORY_PREFIX, names->pdata[i], NULL);
      g_autoptr (GObject) drawable = NULL;
      g_autofree gchar   *identity = NULL;

      g_object_get (call->config, names->pdata[i], &drawable, NULL);
      identity = drawable ? identify (GIMP_ITEM (drawable)) : g_strdup ("");
      g_object_set (call->config, memory, identity, NULL);
    }
}

gboolean
sm_call_recall_layers (const SmCall *call)
{
  g_autoptr (GPtrArray) names = list_drawable_names (call);

  for (guint i = 0; i < names->len; i++)
    {
      g_autoptr (GObject) given = NULL;

      g_object_get (call->config, names->pdata[i], &given, NULL);
      if (given)
        return FALSE;
    }

  for (guint i = 0; i < names->len; i++)
    {
      g_autofree gchar *memory = g_strconcat (MEMORY_PREFIX, names->pdata[i], NULL);
      g_autofree gchar *identity = NULL;

      g_object_get (call->config, memory, &identity, NULL);
      g_object_set (call->config, names->pdata[i], find_identified (identity), NULL);
    }

  return TRUE;
}

/* The SmOptions among the lookup and style options that are set. */
static GPtrArray *
list_look_settings (const SmCall *call)
{
  GPtrArray *set = g_ptr_array_new ();

  for (const SmOptionGroup *group = call->description->groups; group->table; group++)
    for (const SmOption *option = group->table; option->name; option++)
      if ((group->table == sm_lookup_options || group->table == sm_style_options) &&
          sm_config_is_set (G_OBJECT (call->config), option))
        g_ptr_array_add (set, (gpointer) option);

  return set;
}

gboolean
sm_call_has_default_look (const SmCall *call)
{
  g_autoptr (GPtrArray) set = list_look_settings (call);

  return set->len == 0;
}

void
sm_call_reset_look (const SmCall *call)
{
  g_autoptr (GPtrArray) set = list_look_settings (call);

  for (guint i = 0; i < set->len; i++)
    {
      const SmOption *option = set->pdata[i];

      if (option->choices)
        g_object_set (call->config, option->name, option->choices[(gint) option->initial].nick,
                      NULL);
      else if (option->kind == SM_OPTION_PALETTE)
        g_object_set (call->config, option->name, NULL, NULL);
      else
        gimp_config_reset_property (G_OBJECT (call->config), option->name);
    }
}
