/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The objects of an FBX file, with their properties and the links between them. */

#pragma once

#include "core/model/load/fbx/tree.h"

typedef struct SmFbxObject SmFbxObject;

typedef struct
{
  SmFbxObject *object;
  const gchar *property; /* empty for a link to the object as a whole */
} SmFbxLink;

struct SmFbxObject
{
  gint64           id;
  const SmFbxNode *node;
  const gchar     *type; /* such as "Deformer" */
  const gchar     *kind; /* such as "Skin" */
  const gchar     *name;
  GHashTable      *properties; /* from a name to its SmFbxNode; may be NULL */
  GHashTable      *defaults;   /* likewise, shared by all objects of its type */
  GArray          *sources;    /* of SmFbxLink: what is linked to it, in the file's order */
  SmFbxLink        target;     /* the first property to which it is linked */
};

typedef struct
{
  SmFbxTree   *tree;
  GPtrArray   *objects; /* @root and @settings, and then the rest in the file's order */
  SmFbxObject *root;
  SmFbxObject *settings;
  GHashTable  *templates; /* from a type to its defaults */
  gboolean     is_from_blender;
} SmFbxScene;

SmFbxScene *sm_fbx_scene_new (const SmInput *input, GError **error);
void        sm_fbx_scene_free (SmFbxScene *scene);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmFbxScene, sm_fbx_scene_free)

/* A @kind of NULL stands for any. */
gboolean sm_fbx_is (const SmFbxObject *object, const gchar *type, const gchar *kind);

/* The objects of that @type and @kind that are linked to @object as a whole. */
GPtrArray *sm_fbx_list (const SmFbxObject *object, const gchar *type, const gchar *kind);

/* The first object of that @type that is linked to the @property of @object, or NULL. */
SmFbxObject *sm_fbx_find (const SmFbxObject *object, const gchar *property, const gchar *type);

/* Whether @object states that property itself. */
gboolean sm_fbx_has (const SmFbxObject *object, const gchar *property);

/* These fall back on the defaults of the object's type. Without those, @vector stays as it is. */
gdouble sm_fbx_get (const SmFbxObject *object, const gchar *property, gdouble fallback);
void    sm_fbx_get_vector (const SmFbxObject *object, const gchar *property, gdouble vector[3]);
const gchar *sm_fbx_get_text (const SmFbxObject *object, const gchar *property);
