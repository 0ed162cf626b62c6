/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A glTF file's JSON and the bytes that it points to. Every index and range is checked here. */

#pragma once

#include "core/io/json.h"
#include "core/model/input.h"
#include "core/model/optional.h"

typedef struct
{
  SmInput    *input;
  JsonObject *root;

  GBytes     *binary; /* a GLB file's own buffer, or NULL */
  GHashTable *read;   /* the JsonObject of a buffer or a view, to its GBytes */
  gint64      n_unpacked_bytes;
} SmGltf;

/* Fails for another version, or where an extension that the file requires is unknown. */
gboolean sm_gltf_open (SmGltf *gltf, SmInput *input, GError **error);
void     sm_gltf_clear (SmGltf *gltf);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SmGltf, sm_gltf_clear)

/* The object at @index in the document's list of that name, or NULL. */
JsonObject *sm_gltf_item (const SmGltf *gltf, const gchar *list, gint64 index);

/* The same for the index that is @owner's @member. */
JsonObject *
sm_gltf_follow (const SmGltf *gltf, JsonObject *owner, const gchar *member, const gchar *list);

JsonObject *sm_gltf_extension (JsonObject *owner, const gchar *name);

/* The bytes of a buffer view, decompressed if need be. They belong to @gltf. */
GBytes *sm_gltf_read_view (SmGltf *gltf, gint64 index, GError **error);

/* The bytes that @uri holds itself, or NULL if it names a file. */
GBytes *sm_gltf_decode_uri (const gchar *uri);

/* The path that @uri spells. */
gchar *sm_gltf_get_path (const gchar *uri);

/* A small file can expand to a lot of data, through compression or by using the same data many
 * times. Both functions count @size bytes of such data against a limit. The second also allocates
 * them, zeroed. */
gboolean sm_gltf_charge (SmGltf *gltf, gint64 size, GError **error);
gpointer sm_gltf_alloc (SmGltf *gltf, gint64 size, GError **error);

/* Fails, saying that the file is damaged at @list[@index]. */
gboolean sm_gltf_damaged (const SmGltf *gltf, const gchar *list, gint64 index, GError **error);

/* Fails, saying that the file needs an extension that this build lacks. */
gboolean sm_gltf_refuse_extension (const SmGltf *gltf, const gchar *name, GError **error);

/* meshopt.c: decodes @packed as a view's @extension describes. */
GBytes *sm_gltf_unpack_view (SmGltf     *gltf,
                             gint64      view,
                             JsonObject *extension,
                             GBytes     *packed,
                             GError    **error);
