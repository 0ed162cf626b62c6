/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/load/gltf/primitive.h"

#include "core/base/error.h"

#define SAME_PLANE 0.99999f /* the cosine between two faces' normals */

enum
{
  MODE_TRIANGLES = 4,
  MODE_STRIP,
  MODE_FAN,
};

static gint64
count_triangles (gint64 mode, gint64 n_indices)
{
  return mode == MODE_TRIANGLES                   ? MAX (n_indices, 0) / 3
         : mode == MODE_STRIP || mode == MODE_FAN ? MAX (n_indices - 2, 0)
                                                  : 0;
}

gint64
sm_primitive_count_triangles (const SmGltf *gltf, JsonObject *object)
{
  JsonObject *positions =
      sm_gltf_follow (gltf, sm_json_object (object, "attributes"), "POSITION", "accessors");
  JsonObject *indices = sm_gltf_follow (gltf, object, "indices", "accessors");

  return count_triangles (sm_json_int (object, "mode", MODE_TRIANGLES),
                          sm_json_int (indices ? indices : positions, "count", 0));
}

static gboolean
fail_damaged (const SmPrimitive *primitive, GError **error)
{
  return sm_gltf_damaged (primitive->gltf, "meshes", primitive->mesh, error);
}

static JsonObject *
draco_extension (const SmPrimitive *primitive)
{
  return sm_gltf_extension (primitive->object, "KHR_draco_mesh_compression");
}

#if SM_HAVE_DRACO

static gboolean
decode_draco (SmPrimitive *primitive, SmAccessor *indices, GError **error)
{
  SmGltf *gltf = primitive->gltf;
  GBytes *packed =
      sm_gltf_read_view (gltf, sm_json_int (draco_extension (primitive), "bufferView", -1), error);
  gint64 n_triangles;

  if (! packed)
    return FALSE;

  primitive->draco = sm_draco_decode (g_bytes_get_data (packed, NULL), g_bytes_get_size (packed),
                                      &primitive->n_draco_vertices, &n_triangles);
  if (! primitive->draco || n_triangles == 0)
    return fail_damaged (primitive, error);
  if (! sm_input_check_size (gltf->input, n_triangles, primitive->n_draco_vertices, error))
    return FALSE;

  *indices = (SmAccessor) { .count = 3 * n_triangles,
                            .width = 1,
                            .type = SM_COMPONENT_U32,
                            .unit = 1,
                            .stride = sizeof (guint32) };
  indices->data = indices->owned = sm_gltf_alloc (gltf, indices->count * indices->stride, error);
  if (indices->owned)
    sm_draco_read_indices (primitive->draco, indices->owned);

  return indices->owned != NULL;
}

/* Fills an @accessor that is only described. Encoders may split vertices without telling it. */
static gboolean
read_draco (const SmPrimitive *primitive, gint64 id, SmAccessor *accessor, GError **error)
{
  accessor->count = primitive->n_draco_vertices;
  accessor->type = SM_COMPONENT_FLOAT;
  accessor->stride = accessor->width * sizeof (gfloat);
  accessor->data = accessor->owned =
      sm_gltf_alloc (primitive->gltf, accessor->count * accessor->stride, error);

  return accessor->owned &&
         (sm_draco_read_attribute (primitive->draco, id, accessor->width, accessor->owned) ||
          fail_damaged (primitive, error));
}

#endif

static gboolean
check_count (const SmPrimitive *primitive, const SmAccessor *accessor, GError **error)
{
  return accessor->count == 0 || accessor->count >= primitive->positions.count ||
         fail_damaged (primitive, error);
}

gboolean
sm_primitive_read (const SmPrimitive *primitive,
                   JsonObject        *target,
                   const gchar       *name,
                   gint               min_width,
                   gboolean           fractions,
                   SmAccessor        *accessor,
                   GError           **error)
{
  JsonObject *owner = target ? target : sm_json_object (primitive->object, "attributes");

#if SM_HAVE_DRACO
  gint64 id = sm_json_int (sm_json_object (draco_extension (primitive), "attributes"), name, -1);

  if (! target && primitive->draco && id >= 0 && sm_json_member (owner, name))
    return sm_accessor_describe (accessor, primitive->gltf, owner, name, min_width, fractions,
                                 error) &&
           read_draco (primitive, id, accessor, error) && check_count (primitive, accessor, error);
#endif

  return sm_accessor_open (accessor, primitive->gltf, owner, name, min_width, fractions, error) &&
         check_count (primitive, accessor, error);
}

/* Where a triangle's corner is in the list of indices. */
static gint64
find_index (gint64 mode, gint64 triangle, gint corner)
{
  if (mode == MODE_STRIP)
    return triangle + (corner > 0 && triangle % 2 ? 3 - corner : corner);
  if (mode == MODE_FAN)
    return corner == 2 ? 0 : triangle + corner + 1;

  return 3 * triangle + corner;
}

