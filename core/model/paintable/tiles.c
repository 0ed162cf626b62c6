/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The layout that follows the model's own UVs: each material's whole texture is a tile. */

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/io/deflate.h"
#include "core/model/paintable/layout.h"

#define PLAIN_SIDE      256 /* of a skin with no textures */
#define PLAIN_TILE_SIDE 32  /* of a flat color that is added later */

/* How far a UV is kept from the origin. A float has no texels left beyond that. */
#define MAX_UV 1e6f

/* How far a UV may be off from rounding. */
#define SAME_UV 1e-4f

static SmTile
make_tile (const SmMaterial *material, SmRect place)
{
  const gchar *name = material->name ? material->name : "";

  return (SmTile) { place,
                    { material->wrap[0], material->wrap[1] },
                    sm_crc32 (0, name, strlen (name)) };
}

static gboolean
measure (const SmMaterial *material, SmRect *size, GError **error)
{
  g_autoptr (SmRaster) look = sm_material_paint (material, NULL, error);

  if (look)
    *size = (SmRect) { .width = look->width, .height = look->height };

  return look != NULL;
}

/* In the grid that Render Model gives separate materials, so that their skins fit each other. */
static gboolean
place_first_tiles (SmPaintable *self, gint *tile_of_material, GError **error)
{
  const SmModel *model = self->model;
  gint           columns = 1, rows = 1, width = 1, height = 1;

  while (columns * rows < model->n_materials)
    *(columns == rows ? &columns : &rows) *= 2;

  for (gint i = 0; i < model->n_materials; i++)
    {
      SmRect size;

      if (! measure (&model->materials[i], &size, error))
        return FALSE;
      width = MAX (width, size.width);
      height = MAX (height, size.height);
    }

  if (width * height == 1)
    {
      width = MAX (PLAIN_SIDE / columns, 1);
      height = MAX (PLAIN_SIDE / rows, 1);
    }
  width = MIN (width, SM_PAINTABLE_MAX_GROWN_SIDE / columns);
  height = MIN (height, SM_PAINTABLE_MAX_GROWN_SIDE / rows);

  for (gint i = 0; i < model->n_materials; i++)
    {
      SmTile tile =
          make_tile (&model->materials[i],
                     (SmRect) { i % columns * width, i / columns * height, width, height });

      tile_of_material[i] = i;
      g_array_append_val (self->tiles, tile);
    }

  sm_paintable_resize (self, columns * width, rows * height);

  return TRUE;
}

/* Gives the materials of a mesh the tiles that it had, where no other material has taken them. */
static void
claim_tiles (SmPaintable        *self,
             const SmLayoutMesh *mesh,
             const SmPaintable  *old,
             gboolean            by_name,
             gint               *tile_of_material,
             guint8             *claimed)
{
  const SmLayoutMesh *was = sm_paintable_mesh (old, mesh->origin);

  for (gint i = mesh->first_part; i < mesh->end_part; i++)
    {
      gint   material = self->model->parts[i].material;
      SmTile wanted = make_tile (&self->model->materials[material], (SmRect) { 0 });

      for (gint t = was->first; t < was->first + was->count && tile_of_material[material] < 0; t++)
        {
          gint    index = old->chart_of_triangle[t];
          SmTile *tile = sm_paintable_tile (self, index);

          if (claimed[index] || (by_name && tile->name != wanted.name))
            continue;

          wanted.place = tile->place;
          *tile = wanted;
          claimed[index] = TRUE;
          tile_of_material[material] = index;
        }
    }
}

