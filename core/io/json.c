/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/io/json.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/base/error.h"

/* What JSON-GLib calls the file, before the line and column, when it parses from memory. */
#define STAND_IN_NAME "<data>"

JsonObject *
sm_json_parse (const gchar *text, gsize size, const gchar *name, GError **error)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (GError)     cause = NULL;
  JsonObject            *root = NULL;

  if (size > 0 && json_parser_load_from_data (parser, text, size, &cause))
    root = sm_json_as_object (json_parser_get_root (parser));
  if (root)
    return json_object_ref (root);

  if (cause && g_str_has_prefix (cause->message, STAND_IN_NAME))
    sm_fail (error, SM_ERROR_INPUT, "%s%s", name, cause->message + strlen (STAND_IN_NAME));
  else
    sm_fail (error, SM_ERROR_INPUT, "%s: %s", name,
             cause ? cause->message : _ ("It holds no JSON object."));

  return NULL;
}

static gboolean
holds (JsonNode *node, GType type)
{
  return node && json_node_get_value_type (node) == type;
}

JsonObject *
sm_json_as_object (JsonNode *node)
{
  return holds (node, JSON_TYPE_OBJECT) ? json_node_get_object (node) : NULL;
}

static JsonArray *
as_array (JsonNode *node)
{
  return holds (node, JSON_TYPE_ARRAY) ? json_node_get_array (node) : NULL;
}

gdouble
sm_json_as_number (JsonNode *node)
{
  gboolean is_number = holds (node, G_TYPE_INT64) || holds (node, G_TYPE_DOUBLE);

  return is_number ? json_node_get_double (node) : NAN;
}

static const gchar *
as_string (JsonNode *node)
{
  return holds (node, G_TYPE_STRING) ? json_node_get_string (node) : "";
}

static gint64
as_int (JsonNode *node, gint64 fallback)
{
  gdouble number = sm_json_as_number (node);

  return number == floor (number) ? (gint64) CLAMP (number, G_MININT32, G_MAXINT32) : fallback;
}

JsonNode *
sm_json_member (JsonObject *object, const gchar *name)
{
  return object ? json_object_get_member (object, name) : NULL;
}

JsonObject *
sm_json_object (JsonObject *object, const gchar *name)
{
  return sm_json_as_object (sm_json_member (object, name));
}

JsonArray *
sm_json_array (JsonObject *object, const gchar *name)
{
  return as_array (sm_json_member (object, name));
}

const gchar *
sm_json_string (JsonObject *object, const gchar *name)
{
  return as_string (sm_json_member (object, name));
}

gboolean
sm_json_boolean (JsonObject *object, const gchar *name, gboolean fallback)
{
  JsonNode *node = sm_json_member (object, name);

  return holds (node, G_TYPE_BOOLEAN) ? json_node_get_boolean (node) : fallback;
}

gdouble
sm_json_number (JsonObject *object, const gchar *name, gdouble fallback)
{
  gdouble number = sm_json_as_number (sm_json_member (object, name));

  return isfinite (number) ? number : fallback;
}

gint64
sm_json_int (JsonObject *object, const gchar *name, gint64 fallback)
{
  return as_int (sm_json_member (object, name), fallback);
}

guint
sm_json_length (JsonArray *array)
{
  return array ? json_array_get_length (array) : 0;
}

JsonNode *
sm_json_element (JsonArray *array, gint64 index)
{
  return index >= 0 && index < sm_json_length (array) ? json_array_get_element (array, index)
                                                      : NULL;
}

JsonObject *
sm_json_object_at (JsonArray *array, gint64 index)
{
  return sm_json_as_object (sm_json_element (array, index));
}

const gchar *
sm_json_string_at (JsonArray *array, gint64 index)
{
  return as_string (sm_json_element (array, index));
}

gint64
sm_json_int_at (JsonArray *array, gint64 index, gint64 fallback)
{
  return as_int (sm_json_element (array, index), fallback);
}

gboolean
sm_json_read_numbers (JsonArray *array, guint count, gdouble *numbers)
{
  if (sm_json_length (array) != count)
    return FALSE;

  for (guint i = 0; i < count; i++)
    if (! isfinite (sm_json_as_number (sm_json_element (array, i))))
      return FALSE;

  for (guint i = 0; i < count; i++)
    numbers[i] = sm_json_as_number (sm_json_element (array, i));

  return TRUE;
}

JsonObject *
sm_json_add_object (JsonObject *parent, const gchar *name)
{
  JsonObject *object = json_object_new ();

  json_object_set_object_member (parent, name, object);

  return object;
}

JsonObject *
sm_json_ensure_object (JsonObject *parent, const gchar *name)
{
  JsonObject *object = sm_json_object (parent, name);

  return object ? object : sm_json_add_object (parent, name);
}

JsonArray *
sm_json_add_array (JsonObject *parent, const gchar *name)
{
  JsonArray *array = json_array_new ();

  json_object_set_array_member (parent, name, array);

  return array;
}

JsonObject *
sm_json_append_object (JsonArray *parent)
{
  JsonObject *object = json_object_new ();

  json_array_add_object_element (parent, object);

  return object;
}

void
sm_json_set_number (JsonObject *object, const gchar *name, gdouble number)
{
  if (number == floor (number) && fabs (number) <= G_MAXINT32)
    json_object_set_int_member (object, name, (gint64) number);
  else
    json_object_set_double_member (object, name, number);
}

void
sm_json_set_numbers (JsonObject *object, const gchar *name, const gdouble *numbers, guint count)
{
  JsonArray *array = sm_json_add_array (object, name);

  for (guint i = 0; i < count; i++)
    json_array_add_double_element (array, numbers[i]);
}

gchar *
sm_json_to_string (JsonObject *object, gboolean pretty)
{
  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), object);

  return json_to_string (root, pretty);
}
