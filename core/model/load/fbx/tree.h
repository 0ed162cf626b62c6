/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An FBX file as a tree of named nodes with values, whether it is binary or text. */

#pragma once

#include "core/model/input.h"

#define SM_FBX_MAX_DEPTH 32 /* of nodes; real files stay below 10 */

typedef enum
{
  SM_FBX_NUMBER,
  SM_FBX_TEXT,
  SM_FBX_BYTES,
  SM_FBX_PLAIN_ARRAY,
  SM_FBX_DEFLATED_ARRAY,
  SM_FBX_TEXT_ARRAY,
} SmFbxKind;

typedef struct
{
  SmFbxKind    kind;
  gchar        element; /* the type code of a binary array's elements */
  gint64       integer; /* a whole number, exactly; or the length of a binary array */
  gdouble      number;
  const gchar *data; /* a text ends in a zero; bytes and arrays lie in the file */
  gsize        size;
} SmFbxValue;

typedef struct
{
  const gdouble *at;
  gsize          length;
} SmFbxNumbers;

typedef struct SmFbxNode SmFbxNode;

struct SmFbxNode
{
  const gchar *name;
  const gchar *place; /* of its name in the file */
  SmFbxNode   *first_child;
  SmFbxNode   *last_child;
  SmFbxNode   *next;
  gdouble     *numbers; /* its array, once that has been asked for */
  gsize        n_numbers;
  guint        n_values;
  SmFbxValue   values[];
};

typedef struct
{
  const SmInput *input;
  gboolean       is_binary;
  gint64         version; /* such as 7400 */
  SmFbxNode     *root;

  /* The first fault that was found. From then on every array is empty, so a reader may go on to its
   * end and look here once. */
  GError *fault;

  GPtrArray    *nodes;
  GStringChunk *texts;
  guint64       spent; /* bytes */
} SmFbxTree;

SmFbxTree *sm_fbx_tree_new (const SmInput *input, GError **error);
void       sm_fbx_tree_free (SmFbxTree *tree);

/* These three take NULL for a node that has nothing. A missing text is empty. */
SmFbxNode   *sm_fbx_child (const SmFbxNode *node, const gchar *name);
const gchar *sm_fbx_text (const SmFbxNode *node, guint index);
gdouble      sm_fbx_number (const SmFbxNode *node, guint index, gdouble fallback);

/* The array of @parent's child of that @name, which belongs to the tree. */
SmFbxNumbers sm_fbx_numbers (SmFbxTree *tree, const SmFbxNode *parent, const gchar *name);

/* A small file can expand to a lot of data, through compression or by using the same data many
 * times. This counts @size bytes of such data against a limit, and returns FALSE if the tree now
 * has a fault. */
gboolean sm_fbx_spend (SmFbxTree *tree, guint64 size);

/* Records that the part of the file called @place is damaged, and returns FALSE. */
gboolean sm_fbx_damaged (SmFbxTree *tree, const gchar *place);

/* For the two parsers. The node gets a copy of its @name, and of the SmFbxValue in @values. */
SmFbxNode *sm_fbx_add_node (SmFbxTree    *tree,
                            SmFbxNode    *parent,
                            const gchar  *name,
                            gsize         name_length,
                            const GArray *values);

/* binary.c */
gboolean sm_fbx_is_binary (GBytes *contents);
void     sm_fbx_parse_binary (SmFbxTree *tree);
gboolean sm_fbx_decode_binary_array (SmFbxTree *tree, SmFbxNode *node);

/* text.c */
void     sm_fbx_parse_text (SmFbxTree *tree);
gboolean sm_fbx_decode_text_array (SmFbxTree *tree, SmFbxNode *node);
