/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Checked access to a glTF document and its buffers. */

#include "core/model/load/gltf.h"

#define MAX_NUMBERS (64 << 20) /* in one accessor */

enum
{
  BYTE = 5120,
  UNSIGNED_BYTE,
  SHORT,
  UNSIGNED_SHORT,
  UNSIGNED_INT = 5125,
  FLOAT,
};

gint64
sm_json_index (JsonObject *object, const gchar *name, gint64 fallback)
{
  return sm_json_member (object, name) ? MAX (sm_json_int (object, name, 0), 0) : fallback;
}

JsonObject *
sm_gltf_item (const SmGltf *gltf, const gchar *list, gint64 index)
{
  return sm_json_object_at (sm_json_array (gltf->document, list), index);
}

static gint
component_size (gint64 type)
{
  return type == BYTE || type == UNSIGNED_BYTE     ? 1
         : type == SHORT || type == UNSIGNED_SHORT ? 2
                                                   : 4;
}

static guint32
read_bits (const guint8 *data, gint size)
{
  guint32 bits = 0;

  for (gint i = 0; i < size; i++)
    bits |= (guint32) data[i] << 8 * i;

  return bits;
}

/* In a clip, whole numbers always stand for fractions. */
static gfloat
read_component (const guint8 *data, gint64 type)
{
  union
  {
    guint32 bits;
    gfloat  number;
  } value = { read_bits (data, component_size (type)) };

  switch (type)
    {
    case BYTE:
      return MAX ((gint8) value.bits / 127.0f, -1);
    case UNSIGNED_BYTE:
      return value.bits / 255.0f;
    case SHORT:
      return MAX ((gint16) value.bits / 32767.0f, -1);
    case UNSIGNED_SHORT:
      return value.bits / 65535.0f;
    default:
      return value.number;
    }
}

/* The first of @count elements that @reference points at, or NULL if they overrun the buffer. */
static const guint8 *
find_elements (const SmGltf *gltf, JsonObject *reference, gint64 count, gint64 size, gint64 *stride)
{
  JsonObject *view =
      sm_gltf_item (gltf, "bufferViews", sm_json_index (reference, "bufferView", -1));
  gint64 buffer = sm_json_index (view, "buffer", -1);
  gint64 offset =
      sm_json_index (view, "byteOffset", 0) + sm_json_index (reference, "byteOffset", 0);

  *stride = MAX (sm_json_index (view, "byteStride", 0), size);
  if (buffer < 0 || buffer >= gltf->buffers->len || count < 1 ||
      offset + (count - 1) * *stride + size >
          (gint64) g_bytes_get_size (gltf->buffers->pdata[buffer]))
    return NULL;

  return (const guint8 *) g_bytes_get_data (gltf->buffers->pdata[buffer], NULL) + offset;
}

static void
read_element (const guint8 *data, gint64 type, gint width, gfloat *numbers)
{
  for (gint i = 0; i < width; i++)
    numbers[i] = read_component (data + i * component_size (type), type);
}

static gboolean
read_dense (const SmGltf *gltf, JsonObject *accessor, gint width, GArray *numbers)
{
  gint64        type = sm_json_index (accessor, "componentType", FLOAT);
  gint64        count = numbers->len / width, stride;
  const guint8 *data =
      find_elements (gltf, accessor, count, width * component_size (type), &stride);

  for (gint64 i = 0; data && i < count; i++)
    read_element (data + i * stride, type, width, &g_array_index (numbers, gfloat, i * width));

  return data != NULL;
}

static gboolean
read_sparse (const SmGltf *gltf, JsonObject *accessor, gint width, GArray *numbers)
{
  JsonObject *sparse = sm_json_object (accessor, "sparse");
  JsonObject *indices = sm_json_object (sparse, "indices");
  gint64      type = sm_json_index (accessor, "componentType", FLOAT);
  gint        index_size = component_size (sm_json_index (indices, "componentType", UNSIGNED_INT));
  gint64      count = sm_json_index (sparse, "count", 0), index_stride, stride;
  const guint8 *places = find_elements (gltf, indices, count, index_size, &index_stride);
  const guint8 *data = find_elements (gltf, sm_json_object (sparse, "values"), count,
                                      width * component_size (type), &stride);

  if (! places || ! data)
    return FALSE;

  for (gint64 i = 0; i < count; i++)
    {
      guint32 place = read_bits (places + i * index_stride, index_size);

      if (place >= numbers->len / width)
        return FALSE;
      read_element (data + i * stride, type, width,
                    &g_array_index (numbers, gfloat, place * width));
    }

  return TRUE;
}

GArray *
sm_gltf_read_accessor (const SmGltf *gltf, gint64 index)
{
  JsonObject        *accessor = sm_gltf_item (gltf, "accessors", index);
  const gchar       *shape = sm_json_string (accessor, "type");
  gint               width = g_str_equal (shape, "VEC4") ? 4 : g_str_equal (shape, "VEC3") ? 3 : 1;
  gint64             count = sm_json_index (accessor, "count", 0);
  g_autoptr (GArray) numbers = g_array_new (FALSE, TRUE, sizeof (gfloat));

  if (count < 1 || count * width > MAX_NUMBERS)
    return NULL;

  g_array_set_size (numbers, count * width);
  if (json_object_has_member (accessor, "bufferView") &&
      ! read_dense (gltf, accessor, width, numbers))
    return NULL;
  if (json_object_has_member (accessor, "sparse") && ! read_sparse (gltf, accessor, width, numbers))
    return NULL;

  return g_steal_pointer (&numbers);
}
