/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The point and the material of each corner of a mesh. */

#include "core/base/error.h"
#include "core/model/load/fbx/reader.h"

/* Returns the slot of the material that the file numbers @stated. @slots holds 1 + the slot of each
 * of the model's @materials, and then that of the default one. */
static guint
find_slot (SmFbxReader     *reader,
           SmFbxMesh       *mesh,
           const GPtrArray *materials,
           guint           *slots,
           gdouble          stated)
{
  guint index = stated >= 0 && stated < materials->len ? (guint) stated : materials->len;

  if (slots[index] == 0)
    {
      gint material =
          sm_fbx_add_material (reader, index < materials->len ? materials->pdata[index] : NULL);

      g_array_append_val (mesh->materials, material);
      slots[index] = mesh->materials->len;
    }

  return slots[index] - 1;
}

void
sm_fbx_read_polygons (SmFbxReader *reader, SmFbxMesh *mesh)
{
  SmFbxTree            *tree = reader->tree;
  const SmFbxNode      *layer = sm_fbx_child (mesh->geometry->node, "LayerElementMaterial");
  SmFbxNumbers          stated = sm_fbx_numbers (tree, layer, "Materials");
  SmFbxNumbers          corners = sm_fbx_numbers (tree, mesh->geometry->node, "PolygonVertexIndex");
  g_autoptr (GPtrArray) materials = sm_fbx_list (mesh->place.model, "Material", NULL);
  g_autofree guint     *slots = g_new0 (guint, materials->len + 1);

  if (g_str_equal (sm_fbx_text (sm_fbx_child (layer, "MappingInformationType"), 0), "AllSame"))
    stated.length = MIN (stated.length, 1);

  mesh->materials = g_array_new (FALSE, FALSE, sizeof (gint));
  mesh->n_points = sm_fbx_numbers (tree, mesh->geometry->node, "Vertices").length / 3;
  if (corners.length == 0 || ! sm_fbx_spend (tree, corners.length * 2 * sizeof (guint)))
    return;

  mesh->points = sm_try_alloc (corners.length, sizeof (guint), &tree->fault);
  mesh->slots = mesh->points ? sm_try_alloc (corners.length, sizeof (guint), &tree->fault) : NULL;

  for (gsize i = 0, polygon = 0; mesh->slots && i < corners.length; i++)
    {
      /* The last corner of a polygon has the bits of its number flipped. */
      gdouble point = corners.at[i] < 0 ? -corners.at[i] - 1 : corners.at[i];

      if (! (point >= 0 && point < mesh->n_points))
        {
          sm_fbx_damaged (tree, "PolygonVertexIndex");
          return;
        }

      mesh->points[i] = point;
      mesh->slots[i] =
          find_slot (reader, mesh, materials, slots,
                     stated.length > 0 ? stated.at[MIN (polygon, stated.length - 1)] : 0);
      mesh->n_corners++;
      polygon += corners.at[i] < 0;
    }
}
