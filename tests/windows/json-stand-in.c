/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Stands in under Wine for the JSON-GLib that GIMP brings on Windows: the calls that Skinmap makes,
 * on the real header. It is never shipped, and shows nothing about JSON-GLib itself. */

#include <json-glib/json-glib.h>

struct _JsonNode
{
  GType    type; /* G_TYPE_INVALID for null */
  gdouble  number;
  gpointer value; /* a string, an array or an object */
};

/* An array is an object whose members have no names. */
struct _JsonObject
{
  GPtrArray *names;
  GPtrArray *nodes;
};

typedef struct
{
  JsonObject *object;
  guint       next;
} Iter;

#define AS_OBJECT(array) ((JsonObject *) (array))

G_DEFINE_POINTER_TYPE (JsonObject, json_object)
G_DEFINE_POINTER_TYPE (JsonArray, json_array)

static JsonNode *
new_node (GType type, gdouble number, gpointer value)
{
  return g_memdup2 (&(JsonNode) { .type = type, .number = number, .value = value },
                    sizeof (JsonNode));
}

JsonNode *
json_node_alloc (void)
{
  return new_node (G_TYPE_INVALID, 0, NULL);
}

void
json_node_unref (JsonNode *node)
{
  if (node->type == G_TYPE_STRING)
    g_free (node->value);
  else if (node->value)
    json_object_unref (node->value);
  g_free (node);
}

JsonNode *
json_node_init_object (JsonNode *node, JsonObject *object)
{
  *node = (JsonNode) { .type = JSON_TYPE_OBJECT, .value = json_object_ref (object) };

  return node;
}

JsonNodeType
json_node_get_node_type (JsonNode *node)
{
  return node->type == JSON_TYPE_OBJECT  ? JSON_NODE_OBJECT
         : node->type == JSON_TYPE_ARRAY ? JSON_NODE_ARRAY
         : node->type                    ? JSON_NODE_VALUE
                                         : JSON_NODE_NULL;
}

GType
json_node_get_value_type (JsonNode *node)
{
  return node->type;
}
JsonObject *
json_node_get_object (JsonNode *node)
{
  return node->value;
}
JsonArray *
json_node_get_array (JsonNode *node)
{
  return node->value;
}
const gchar *
json_node_get_string (JsonNode *node)
{
  return node->value;
}
gdouble
json_node_get_double (JsonNode *node)
{
  return node->number;
}
gboolean
json_node_get_boolean (JsonNode *node)
{
  return node->number != 0;
}

JsonObject *
json_object_new (void)
{
  JsonObject *object = g_atomic_rc_box_new (JsonObject);

  object->names = g_ptr_array_new_with_free_func (g_free);
  object->nodes = g_ptr_array_new_with_free_func ((GDestroyNotify) json_node_unref);

  return object;
}

static void
clear_object (gpointer data)
{
  g_ptr_array_unref (AS_OBJECT (data)->names);
  g_ptr_array_unref (AS_OBJECT (data)->nodes);
}

JsonObject *
json_object_ref (JsonObject *object)
{
  return g_atomic_rc_box_acquire (object);
}
void
json_object_unref (JsonObject *object)
{
  g_atomic_rc_box_release_full (object, clear_object);
}
guint
json_object_get_size (JsonObject *object)
{
  return object->nodes->len;
}

JsonNode *
json_object_get_member (JsonObject *object, const gchar *member_name)
{
  guint index;

  return g_ptr_array_find_with_equal_func (object->names, member_name, g_str_equal, &index)
             ? object->nodes->pdata[index]
             : NULL;
}

gboolean
json_object_has_member (JsonObject *object, const gchar *member_name)
{
  return json_object_get_member (object, member_name) != NULL;
}

void
json_object_remove_member (JsonObject *object, const gchar *member_name)
{
  guint index;

  if (g_ptr_array_find_with_equal_func (object->names, member_name, g_str_equal, &index))
    {
      g_ptr_array_remove_index (object->names, index);
      g_ptr_array_remove_index (object->nodes, index);
    }
}

