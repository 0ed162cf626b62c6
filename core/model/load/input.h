/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A model's file, read into memory and handed to Assimp from there. */

#pragma once

#include <assimp/cimport.h>
#include <assimp/scene.h>

#include "core/model/model.h"

typedef enum
{
  SM_FORMAT_GLTF,
  SM_FORMAT_FBX,
  SM_FORMAT_COLLADA,
  SM_FORMAT_OBJ,
} SmFormat;

typedef struct
{
  GFile      *file;
  gchar      *name; /* for messages */
  SmFormat    format;
  SmLoadFlags flags;
  GBytes     *contents;

  /* Assimp opens @entry. Names in @served map to bytes, and others to files beside @file. */
  gchar      *entry;
  GHashTable *served;
} SmInput;

typedef const struct aiScene SmAssimpScene;

SmInput *sm_input_open (GFile *file, GError **error);
void     sm_input_free (SmInput *input);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmInput, sm_input_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmAssimpScene, aiReleaseImport)

/* A validated scene of triangles with normals, within the limits. */
SmAssimpScene *sm_input_import (SmInput *input, GError **error);

/* The file that the model calls @path, with slashes of either kind. */
GFile *sm_input_resolve (const SmInput *input, const gchar *path);

/* Reads a regular file that is within the limit of size. */
GBytes *sm_input_read (GFile *file, GError **error);

/* How often the file's bytes hold @text. */
gsize sm_input_mentions (const SmInput *input, const gchar *text);

/* Fails, saying that the file is damaged. @detail is for whoever is asked for help. */
gboolean sm_input_damaged (const SmInput *input, const gchar *detail, GError **error);

gboolean
sm_input_check_size (const SmInput *input, gint64 n_triangles, gint64 n_vertices, GError **error);
