/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/load/fbx/tree.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"

#define OLDEST_VERSION 7100 /* FBX 2011 */
#define MAX_SPENT_MIB  1536
#define TEXT_BLOCK     65536 /* bytes */

gboolean
sm_fbx_spend (SmFbxTree *tree, guint64 size)
{
  const guint64 limit = (guint64) MAX_SPENT_MIB << 20;

  if (tree->fault)
    return FALSE;

  tree->spent += MIN (size, limit + 1);

  return tree->spent <= limit || sm_fail (&tree->fault, SM_ERROR_LIMIT,
                                          _ ("“%s” unpacks to more than the limit of %d MiB. "
                                             "Export fewer meshes or clips."),
                                          tree->input->name, MAX_SPENT_MIB);
}

gboolean
sm_fbx_damaged (SmFbxTree *tree, const gchar *place)
{
  return ! tree->fault && sm_input_damaged (tree->input, place, &tree->fault);
}

static void
free_node (gpointer node)
{
  g_free (((SmFbxNode *) node)->numbers);
  g_free (node);
}

SmFbxNode *
sm_fbx_add_node (SmFbxTree    *tree,
                 SmFbxNode    *parent,
                 const gchar  *name,
                 gsize         name_length,
                 const GArray *values)
{
  SmFbxNode *node = g_malloc0 (sizeof *node + values->len * sizeof (SmFbxValue));

  g_ptr_array_add (tree->nodes, node);
  node->name = g_string_chunk_insert_len (tree->texts, name, name_length);
  node->place = name;
  node->n_values = values->len;
  for (guint i = 0; i < values->len; i++)
    {
      SmFbxValue *value = &node->values[i];

      *value = g_array_index (values, SmFbxValue, i);
      if (value->kind == SM_FBX_TEXT)
        value->data = g_string_chunk_insert_len (tree->texts, value->data, value->size);
    }

  *(parent->last_child ? &parent->last_child->next : &parent->first_child) = node;
  parent->last_child = node;

  return sm_fbx_spend (tree, sizeof *node) ? node : NULL;
}

static gboolean
check_tree (SmFbxTree *tree, GError **error)
{
  const SmFbxNode *header = sm_fbx_child (tree->root, "FBXHeaderExtension");

  if (! tree->is_binary && ! header)
    return sm_input_misnamed (tree->input, error);

  if (! tree->is_binary)
    tree->version = CLAMP (sm_fbx_number (sm_fbx_child (header, "FBXVersion"), 0, 0), 0, G_MAXINT);
  if (tree->version > 0 && tree->version < OLDEST_VERSION)
    return sm_fail (
        error, SM_ERROR_INPUT,
        _ ("“%s” is older than FBX 2011. Export it again in a newer version, or as glTF."),
        tree->input->name);

  if (! sm_fbx_child (tree->root, "Connections"))
    sm_fbx_damaged (tree, "Connections");
  if (! tree->fault)
    return TRUE;

  g_propagate_error (error, g_steal_pointer (&tree->fault));

  return FALSE;
}

SmFbxTree *
sm_fbx_tree_new (const SmInput *input, GError **error)
{
  SmFbxTree *tree = g_new0 (SmFbxTree, 1);

  tree->input = input;
  tree->is_binary = sm_fbx_is_binary (input->contents);
  tree->root = g_new0 (SmFbxNode, 1);
  tree->root->name = "FBX";
  tree->nodes = g_ptr_array_new_with_free_func (free_node);
  tree->texts = g_string_chunk_new (TEXT_BLOCK);

  if (tree->is_binary)
    sm_fbx_parse_binary (tree);
  else
    sm_fbx_parse_text (tree);

  if (check_tree (tree, error))
    return tree;

  sm_fbx_tree_free (tree);

  return NULL;
}

void
sm_fbx_tree_free (SmFbxTree *tree)
{
  g_free (tree->root);
  g_clear_error (&tree->fault);
  g_ptr_array_unref (tree->nodes);
  g_string_chunk_free (tree->texts);
  g_free (tree);
}

SmFbxNode *
sm_fbx_child (const SmFbxNode *node, const gchar *name)
{
  SmFbxNode *child = node ? node->first_child : NULL;

  while (child && ! g_str_equal (child->name, name))
    child = child->next;

  return child;
}

static gboolean
has_value (const SmFbxNode *node, guint index, SmFbxKind kind)
{
  return node && index < node->n_values && node->values[index].kind == kind;
}

const gchar *
sm_fbx_text (const SmFbxNode *node, guint index)
{
  return has_value (node, index, SM_FBX_TEXT) ? node->values[index].data : "";
}

gdouble
sm_fbx_number (const SmFbxNode *node, guint index, gdouble fallback)
{
  return has_value (node, index, SM_FBX_NUMBER) && isfinite (node->values[index].number)
             ? node->values[index].number
             : fallback;
}

SmFbxNumbers
sm_fbx_numbers (SmFbxTree *tree, const SmFbxNode *parent, const gchar *name)
{
  SmFbxNode *node = sm_fbx_child (parent, name);

  if (! node || node->n_values == 0 || node->values[0].kind < SM_FBX_PLAIN_ARRAY || tree->fault)
    return (SmFbxNumbers) { 0 };

  if (! node->numbers && ! (tree->is_binary ? sm_fbx_decode_binary_array (tree, node)
                                            : sm_fbx_decode_text_array (tree, node)))
    return (SmFbxNumbers) { 0 };

  return (SmFbxNumbers) { node->numbers, node->n_numbers };
}
