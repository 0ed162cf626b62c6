/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/load/gltf/accessor.h"

/* 0 for a type that is none. */
static gint
component_size (gint64 type)
{
  return type == SM_COMPONENT_I8 || type == SM_COMPONENT_U8       ? 1
         : type == SM_COMPONENT_I16 || type == SM_COMPONENT_U16   ? 2
         : type == SM_COMPONENT_U32 || type == SM_COMPONENT_FLOAT ? 4
                                                                  : 0;
}

static gdouble
normalized_unit (SmComponent type)
{
  return type == SM_COMPONENT_I8    ? G_MAXINT8
         : type == SM_COMPONENT_U8  ? G_MAXUINT8
         : type == SM_COMPONENT_I16 ? G_MAXINT16
         : type == SM_COMPONENT_U16 ? G_MAXUINT16
                                    : 1;
}

/* Nothing that is read here is a smaller matrix, whose columns would be padded. */
static gint
count_components (const gchar *shape)
{
  static const gchar *const vectors[] = { "SCALAR", "VEC2", "VEC3", "VEC4" };

  for (gint i = 0; i < (gint) G_N_ELEMENTS (vectors); i++)
    if (g_str_equal (shape, vectors[i]))
      return i + 1;

  return g_str_equal (shape, "MAT4") ? 16 : 0;
}

gboolean
sm_accessor_describe (SmAccessor   *accessor,
                      const SmGltf *gltf,
                      JsonObject   *owner,
                      const gchar  *member,
                      gint          min_width,
                      gboolean      fractions,
                      GError      **error)
{
  JsonObject *object = sm_gltf_follow (gltf, owner, member, "accessors");
  gint64 type = sm_json_int (object, "componentType", 0), count = sm_json_int (object, "count", 0);
  gint   width = count_components (sm_json_string (object, "type"));

  *accessor = (SmAccessor) { 0 };
  if (! sm_json_member (owner, member))
    return TRUE;
  if (count < 1 || width < min_width || component_size (type) == 0)
    return sm_gltf_damaged (gltf, "accessors", sm_json_int (owner, member, -1), error);

  *accessor = (SmAccessor) {
    .count = count,
    .width = width,
    .type = type,
    .unit = fractions || sm_json_boolean (object, "normalized", FALSE) ? normalized_unit (type) : 1,
  };

  return TRUE;
}

/* Points @accessor at the bytes that @reference, a part of accessors[@index], names. */
static gboolean
find_elements (SmAccessor *accessor,
               SmGltf     *gltf,
               gint64      index,
               JsonObject *reference,
               GError    **error)
{
  gint64 view = sm_json_int (reference, "bufferView", -1),
         offset = sm_json_int (reference, "byteOffset", 0);
  gint64  size = accessor->width * component_size (accessor->type);
  GBytes *bytes = sm_gltf_read_view (gltf, view, error);

  if (! bytes)
    return FALSE;

  accessor->stride =
      MAX (sm_json_int (sm_gltf_item (gltf, "bufferViews", view), "byteStride", 0), size);
  if (offset < 0 ||
      offset + (accessor->count - 1) * accessor->stride + size > (gint64) g_bytes_get_size (bytes))
    return sm_gltf_damaged (gltf, "accessors", index, error);

  accessor->data = (const guint8 *) g_bytes_get_data (bytes, NULL) + offset;

  return TRUE;
}

/* Makes a copy of the elements in which some are replaced. */
static gboolean
apply_sparse (SmAccessor *accessor, SmGltf *gltf, gint64 index, JsonObject *sparse, GError **error)
{
  JsonObject *indices = sm_json_object (sparse, "indices");
  gint64 type = sm_json_int (indices, "componentType", 0), count = sm_json_int (sparse, "count", 0);
  gint64 size = accessor->width * component_size (accessor->type);
  SmAccessor places, values = { .count = count, .width = accessor->width, .type = accessor->type };

  if (count < 1 || component_size (type) == 0 || type == SM_COMPONENT_FLOAT)
    return sm_gltf_damaged (gltf, "accessors", index, error);

  places = (SmAccessor) { .count = count, .width = 1, .type = type, .unit = 1 };
  if (! find_elements (&places, gltf, index, indices, error) ||
      ! find_elements (&values, gltf, index, sm_json_object (sparse, "values"), error))
    return FALSE;

  g_assert (values.data);
  accessor->owned = sm_gltf_alloc (gltf, accessor->count * size, error);
  if (! accessor->owned)
    return FALSE;

  for (gint64 i = 0; accessor->data && i < accessor->count; i++)
    memcpy (accessor->owned + i * size, accessor->data + i * accessor->stride, size);
  accessor->data = accessor->owned;
  accessor->stride = size;

  for (gint64 i = 0; i < count; i++)
    {
      gint64 place = sm_accessor_get (&places, i, 0);

      if (place < 0 || place >= accessor->count)
        return sm_gltf_damaged (gltf, "accessors", index, error);
      memcpy (accessor->owned + place * size, values.data + i * values.stride, size);
    }

  return TRUE;
}

gboolean
sm_accessor_open (SmAccessor  *accessor,
                  SmGltf      *gltf,
                  JsonObject  *owner,
                  const gchar *member,
                  gint         min_width,
                  gboolean     fractions,
                  GError     **error)
{
  gint64      index = sm_json_int (owner, member, -1);
  JsonObject *object = sm_gltf_item (gltf, "accessors", index),
             *sparse = sm_json_object (object, "sparse");

  return sm_accessor_describe (accessor, gltf, owner, member, min_width, fractions, error) &&
         (! sm_json_member (object, "bufferView") ||
          find_elements (accessor, gltf, index, object, error)) &&
         (! sparse || apply_sparse (accessor, gltf, index, sparse, error));
}

void
sm_accessor_clear (SmAccessor *accessor)
{
  g_free (accessor->owned);
  *accessor = (SmAccessor) { 0 };
}

gdouble
sm_accessor_get (const SmAccessor *accessor, gint64 element, gint component)
{
  gint    size = component_size (accessor->type);
  guint32 bits = 0;
  gfloat  number;
  gdouble value;

  if (! accessor->data)
    return 0;

  for (gint i = 0; i < size; i++)
    bits |= (guint32) accessor->data[element * accessor->stride + component * size + i] << 8 * i;
  memcpy (&number, &bits, sizeof number);

  value = accessor->type == SM_COMPONENT_FLOAT ? (gdouble) number
          : accessor->type == SM_COMPONENT_I8  ? (gdouble) (gint8) bits
          : accessor->type == SM_COMPONENT_I16 ? (gdouble) (gint16) bits
                                               : (gdouble) bits;

  return accessor->unit == 1 ? value : MAX (value / accessor->unit, -1);
}
