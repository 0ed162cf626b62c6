/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The binary form of FBX. A node is the offset of its end, the count and size of its values, its
 * name, its values and its children. Numbers are little-endian. */

#include "core/base/error.h"
#include "core/model/load/fbx/tree.h"

#define MAGIC        "Kaydara FBX Binary"
#define VERSION_AT   23
#define WIDE_VERSION 7500 /* from which offsets have 64 bits */

#define MAX_INFLATION 1032 /* the most that Deflate can reach */

typedef struct
{
  SmFbxTree   *tree;
  const gchar *data;
  gsize        size;
  gsize        position;
  GArray      *values; /* of the node that is being read */
} Parser;

gboolean
sm_fbx_is_binary (GBytes *contents)
{
  gsize        size;
  const gchar *data = g_bytes_get_data (contents, &size);

  return size > 0 && memcmp (data, MAGIC, MIN (size, strlen (MAGIC))) == 0;
}

static guint64
read_unsigned (const gchar *data, gsize size)
{
  guint64 number = 0;

  memcpy (&number, data, size);

  return GUINT64_FROM_LE (number);
}

/* In bytes, or 0 if @code is not that of a number. */
static gsize
measure_number (gchar code)
{
  switch (g_ascii_toupper (code))
    {
    case 'B':
    case 'C':
    case 'Z':
      return 1;
    case 'Y':
      return 2;
    case 'F':
    case 'I':
      return 4;
    case 'D':
    case 'L':
      return 8;
    default:
      return 0;
    }
}

static SmFbxValue
read_number (const gchar *data, gchar code)
{
  gsize      size = measure_number (code);
  guint64    bits = read_unsigned (data, size);
  SmFbxValue value = { SM_FBX_NUMBER };
  gfloat     single;

  if (g_ascii_toupper (code) == 'D')
    {
      memcpy (&value.number, &bits, sizeof value.number);
    }
  else if (g_ascii_toupper (code) == 'F')
    {
      memcpy (&single, &(guint32) { bits }, sizeof single);
      value.number = single;
    }
  else
    {
      value.integer = size == 4 ? (gint32) bits : size == 2 ? (gint16) bits : (gint64) bits;
      value.number = value.integer;
    }

  return value;
}

/* NULL if fewer than @size bytes are left. */
static const gchar *
take (Parser *parser, guint64 size)
{
  if (size > parser->size - parser->position)
    return NULL;

  parser->position += size;

  return parser->data + parser->position - size;
}

static gboolean
take_value (Parser *parser, SmFbxValue *value)
{
  const gchar *code = take (parser, 1), *head;
  gboolean     is_string;

  if (! code)
    return FALSE;

  is_string = *code == 'S' || *code == 'R';
  if (! is_string && measure_number (*code) == 0)
    return FALSE;

  head = take (parser, is_string ? 4 : g_ascii_islower (*code) ? 12 : measure_number (*code));
  if (! head)
    return FALSE;

  if (is_string)
    {
      *value = (SmFbxValue) { *code == 'S' ? SM_FBX_TEXT : SM_FBX_BYTES,
                              .size = read_unsigned (head, 4) };
    }
  else if (g_ascii_islower (*code))
    {
      *value = (SmFbxValue) {
        .kind = read_unsigned (head + 4, 4) ? SM_FBX_DEFLATED_ARRAY : SM_FBX_PLAIN_ARRAY,
        .element = *code,
        .integer = read_unsigned (head, 4),
        .size = read_unsigned (head + 8, 4),
      };
    }
  else
    {
      *value = read_number (head, *code);
    }

  value->data = take (parser, value->size);

  return value->data != NULL;
}

static gboolean
take_values (Parser *parser, guint64 count)
{
  g_array_set_size (parser->values, 0);
  for (guint64 i = 0; i < count; i++)
    {
      SmFbxValue value;

      if (! take_value (parser, &value) || ! sm_fbx_spend (parser->tree, 2 * sizeof value))
        return FALSE;
      g_array_append_val (parser->values, value);
    }

  return TRUE;
}

/* The children stop at the offset @end, or at a node of zeros. */
static gboolean
take_children (Parser *parser, SmFbxNode *parent, guint64 end, gint depth)
{
  gsize width = parser->tree->version >= WIDE_VERSION ? 8 : 4;

  while (parser->position < end)
    {
      const gchar *head = take (parser, 3 * width + 1);
      guint64      its_end = head ? read_unsigned (head, width) : 0;
      gsize        name_length = head ? (guchar) head[3 * width] : 0;
      const gchar *name = take (parser, name_length);
      SmFbxNode   *node;

      if (head && its_end == 0)
        return TRUE;
      if (! head || ! name || depth > SM_FBX_MAX_DEPTH ||
          ! take_values (parser, read_unsigned (head + width, width)))
        return sm_fbx_damaged (parser->tree, parent->name);

      node = sm_fbx_add_node (parser->tree, parent, name, name_length, parser->values);
      if (! node || ! take_children (parser, node, its_end, depth + 1))
        return FALSE;
      if (its_end < parser->position || its_end > MIN (end, parser->size))
        return sm_fbx_damaged (parser->tree, node->name);
      parser->position = its_end;
    }

  return TRUE;
}

void
sm_fbx_parse_binary (SmFbxTree *tree)
{
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (SmFbxValue));
  Parser             parser = { .tree = tree, .values = values };
  const gchar       *header;

  parser.data = g_bytes_get_data (tree->input->contents, &parser.size);
  header = take (&parser, VERSION_AT + 4);
  if (header)
    {
      tree->version = read_unsigned (header + VERSION_AT, 4);
      take_children (&parser, tree->root, G_MAXUINT64, 0);
    }
}

/* Whether @value's stream fills all @size bytes of @plain. */
static gboolean
inflate_array (const SmFbxValue *value, gchar *plain, gsize size)
{
  g_autoptr (GZlibDecompressor) inflater = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
  gsize                         n_read, n_written = 0;

  return g_converter_convert (G_CONVERTER (inflater), value->data, value->size, plain, size,
                              G_CONVERTER_INPUT_AT_END, &n_read, &n_written,
                              NULL) != G_CONVERTER_ERROR &&
         n_written == size;
}

gboolean
sm_fbx_decode_binary_array (SmFbxTree *tree, SmFbxNode *node)
{
  const SmFbxValue *value = &node->values[0];
  gboolean          is_deflated = value->kind == SM_FBX_DEFLATED_ARRAY;
  gsize             count = value->integer, stride = measure_number (value->element);
  g_autofree gchar *plain = NULL;

  if ((guint64) count * stride > (guint64) value->size * (is_deflated ? MAX_INFLATION : 1))
    return sm_fbx_damaged (tree, node->name);
  if (count == 0 || ! sm_fbx_spend (tree, (guint64) count * sizeof (gdouble)))
    return FALSE;

  if (is_deflated)
    {
      plain = sm_try_alloc (count, stride, &tree->fault);
      if (! plain || ! inflate_array (value, plain, count * stride))
        return sm_fbx_damaged (tree, node->name);
    }

  node->numbers = sm_try_alloc (count, sizeof (gdouble), &tree->fault);
  if (! node->numbers)
    return FALSE;

  node->n_numbers = count;
  for (gsize i = 0; i < count; i++)
    node->numbers[i] =
        read_number ((plain ? plain : value->data) + i * stride, value->element).number;

  return TRUE;
}