/* @name is NULL for an array. */
static void
add (JsonObject *object, const gchar *name, JsonNode *node)
{
  if (name)
    {
      json_object_remove_member (object, name);
      g_ptr_array_add (object->names, g_strdup (name));
    }
  g_ptr_array_add (object->nodes, node);
}

#define DEFINE_SETTERS(kind, Type, node)                                                           \
  void json_object_set_##kind##_member (JsonObject *object, const gchar *member_name, Type value)  \
  {                                                                                                \
    add (object, member_name, node);                                                               \
  }                                                                                                \
  void json_array_add_##kind##_element (JsonArray *array, Type value)                              \
  {                                                                                                \
    add (AS_OBJECT (array), NULL, node);                                                           \
  }

DEFINE_SETTERS (boolean, gboolean, new_node (G_TYPE_BOOLEAN, value, NULL))
DEFINE_SETTERS (int, gint64, new_node (G_TYPE_INT64, value, NULL))
DEFINE_SETTERS (double, gdouble, new_node (G_TYPE_DOUBLE, value, NULL))
DEFINE_SETTERS (string, const gchar *, new_node (G_TYPE_STRING, 0, g_strdup (value)))
DEFINE_SETTERS (array, JsonArray *, new_node (JSON_TYPE_ARRAY, 0, value))
DEFINE_SETTERS (object, JsonObject *, new_node (JSON_TYPE_OBJECT, 0, value))

void
json_object_iter_init_ordered (JsonObjectIter *iter, JsonObject *object)
{
  *(Iter *) iter = (Iter) { .object = object };
}

gboolean
json_object_iter_next_ordered (JsonObjectIter *iter,
                               const gchar   **member_name,
                               JsonNode      **member_node)
{
  Iter *state = (Iter *) iter;

  if (state->next == state->object->nodes->len)
    return FALSE;
  if (member_name)
    *member_name = state->object->names->pdata[state->next];
  if (member_node)
    *member_node = state->object->nodes->pdata[state->next];
  state->next++;

  return TRUE;
}

JsonArray *
json_array_new (void)
{
  return (JsonArray *) json_object_new ();
}
JsonArray *
json_array_ref (JsonArray *array)
{
  return g_atomic_rc_box_acquire (array);
}
void
json_array_unref (JsonArray *array)
{
  json_object_unref (AS_OBJECT (array));
}
guint
json_array_get_length (JsonArray *array)
{
  return AS_OBJECT (array)->nodes->len;
}
JsonNode *
json_array_get_element (JsonArray *array, guint index_)
{
  return AS_OBJECT (array)->nodes->pdata[index_];
}

static gboolean
accept_token (const gchar **at, const gchar *token)
{
  *at += strspn (*at, " \t\r\n");
  if (strncmp (*at, token, strlen (token)) != 0)
    return FALSE;
  *at += strlen (token);

  return TRUE;
}

/* After the opening quote. An escaped character's code stays in UTF-16 until its run ends. */
static gchar *
parse_string (const gchar **at)
{
  g_autoptr (GString) text = g_string_new (NULL);

  while (**at && **at != '"')
    if (strncmp (*at, "\\u", 2) == 0)
      {
        g_autoptr (GArray) units = g_array_new (TRUE, FALSE, sizeof (gunichar2));
        g_autofree gchar  *run = NULL;

        for (; strncmp (*at, "\\u", 2) == 0 && strspn (*at + 2, "0123456789abcdefABCDEF") >= 4;
             *at += 6)
          g_array_append_vals (
              units,
              &(gunichar2) {
                  strtol ((gchar[5]) { (*at)[2], (*at)[3], (*at)[4], (*at)[5] }, NULL, 16) },
              1);
        run = units->len ? g_utf16_to_utf8 ((gpointer) units->data, -1, NULL, NULL, NULL) : NULL;
        if (! run)
          return NULL;
        g_string_append (text, run);
      }
    else
      {
        const gchar *letters = "bfnrt";
        gboolean     escaped = **at == '\\' && (*at)[1];
        gchar        c = (*at)[escaped];
        const gchar *letter = escaped ? strchr (letters, c) : NULL;

        g_string_append_c (text, letter ? "\b\f\n\r\t"[letter - letters] : c);
        *at += 1 + escaped;
      }

  return accept_token (at, "\"") ? g_strdup (text->str) : NULL;
}

