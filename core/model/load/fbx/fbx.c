/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/model/load/fbx/reader.h"

static void
clear_mesh (gpointer data)
{
  SmFbxMesh *mesh = data;

  g_free (mesh->points);
  g_free (mesh->slots);
  g_clear_pointer (&mesh->materials, g_array_unref);
}

static void
clear_slider (gpointer data)
{
  SmFbxSlider *slider = data;

  g_ptr_array_unref (slider->shapes);
  g_free (slider->peaks);
}

static GArray *
new_array (guint size, GDestroyNotify clear)
{
  GArray *array = g_array_new (FALSE, FALSE, size);

  g_array_set_clear_func (array, clear);

  return array;
}

/* Names what is not evaluated. */
static void
warn_of_object (const SmFbxObject *object, SmReport *report)
{
  const gchar *skinning = sm_fbx_text (sm_fbx_child (object->node, "SkinningType"), 0);

  if (sm_fbx_is (object, "Deformer", "VertexCacheDeformer"))
    sm_report_warn (report, _ ("A point cache is ignored. Export it as numbered OBJ files."));
  if (g_str_equal (skinning, "DualQuaternion") || g_str_equal (skinning, "Blend"))
    sm_report_warn (report, _ ("Dual quaternion skinning is evaluated as linear skinning."));
  if (g_str_has_prefix (sm_fbx_text (sm_fbx_child (object->node, "Culling"), 0), "CullingOn"))
    sm_report_warn (report, _ ("Both sides of single-sided faces are drawn. Export as glTF."));
  if (sm_fbx_is (object, "Constraint", NULL))
    sm_report_warn (report, _ ("Constraints are ignored. Bake the animation on export."));
}

static gboolean
read_meshes (SmFbxReader *reader, SmFbxSurfaceFunc add_surfaces, GError **error)
{
  gint64 n_corners = 0;

  for (guint i = 0; i < reader->meshes->len; i++)
    {
      SmFbxMesh *mesh = &g_array_index (reader->meshes, SmFbxMesh, i);

      sm_fbx_read_polygons (reader, mesh);
      n_corners += mesh->n_corners;
      if (! sm_input_check_size (reader->builder->input, 0, n_corners, error))
        return FALSE;
    }

  return n_corners == 0 || reader->tree->fault || add_surfaces (reader, error);
}

static gboolean
read_scene (SmFbxReader *reader, SmFbxSurfaceFunc add_surfaces, GError **error)
{
  sm_fbx_read_nodes (reader);
  sm_fbx_read_sliders (reader);
  if (! (reader->builder->input->flags & SM_LOAD_MOTIONS_ONLY) &&
      ! read_meshes (reader, add_surfaces, error))
    return FALSE;

  sm_fbx_read_motions (reader);
  for (guint i = 0; i < reader->scene->objects->len; i++)
    warn_of_object (reader->scene->objects->pdata[i], reader->builder->report);

  if (! reader->tree->fault)
    return TRUE;

  g_propagate_error (error, g_steal_pointer (&reader->tree->fault));

  return FALSE;
}

gboolean
sm_fbx_read (SmBuilder *builder, SmFbxSurfaceFunc add_surfaces, GError **error)
{
  g_autoptr (SmFbxScene) scene = sm_fbx_scene_new (builder->input, error);
  g_autoptr (GArray)     places = new_array (sizeof (SmFbxPlace), NULL);
  g_autoptr (GArray)     meshes = new_array (sizeof (SmFbxMesh), clear_mesh);
  g_autoptr (GArray)     sliders = new_array (sizeof (SmFbxSlider), clear_slider);
  g_autoptr (GArray)     uses = new_array (sizeof (SmFbxUse), NULL);
  g_autoptr (GHashTable) nodes = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) materials = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) images =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_bytes_unref);
  SmFbxReader reader = { .builder = builder,
                         .scene = scene,
                         .tree = scene ? scene->tree : NULL,
                         .places = places,
                         .nodes = nodes,
                         .meshes = meshes,
                         .sliders = sliders,
                         .materials = materials,
                         .uses = uses,
                         .images = images };

  return scene && read_scene (&reader, add_surfaces, error);
}
