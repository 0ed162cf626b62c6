/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/load/builder.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"

/* Vertex colors above this are white, as exporters write where there are none. */
#define MIN_TINT 0.99f

void
sm_builder_place_nodes (SmBuilder *builder)
{
  const SmRig *rig = builder->model->rig;

  for (guint i = 0; i < rig->nodes->len; i++)
    {
      const SmNode *node = sm_rig_node (rig, i);
      SmMatrix      world = node->rest;

      if (node->parent >= 0)
        world =
            sm_matrix_multiply (&g_array_index (builder->worlds, SmMatrix, node->parent), &world);
      g_array_append_val (builder->worlds, world);
    }
}

/* Moves the @count elements that *@array holds to a zeroed block with @room for more. */
static gboolean
enlarge (gpointer array, gsize count, gsize room, gsize size, GError **error)
{
  gpointer old, larger = sm_try_alloc (room, size, error);

  if (! larger)
    return FALSE;

  memcpy (&old, array, sizeof old);
  if (old)
    memcpy (larger, old, count * size);
  g_free (old);
  memcpy (array, &larger, sizeof larger);

  return TRUE;
}

/* Returns whether @room had to grow to hold @count. */
static gboolean
outgrows (gint64 count, gint64 *room)
{
  if (count <= *room)
    return FALSE;

  *room = MAX (count, 2 * *room);

  return TRUE;
}

static gboolean
make_room (SmBuilder *builder, gint64 n_vertices, gint64 n_triangles, GError **error)
{
  SmModel *model = builder->model;
  gsize    used = model->n_vertices;

  if (outgrows (n_vertices, &builder->vertex_room) &&
      ! (enlarge (&model->positions, used, builder->vertex_room, sizeof (SmVector), error) &&
         enlarge (&model->normals, used, builder->vertex_room, sizeof (SmVector), error) &&
         enlarge (&model->uvs, used, builder->vertex_room, sizeof (SmUv), error) &&
         enlarge (&model->second_uvs, used, builder->vertex_room, sizeof (SmUv), error) &&
         (! model->colors ||
          enlarge (&model->colors, used, builder->vertex_room, sizeof (SmVector), error))))
    return FALSE;

  if (outgrows (n_triangles, &builder->triangle_room) &&
      ! enlarge (&model->triangles, model->n_triangles, builder->triangle_room,
                 sizeof *model->triangles, error))
    return FALSE;

  return ! outgrows (model->n_parts + 1, &builder->part_room) ||
         enlarge (&model->parts, model->n_parts, builder->part_room, sizeof (SmPart), error);
}

static void
whiten (SmModel *model, gint first)
{
  for (gint v = first; model->colors && v < model->n_vertices; v++)
    model->colors[v] = (SmVector) { 1, 1, 1 };
}

SmPart *
sm_builder_add_part (SmBuilder   *builder,
                     const gchar *name,
                     gint         node,
                     gint64       n_vertices,
                     gint64       n_triangles,
                     GError     **error)
{
  SmModel *model = builder->model;
  gint64   all_vertices = model->n_vertices + n_vertices,
         all_triangles = model->n_triangles + n_triangles;
  SmPart   *part;
  SmBinding binding = { .node = node };

  if (! sm_input_check_size (builder->input, all_triangles, all_vertices, error) ||
      ! make_room (builder, all_vertices, all_triangles, error))
    return NULL;

  part = &model->parts[model->n_parts++];
  *part = (SmPart) {
    .name = g_utf8_make_valid (name, -1),
    .node = node,
    .first_vertex = model->n_vertices,
    .n_vertices = n_vertices,
    .first_triangle = model->n_triangles,
    .n_triangles = n_triangles,
    .transform = g_array_index (builder->worlds, SmMatrix, node),
  };
  model->n_vertices = all_vertices;
  model->n_triangles = all_triangles;
  whiten (model, part->first_vertex);

  binding.targets = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_array_append_val (model->rig->bindings, binding);

  return part;
}

SmBinding *
sm_builder_last_binding (const SmBuilder *builder)
{
  return &g_array_index (builder->model->rig->bindings, SmBinding, builder->model->n_parts - 1);
}

SmVector *
sm_builder_add_colors (SmBuilder *builder, GError **error)
{
  SmModel *model = builder->model;

  if (! model->colors)
    {
      model->colors = sm_try_alloc (builder->vertex_room, sizeof (SmVector), error);
      whiten (model, 0);
    }

  return model->colors ? model->colors + model->parts[model->n_parts - 1].first_vertex : NULL;
}

SmMaterial *
sm_builder_add_material (SmBuilder *builder, const gchar *name)
{
  SmModel *model = builder->model;

  model->materials = g_renew (SmMaterial, model->materials, model->n_materials + 1);
  model->materials[model->n_materials] = (SmMaterial) {
    .name = *name ? g_utf8_make_valid (name, -1) : g_strdup (_ ("Unnamed")),
    .color = { 1, 1, 1, 1 },
  };

  return &model->materials[model->n_materials++];
}

/* Baked motions have keys a frame apart, even where they leave some out. */
static gdouble
guess_fps (const GArray *tracks)
{
  gdouble fps = 0;

  for (guint i = 0; i < tracks->len; i++)
    {
      const SmTrack *track = &g_array_index (tracks, SmTrack, i);

      for (guint key = 1; key < track->times->len; key++)
        fps = fmax (fps, 1 / (sm_track_time (track, key) - sm_track_time (track, key - 1)));
    }

  return fps > SM_MIN_FPS - 0.5 && fps < SM_MAX_FPS + 0.5 && fabs (fps - round (fps)) < 0.005 * fps
             ? round (fps)
             : SM_DEFAULT_FPS;
}