static JsonNode *parse_node (const gchar **at);

static JsonNode *
parse_members (const gchar **at, GType type, const gchar *end)
{
  g_autoptr (JsonNode) parent = new_node (type, 0, json_object_new ());

  if (accept_token (at, end))
    return g_steal_pointer (&parent);

  do
    {
      g_autofree gchar *name = NULL;
      JsonNode         *node;

      if (type == JSON_TYPE_OBJECT)
        {
          name = accept_token (at, "\"") ? parse_string (at) : NULL;
          if (! name || ! accept_token (at, ":"))
            return NULL;
        }
      node = parse_node (at);
      if (! node)
        return NULL;
      add (parent->value, name, node);
    }
  while (accept_token (at, ","));

  return accept_token (at, end) ? g_steal_pointer (&parent) : NULL;
}

static JsonNode *
parse_node (const gchar **at)
{
  const gchar *start;
  gdouble      number;

  if (accept_token (at, "{"))
    return parse_members (at, JSON_TYPE_OBJECT, "}");
  if (accept_token (at, "["))
    return parse_members (at, JSON_TYPE_ARRAY, "]");
  if (accept_token (at, "true"))
    return new_node (G_TYPE_BOOLEAN, 1, NULL);
  if (accept_token (at, "false"))
    return new_node (G_TYPE_BOOLEAN, 0, NULL);
  if (accept_token (at, "null"))
    return json_node_alloc ();
  if (accept_token (at, "\""))
    {
      gchar *text = parse_string (at);

      return text ? new_node (G_TYPE_STRING, 0, text) : NULL;
    }

  start = *at;
  number = g_ascii_strtod (start, (gchar **) at);

  return *at > start ? new_node (G_TYPE_DOUBLE, number, NULL) : NULL;
}

JsonParser *
json_parser_new (void)
{
  return g_object_new (G_TYPE_OBJECT, NULL);
}
JsonNode *
json_parser_get_root (JsonParser *parser)
{
  return g_object_get_data (G_OBJECT (parser), "root");
}

gboolean
json_parser_load_from_data (JsonParser *parser, const gchar *data, gssize length, GError **error)
{
  g_autofree gchar *text = length < 0 ? g_strdup (data) : g_strndup (data, length);
  const gchar      *at = text;
  JsonNode         *root = parse_node (&at);

  if (root)
    g_object_set_data_full (G_OBJECT (parser), "root", root, (GDestroyNotify) json_node_unref);
  else
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "Parse error");

  return root != NULL;
}

static void
write_string (GString *out, const gchar *text)
{
  g_string_append_c (out, '"');
  for (; *text; text++)
    g_string_append_printf (out,
                            (guchar) *text < ' '     ? "\\u%04x"
                            : strchr ("\"\\", *text) ? "\\%c"
                                                     : "%c",
                            *text);
  g_string_append_c (out, '"');
}

static void
write_node (GString *out, JsonNode *node)
{
  const JsonObject *members = node->value;
  gboolean          named = node->type == JSON_TYPE_OBJECT;
  gchar             digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (node->type == G_TYPE_STRING)
    write_string (out, node->value);
  else if (node->type == G_TYPE_BOOLEAN)
    g_string_append (out, node->number ? "true" : "false");
  else if (! members)
    g_string_append (out,
                     node->type ? g_ascii_dtostr (digits, sizeof digits, node->number) : "null");
  else
    {
      g_string_append_c (out, named ? '{' : '[');
      for (guint i = 0; i < members->nodes->len; i++)
        {
          g_string_append (out, i > 0 ? "," : "");
          if (named)
            write_string (out, members->names->pdata[i]);
          g_string_append (out, named ? ":" : "");
          write_node (out, members->nodes->pdata[i]);
        }
      g_string_append_c (out, named ? '}' : ']');
    }
}

gchar *
json_to_string (JsonNode *node, gboolean pretty)
{
  GString *out = g_string_new (NULL);

  write_node (out, node);

  return g_string_free (out, FALSE);
}
