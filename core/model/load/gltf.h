/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Assimp reads a glTF file's meshes and materials, but its clips are read here: Assimp drops step
 * and cubic interpolation and negative weights, and confuses nodes that share a name or have none.
 */

#pragma once

#include "core/io/json.h"
#include "core/model/load/loader.h"

typedef struct
{
  SmInput    *input;
  JsonObject *document;
  JsonArray  *animations; /* taken out of the document; may be NULL */
  GPtrArray  *buffers;    /* of GBytes */
} SmGltf;

/* Reads the document and its buffers, and makes @input serve a form that Assimp reads rightly. */
SmGltf *sm_gltf_open (SmInput *input, GError **error);
void    sm_gltf_free (SmGltf *gltf);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmGltf, sm_gltf_free)

/* An accessor's numbers, as an array of gfloat; NULL if it is malformed. */
GArray *sm_gltf_read_accessor (const SmGltf *gltf, gint64 index);

gboolean sm_gltf_load_clips (const SmGltf *gltf, SmLoader *loader, GError **error);

/* An index, count or offset: never negative, unless it is missing and @fallback is. */
gint64 sm_json_index (JsonObject *object, const gchar *name, gint64 fallback);

/* The object at @index in the document's list of that name. */
JsonObject *sm_gltf_item (const SmGltf *gltf, const gchar *list, gint64 index);
