/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The text form of FBX. A node is “Name: value, value { children }”, an array is
 * “*2 { a: 1,2 }”, and a comment runs from a semicolon to the end of its line. */

#include "core/base/error.h"
#include "core/model/load/fbx/tree.h"

#define MAX_DIGITS 63

typedef struct
{
  const gchar *at;
  const gchar *end;
} Cursor;

/* Returns the next character that counts, or 0 at the end. */
static gchar
peek (Cursor *cursor)
{
  gboolean in_comment = FALSE;

  for (; cursor->at < cursor->end; cursor->at++)
    if (*cursor->at == ';' || *cursor->at == '\n' || *cursor->at == '\r')
      in_comment = *cursor->at == ';';
    else if (! in_comment && ! g_ascii_isspace (*cursor->at))
      return *cursor->at;

  return 0;
}

static gboolean
take_mark (Cursor *cursor, gchar mark)
{
  gboolean is_there = peek (cursor) == mark;

  cursor->at += is_there;

  return is_there;
}

/* A name or a number, which may be empty. */
static Cursor
take_word (Cursor *cursor)
{
  Cursor word;

  peek (cursor);
  word.at = cursor->at;
  while (cursor->at < cursor->end && ! strchr (" \t\r\n,:;{}\"", *cursor->at))
    cursor->at++;
  word.end = cursor->at;

  return word;
}

/* A word such as “T” or “1.#QNAN” counts for the number that it starts with. */
static SmFbxValue
read_number (Cursor word)
{
  gchar digits[MAX_DIGITS + 1];
  gsize length = MIN (word.end - word.at, MAX_DIGITS);

  memcpy (digits, word.at, length);
  digits[length] = 0;

  return (SmFbxValue) {
    .kind = SM_FBX_NUMBER,
    .integer = digits[0] == '-' ? g_ascii_strtoll (digits, NULL, 10)
                                : (gint64) g_ascii_strtoull (digits, NULL, 10),
    .number = g_ascii_strtod (digits, NULL),
  };
}

/* Takes all up to the mark @close as the data of @value. */
static gboolean
take_span (Cursor *cursor, gchar close, SmFbxKind kind, SmFbxValue *value)
{
  const gchar *end = memchr (cursor->at, close, cursor->end - cursor->at);

  if (! end)
    return FALSE;

  *value = (SmFbxValue) { .kind = kind, .data = cursor->at, .size = end - cursor->at };
  cursor->at = end + 1;

  return TRUE;
}

static gboolean
take_value (Cursor *cursor, SmFbxValue *value)
{
  Cursor word;

  if (take_mark (cursor, '"'))
    return take_span (cursor, '"', SM_FBX_TEXT, value);

  word = take_word (cursor);
  if (word.at == word.end)
    return FALSE;
  if (*word.at == '*')
    return take_mark (cursor, '{') && take_span (cursor, '}', SM_FBX_TEXT_ARRAY, value);

  *value = read_number (word);

  return TRUE;
}

/* Whether a value follows, and not the next node or a brace. */
static gboolean
is_at_value (Cursor cursor)
{
  if (strchr ("{}", peek (&cursor)))
    return FALSE;

  take_word (&cursor);

  return peek (&cursor) != ':';
}

static gboolean
take_values (SmFbxTree *tree, Cursor *cursor, GArray *values)
{
  /* An embedded file has a comma before its first value. */
  take_mark (cursor, ',');
  g_array_set_size (values, 0);
  while (is_at_value (*cursor))
    {
      SmFbxValue value;

      if (! take_value (cursor, &value) || ! sm_fbx_spend (tree, 2 * sizeof value))
        return FALSE;
      g_array_append_val (values, value);
      if (! take_mark (cursor, ','))
        break;
    }

  return TRUE;
}

static gboolean
take_children (SmFbxTree *tree, Cursor *cursor, GArray *values, SmFbxNode *parent, gint depth)
{
  while (depth == 0 ? peek (cursor) != 0 : ! take_mark (cursor, '}'))
    {
      Cursor     name = take_word (cursor);
      SmFbxNode *node;

      if (depth > SM_FBX_MAX_DEPTH || ! take_mark (cursor, ':') ||
          ! take_values (tree, cursor, values))
        return sm_fbx_damaged (tree, parent->name);

      node = sm_fbx_add_node (tree, parent, name.at, name.end - name.at, values);
      if (! node ||
          (take_mark (cursor, '{') && ! take_children (tree, cursor, values, node, depth + 1)))
        return FALSE;
    }

  return TRUE;
}

void
sm_fbx_parse_text (SmFbxTree *tree)
{
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (SmFbxValue));
  gsize              size;
  const gchar       *data = g_bytes_get_data (tree->input->contents, &size);

  if (size > 0)
    take_children (tree, &(Cursor) { data, data + size }, values, tree->root, 0);
}

gboolean
sm_fbx_decode_text_array (SmFbxTree *tree, SmFbxNode *node)
{
  Cursor cursor = { node->values[0].data, node->values[0].data + node->values[0].size };
  gsize  room = 1;

  take_word (&cursor);
  take_mark (&cursor, ':');
  for (const gchar *at = cursor.at; at < cursor.end; at++)
    room += *at == ',';

  if (sm_fbx_spend (tree, (guint64) room * sizeof (gdouble)))
    node->numbers = sm_try_alloc (room, sizeof (gdouble), &tree->fault);
  if (! node->numbers)
    return FALSE;

  while (peek (&cursor))
    {
      node->numbers[node->n_numbers++] = read_number (take_word (&cursor)).number;
      if (! take_mark (&cursor, ',') && peek (&cursor))
        return sm_fbx_damaged (tree, node->name);
    }

  return TRUE;
}