/* In rows below all that the skin had. */
static gboolean
add_tiles (SmPaintable *self, gint *tile_of_material, GError **error)
{
  gint x = 0, y = self->height, width = self->width, height = self->height;

  for (gint i = 0; i < self->model->n_materials && height <= SM_PAINTABLE_MAX_GROWN_SIDE; i++)
    {
      SmTile tile = make_tile (&self->model->materials[i], (SmRect) { 0 });

      if (tile_of_material[i] >= 0)
        continue;
      if (! measure (&self->model->materials[i], &tile.place, error))
        return FALSE;

      if (tile.place.width * tile.place.height == 1)
        tile.place.width = tile.place.height = PLAIN_TILE_SIDE;
      if (x + tile.place.width > width)
        {
          x = 0;
          y = height;
        }

      tile.place.x = x;
      tile.place.y = y;
      x += tile.place.width;
      width = MAX (width, x);
      height = MAX (height, y + tile.place.height);
      tile_of_material[i] = self->tiles->len;
      g_array_append_val (self->tiles, tile);
    }

  return sm_paintable_resize (self, width, height) ||
         sm_fail (error, SM_ERROR_LIMIT, _ ("The skin cannot grow any more."));
}

static gfloat
tame (gfloat uv)
{
  return isnan (uv) ? 0 : CLAMP (uv, -MAX_UV, MAX_UV);
}

/* Returns whether the triangles of @mesh lie where they lay. */
static gboolean
read_uvs (SmPaintable *self, const SmLayoutMesh *mesh, const gint *tile_of_material)
{
  gboolean same = TRUE;

  for (const SmPart *part = &self->model->parts[mesh->first_part];
       part < &self->model->parts[mesh->end_part]; part++)
    for (gint t = part->first_triangle; t < part->first_triangle + part->n_triangles; t++)
      {
        SmFace face = sm_face_new (self->model, part, t);

        same &= self->chart_of_triangle[t] == tile_of_material[part->material];
        self->chart_of_triangle[t] = tile_of_material[part->material];
        for (gint i = 0; i < 3; i++)
          {
            SmVector uv = { tame (face.uvs[i].u), tame (face.uvs[i].v), 0 };

            same &= sm_vector_length (sm_vector_subtract (uv, self->corners[t][i])) <= SAME_UV;
            self->corners[t][i] = uv;
          }
      }

  return same;
}

/* Paint follows the UVs, so a mesh that was only reshaped on them has not moved on the skin. */
static gboolean
has_same_uvs (const SmPaintable *self, const SmLayoutMesh *mesh, const SmPaintable *old)
{
  const SmLayoutMesh *was = sm_paintable_mesh (old, mesh->origin);

  for (gint t = mesh->first; t < mesh->first + mesh->count; t++)
    if (self->chart_of_triangle[t] >= (gint) old->tiles->len)
      return FALSE;

  return mesh->count == was->count &&
         sm_triangles_match (self->corners + mesh->first, old->corners + was->first, was->count,
                             NULL);
}

gboolean
sm_paintable_place_tiles (SmPaintable *self, const SmPaintable *old, GError **error)
{
  g_autofree gint   *tile_of_material = g_new (gint, self->model->n_materials);
  g_autofree guint8 *claimed = g_malloc0 (self->tiles->len + 1);

  memset (tile_of_material, -1, self->model->n_materials * sizeof (gint));
  for (gint pass = 0; old && pass < 2; pass++)
    for (guint i = 0; i < self->meshes->len; i++)
      if (sm_paintable_mesh (self, i)->origin >= 0)
        claim_tiles (self, sm_paintable_mesh (self, i), old, pass == 0, tile_of_material, claimed);

  if (! (old ? add_tiles : place_first_tiles) (self, tile_of_material, error))
    return FALSE;

  for (guint i = 0; i < self->meshes->len; i++)
    {
      SmLayoutMesh *mesh = sm_paintable_mesh (self, i);
      gboolean      same = read_uvs (self, mesh, tile_of_material);

      if (old && mesh->fate == SM_MESH_SAME && ! same)
        mesh->fate = SM_MESH_CHANGED;
      else if (old && mesh->fate == SM_MESH_CHANGED && has_same_uvs (self, mesh, old))
        mesh->fate = SM_MESH_SAME;
    }

  return TRUE;
}