static gboolean
list_corners (SmPrimitive *primitive, const SmAccessor *indices, GError **error)
{
  gint64 mode =
      primitive->draco ? MODE_TRIANGLES : sm_json_int (primitive->object, "mode", MODE_TRIANGLES);

  primitive->n_triangles =
      count_triangles (mode, indices->count ? indices->count : primitive->positions.count);
  if (! sm_input_check_size (primitive->gltf->input, primitive->n_triangles,
                             primitive->positions.count, error))
    return FALSE;

  primitive->corners = sm_try_alloc (primitive->n_triangles, 3 * sizeof (guint32), error);
  if (! primitive->corners)
    return FALSE;

  for (gint64 i = 0; i < 3 * primitive->n_triangles; i++)
    {
      gint64  place = find_index (mode, i / 3, i % 3);
      gdouble vertex = indices->count ? sm_accessor_get (indices, place, 0) : place;

      if (! (vertex >= 0 && vertex < primitive->positions.count))
        return fail_damaged (primitive, error);
      primitive->corners[i] = vertex;
    }

  return TRUE;
}

/* Primitives may share one long list of vertices. Those that stay keep their order. */
static gboolean
drop_unused_vertices (SmPrimitive *primitive, GError **error)
{
  guint32            *corners = primitive->corners, low = G_MAXUINT32, high = 0;
  gint64              n_corners = 3 * primitive->n_triangles;
  g_autofree guint32 *places = NULL;

  for (gint64 i = 0; i < n_corners; i++)
    {
      low = MIN (low, corners[i]);
      high = MAX (high, corners[i]);
    }

  places = sm_try_alloc (high - low + 1, sizeof (guint32), error);
  primitive->sources = places ? sm_try_alloc (n_corners, sizeof (guint32), error) : NULL;
  if (! primitive->sources)
    return FALSE;

  for (gint64 i = 0; i < n_corners; i++)
    places[corners[i] - low] = TRUE;

  for (guint32 source = low; source <= high; source++)
    if (places[source - low])
      {
        places[source - low] = primitive->n_vertices;
        primitive->sources[primitive->n_vertices++] = source;
      }

  for (gint64 i = 0; i < n_corners; i++)
    corners[i] = places[corners[i] - low];

  return TRUE;
}

static gboolean
shade_flat (SmPrimitive *primitive, GError **error)
{
  SmVector *normals = primitive->flat_normals =
      sm_try_alloc (primitive->n_triangles, 3 * sizeof (SmVector), error);

  for (gint64 t = 0; normals && t < primitive->n_triangles; t++)
    {
      guint32 *corners = primitive->corners + 3 * t;
      SmVector points[3], normal;

      for (gint i = 0; i < 3; i++)
        points[i] = sm_accessor_vector (&primitive->positions, primitive->sources[corners[i]]);
      normal = sm_vector_normalize (sm_triangle_normal (points, (const guint32[]) { 0, 1, 2 }));

      for (gint i = 0; i < 3 && sm_vector_length (normal) > 0; i++)
        {
          if (sm_vector_length (normals[corners[i]]) > 0 &&
              sm_vector_dot (normals[corners[i]], normal) < SAME_PLANE)
            {
              primitive->sources[primitive->n_vertices] = primitive->sources[corners[i]];
              corners[i] = primitive->n_vertices++;
            }
          normals[corners[i]] = normal;
        }
    }

  return normals != NULL;
}

static gboolean
open_indices (SmPrimitive *primitive, SmAccessor *indices, GError **error)
{
#if SM_HAVE_DRACO
  if (draco_extension (primitive))
    return decode_draco (primitive, indices, error);
#endif

  return sm_accessor_open (indices, primitive->gltf, primitive->object, "indices", 1, FALSE, error);
}

gboolean
sm_primitive_open (SmPrimitive *primitive,
                   SmGltf      *gltf,
                   gint64       mesh,
                   JsonObject  *object,
                   GError     **error)
{
  JsonObject         *attributes = sm_json_object (object, "attributes");
  g_auto (SmAccessor) indices = { 0 };

  *primitive = (SmPrimitive) { .gltf = gltf, .object = object, .mesh = mesh };
  if (! sm_json_member (attributes, "POSITION") ||
      sm_json_int (object, "mode", MODE_TRIANGLES) < MODE_TRIANGLES)
    return TRUE;

  if (! open_indices (primitive, &indices, error) ||
      ! sm_primitive_read (primitive, NULL, "POSITION", 3, FALSE, &primitive->positions, error))
    return FALSE;

  /* Without the decoder, a file that does not require it has plain data too. */
  if (draco_extension (primitive) && ! primitive->positions.data)
    return sm_gltf_refuse_extension (gltf, "KHR_draco_mesh_compression", error);
  if (! list_corners (primitive, &indices, error))
    return FALSE;

  return primitive->n_triangles == 0 ||
         (drop_unused_vertices (primitive, error) &&
          (sm_json_member (attributes, "NORMAL") || shade_flat (primitive, error)));
}

void
sm_primitive_clear (SmPrimitive *primitive)
{
#if SM_HAVE_DRACO
  g_clear_pointer (&primitive->draco, sm_draco_free);
#endif
  sm_accessor_clear (&primitive->positions);
  g_free (primitive->corners);
  g_free (primitive->sources);
  g_free (primitive->flat_normals);
}
