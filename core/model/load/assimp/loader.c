/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/model/load/assimp/loader.h"

gboolean
sm_assimp_read (SmBuilder *builder, GError **error)
{
  g_autoptr (SmAssimpScene) scene = sm_assimp_import (builder->input, error);
  g_autoptr (GPtrArray)     scene_nodes = g_ptr_array_new ();
  g_autoptr (GHashTable)    node_names = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GArray)        mappings = g_array_new (FALSE, FALSE, sizeof (SmUvMapping));
  SmLoader                  loader = { .builder = builder,
                                       .input = builder->input,
                                       .model = builder->model,
                                       .report = builder->report,
                                       .scene = scene,
                                       .scene_nodes = scene_nodes,
                                       .node_names = node_names,
                                       .mappings = mappings };

  if (scene && sm_collada_join_animations (loader.input, scene))
    {
      aiReleaseImport (scene);
      loader.scene = scene = sm_assimp_import (loader.input, error);
    }
  if (! scene)
    return FALSE;

  sm_load_nodes (&loader);
  if (! (loader.input->flags & SM_LOAD_MOTIONS_ONLY))
    {
      sm_load_materials (&loader);
      if (! sm_load_meshes (&loader, error))
        return FALSE;
    }

  sm_load_motions (&loader);
  if (loader.input->format == SM_FORMAT_OBJ)
    sm_obj_check_library (&loader);
  if (loader.input->format == SM_FORMAT_COLLADA && ! sm_assimp_is_recognized (loader.input))
    sm_report_warn (loader.report,
                    _ ("“%s” is not saved as UTF-8, so its clips and materials may be "
                       "read wrongly. Save it as UTF-8, or export it as glTF."),
                    loader.input->name);
  if (loader.input->format == SM_FORMAT_COLLADA && loader.model->rig->weights->len > 0)
    sm_report_warn (loader.report, _ ("Morph targets in Collada files may be evaluated wrongly. "
                                      "Export as glTF or FBX."));

  return TRUE;
}
