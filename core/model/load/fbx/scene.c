/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/load/fbx/scene.h"

#define FIRST_VALUE 4   /* of a property, after its name, type, label and flags */
#define OBJECT_SIZE 512 /* bytes that an object and its tables take, roughly */

static GHashTable *
index_properties (const SmFbxNode *owner)
{
  const SmFbxNode *list = sm_fbx_child (owner, "Properties70");
  GHashTable      *properties = list ? g_hash_table_new (g_str_hash, g_str_equal) : NULL;

  for (SmFbxNode *each = list ? list->first_child : NULL; each; each = each->next)
    g_hash_table_insert (properties, (gpointer) sm_fbx_text (each, 0), each);

  return properties;
}

static const SmFbxNode *
first_in_section (const SmFbxScene *scene, const gchar *name)
{
  const SmFbxNode *section = sm_fbx_child (scene->tree->root, name);

  return section ? section->first_child : NULL;
}

static void
read_templates (SmFbxScene *scene)
{
  for (const SmFbxNode *each = first_in_section (scene, "Definitions"); each; each = each->next)
    {
      GHashTable *defaults = index_properties (sm_fbx_child (each, "PropertyTemplate"));

      if (defaults)
        g_hash_table_insert (scene->templates, (gpointer) sm_fbx_text (each, 0), defaults);
    }
}

static gint64
read_id (const SmFbxNode *node, guint index)
{
  return node && index < node->n_values ? node->values[index].integer : 0;
}

/* A name is “Type::Name” in a text file. In a binary one the type comes after a zero. */
static SmFbxObject *
add_object (SmFbxScene *scene, const SmFbxNode *node)
{
  SmFbxObject *object = g_new0 (SmFbxObject, 1);
  const gchar *name = sm_fbx_text (node, 1);
  const gchar *colons = scene->tree->is_binary ? NULL : strstr (name, "::");

  object->id = read_id (node, 0);
  object->node = node;
  object->type = node ? node->name : "";
  object->kind = sm_fbx_text (node, 2);
  object->name = colons ? colons + 2 : name;
  object->properties = index_properties (node);
  object->defaults = g_hash_table_lookup (scene->templates, object->type);
  object->sources = g_array_new (FALSE, FALSE, sizeof (SmFbxLink));
  g_ptr_array_add (scene->objects, object);

  return object;
}

static void
free_object (gpointer data)
{
  SmFbxObject *object = data;

  g_clear_pointer (&object->properties, g_hash_table_unref);
  g_array_unref (object->sources);
  g_free (object);
}

static void
add_link (GHashTable *by_id, const SmFbxNode *connection)
{
  SmFbxObject *source = g_hash_table_lookup (by_id, &(gint64) { read_id (connection, 1) });
  SmFbxObject *target = g_hash_table_lookup (by_id, &(gint64) { read_id (connection, 2) });
  SmFbxLink    link = { source, sm_fbx_text (connection, 3) };

  if (! source || ! target)
    return;

  g_array_append_val (target->sources, link);
  if (*link.property && ! source->target.object)
    source->target = (SmFbxLink) { target, link.property };
}

static void
read_objects (SmFbxScene *scene)
{
  g_autoptr (GHashTable) by_id = g_hash_table_new (g_int64_hash, g_int64_equal);

  scene->root = add_object (scene, NULL);
  scene->settings = add_object (scene, sm_fbx_child (scene->tree->root, "GlobalSettings"));
  for (const SmFbxNode *each = first_in_section (scene, "Objects");
       each && sm_fbx_spend (scene->tree, OBJECT_SIZE); each = each->next)
    {
      SmFbxObject *object = add_object (scene, each);

      g_hash_table_replace (by_id, &object->id, object);
    }
  g_hash_table_replace (by_id, &scene->root->id, scene->root);

  for (const SmFbxNode *each = first_in_section (scene, "Connections"); each; each = each->next)
    add_link (by_id, each);
}

SmFbxScene *
sm_fbx_scene_new (const SmInput *input, GError **error)
{
  SmFbxTree       *tree = sm_fbx_tree_new (input, error);
  const SmFbxNode *creator;
  SmFbxScene      *scene;

  if (! tree)
    return NULL;

  creator = sm_fbx_child (sm_fbx_child (tree->root, "FBXHeaderExtension"), "Creator");
  scene = g_new0 (SmFbxScene, 1);
  scene->tree = tree;
  scene->objects = g_ptr_array_new_with_free_func (free_object);
  scene->templates =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_hash_table_unref);
  scene->is_from_blender = g_str_has_prefix (sm_fbx_text (creator, 0), "Blender");
  read_templates (scene);
  read_objects (scene);

  return scene;
}

void
sm_fbx_scene_free (SmFbxScene *scene)
{
  g_ptr_array_unref (scene->objects);
  g_hash_table_unref (scene->templates);
  sm_fbx_tree_free (scene->tree);
  g_free (scene);
}

gboolean
sm_fbx_is (const SmFbxObject *object, const gchar *type, const gchar *kind)
{
  return g_str_equal (object->type, type) && (! kind || g_str_equal (object->kind, kind));
}

GPtrArray *
sm_fbx_list (const SmFbxObject *object, const gchar *type, const gchar *kind)
{
  GPtrArray *found = g_ptr_array_new ();

  for (guint i = 0; i < object->sources->len; i++)
    {
      const SmFbxLink *link = &g_array_index (object->sources, SmFbxLink, i);

      if (! *link->property && sm_fbx_is (link->object, type, kind))
        g_ptr_array_add (found, link->object);
    }

  return found;
}

SmFbxObject *
sm_fbx_find (const SmFbxObject *object, const gchar *property, const gchar *type)
{
  for (guint i = 0; i < object->sources->len; i++)
    {
      const SmFbxLink *link = &g_array_index (object->sources, SmFbxLink, i);

      if (g_str_equal (link->property, property) && sm_fbx_is (link->object, type, NULL))
        return link->object;
    }

  return NULL;
}

gboolean
sm_fbx_has (const SmFbxObject *object, const gchar *property)
{
  return object->properties && g_hash_table_contains (object->properties, property);
}

static const SmFbxNode *
find_property (const SmFbxObject *object, const gchar *property)
{
  GHashTable *table = sm_fbx_has (object, property) ? object->properties : object->defaults;

  return table ? g_hash_table_lookup (table, property) : NULL;
}

gdouble
sm_fbx_get (const SmFbxObject *object, const gchar *property, gdouble fallback)
{
  return sm_fbx_number (find_property (object, property), FIRST_VALUE, fallback);
}

void
sm_fbx_get_vector (const SmFbxObject *object, const gchar *property, gdouble vector[3])
{
  const SmFbxNode *node = find_property (object, property);

  for (gint i = 0; i < 3; i++)
    vector[i] = sm_fbx_number (node, FIRST_VALUE + i, vector[i]);
}

const gchar *
sm_fbx_get_text (const SmFbxObject *object, const gchar *property)
{
  return sm_fbx_text (find_property (object, property), FIRST_VALUE);
}