/* Also sets the start and the duration. A lone key only holds a value, so its time does not count.
 */
static void
start_at_zero (SmMotion *motion)
{
  GArray *tracks = motion->tracks;
  gdouble start = INFINITY, end = -INFINITY;

  for (guint i = 0; i < tracks->len; i++)
    {
      const SmTrack *track = &g_array_index (tracks, SmTrack, i);

      if (track->times->len > 1)
        {
          start = fmin (start, sm_track_time (track, 0));
          end = fmax (end, sm_track_time (track, track->times->len - 1));
        }
    }

  if (! isfinite (end - start) || end < start)
    return;

  for (guint i = 0; i < tracks->len; i++)
    {
      GArray *times = g_array_index (tracks, SmTrack, i).times;

      for (guint key = 0; key < times->len; key++)
        g_array_index (times, gdouble, key) -= start;
    }

  motion->start = start;
  motion->duration = end - start;
}

void
sm_builder_add_motion (SmBuilder *builder, const gchar *name, GArray *tracks, gdouble fps)
{
  SmMotion motion = { .tracks = tracks };

  for (guint i = tracks->len; i-- > 0;)
    if (g_array_index (tracks, SmTrack, i).times->len == 0)
      g_array_remove_index_fast (tracks, i);

  if (tracks->len == 0)
    {
      g_array_unref (tracks);
      return;
    }

  start_at_zero (&motion);
  motion.name = g_strdup (name);
  motion.fps = fps > 0 ? fps : guess_fps (tracks);
  sm_model_add_motion (builder->model, &motion);
}

static gboolean
check_coordinates (const SmModel *model, GError **error)
{
  for (const SmPart *part = model->parts; part && part < model->parts + model->n_parts; part++)
    for (gint v = part->first_vertex; v < part->first_vertex + part->n_vertices; v++)
      if (! isfinite (model->positions[v].x + model->positions[v].y + model->positions[v].z +
                      model->uvs[v].u + model->uvs[v].v))
        return sm_fail (error, SM_ERROR_INPUT,
                        _ ("In “%s”, the mesh “%s” has coordinates that are infinite or not "
                           "numbers. Repair the mesh and export it again."),
                        model->name, part->name);

  return TRUE;
}

/* Scripts ask for parts by name, so these are not translated. */
static void
name_parts (SmModel *model)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);

  for (gint i = 0, number = 0; i < model->n_parts; i++)
    {
      SmPart           *part = &model->parts[i];
      g_autofree gchar *wish = part->name;

      if (i > 0 && part->node == part[-1].node)
        {
          part->name = g_strdup (part[-1].name);
          continue;
        }

      number++;
      part->name = *wish ? g_strdup (wish) : g_strdup_printf ("Mesh %d", number);
      while (g_hash_table_contains (taken, part->name))
        {
          g_autofree gchar *clashing = part->name;

          part->name = g_strdup_printf ("%s (%d)", clashing, number);
        }
      g_hash_table_add (taken, part->name);
    }
}

static void
drop_unused_materials (SmModel *model)
{
  gint                 count = model->n_materials;
  g_autofree gboolean *used = g_new0 (gboolean, count);
  g_autofree gint     *places = g_new0 (gint, count);

  for (gint i = 0; i < model->n_parts; i++)
    used[model->parts[i].material] = TRUE;

  model->n_materials = 0;
  for (gint i = 0; i < count; i++)
    if (used[i])
      model->materials[places[i] = model->n_materials++] = model->materials[i];
    else
      sm_material_clear (&model->materials[i]);

  for (gint i = 0; i < model->n_parts; i++)
    model->parts[i].material = places[model->parts[i].material];
}

static void
drop_white_colors (SmModel *model)
{
  for (gint v = 0; model->colors && v < model->n_vertices; v++)
    if (MIN (model->colors[v].x, MIN (model->colors[v].y, model->colors[v].z)) < MIN_TINT)
      return;

  g_clear_pointer (&model->colors, g_free);
}

static gboolean
complete_material (const SmInput *input, SmMaterial *material, SmReport *report, GError **error)
{
  SmTexture *textures[] = { &material->base, &material->glow, &material->opacity };

  for (gsize i = 0; i < G_N_ELEMENTS (textures); i++)
    if (textures[i]->path)
      textures[i]->bytes =
          sm_shelf_fetch_texture (input->shelf, textures[i]->path, &textures[i]->failure);

  if (! (input->flags & SM_LOAD_SOLID))
    return sm_material_find_cutout (material, report, error);

  material->single_sided = FALSE;

  return TRUE;
}

SmModel *
sm_model_build (SmInput *input, SmReaderFunc reader, SmReport *report, GError **error)
{
  g_autoptr (SmModel) model = g_atomic_rc_box_new0 (SmModel);
  g_autoptr (GArray)  worlds = g_array_new (FALSE, FALSE, sizeof (SmMatrix));
  SmBuilder builder = { .input = input, .model = model, .report = report, .worlds = worlds };

  model->name = g_strdup (input->name);
  model->rig = sm_rig_new ();
  if (! reader (&builder, error))
    return NULL;

  if (model->n_triangles == 0 && ! (input->flags & SM_LOAD_MOTIONS_ONLY))
    {
      sm_input_has_no_faces (input, model->n_motions > 0, error);
      return NULL;
    }

  name_parts (model);
  if (! check_coordinates (model, error))
    return NULL;

  drop_white_colors (model);
  drop_unused_materials (model);
  for (gint i = 0; i < model->n_materials && ! input->is_later_frame; i++)
    if (! complete_material (input, &model->materials[i], report, error))
      return NULL;

  return g_steal_pointer (&model);
}
