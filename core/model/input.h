/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A model's file, read into memory, and what is said of one that cannot be used. */

#pragma once

#include "core/model/model.h"
#include "core/model/shelf.h"

typedef enum
{
  SM_FORMAT_GLTF,
  SM_FORMAT_FBX,
  SM_FORMAT_COLLADA,
  SM_FORMAT_OBJ,
  SM_FORMAT_BVH,
} SmFormat;

typedef struct
{
  SmShelf    *shelf; /* borrowed */
  gchar      *name;  /* for messages */
  SmFormat    format;
  SmLoadFlags flags;
  GBytes     *contents;
  gboolean    is_later_frame; /* of a sequence, so that only its shape counts */

  GHashTable *served; /* maps the name of each file given to Assimp to its GBytes */
} SmInput;

/* @name is one that @shelf lists. */
SmInput *sm_input_open (SmShelf *shelf, const gchar *name, SmLoadFlags flags, GError **error);
void     sm_input_free (SmInput *input);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmInput, sm_input_free)

/* Returns @text without its byte order mark, which would make Assimp drop the first line. */
GBytes *sm_input_skip_mark (GBytes *text);

/* How often the file holds @text. */
gsize sm_input_mentions (const SmInput *input, const gchar *text);

/* Fails, saying that the file is damaged. @detail is meant for whoever the user asks for help. */
gboolean sm_input_damaged (const SmInput *input, const gchar *detail, GError **error);

/* The start of a library's message, as valid text. */
gchar *sm_input_shorten (const gchar *detail);

/* These fail too: for a file that is of another format altogether, and for one with no mesh. */
gboolean sm_input_misnamed (const SmInput *input, GError **error);
gboolean sm_input_has_no_faces (const SmInput *input, gboolean has_motions, GError **error);

gboolean
sm_input_check_size (const SmInput *input, gint64 n_triangles, gint64 n_vertices, GError **error);
