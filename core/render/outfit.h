/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Which of a model's parts are drawn, and in which piece: the body, or a piece of gear. */

#pragma once

#include "core/base/option.h"
#include "core/model/model.h"

#define SM_MAX_GEAR   64
#define SM_PIECE_OFF  (-1)
#define SM_PIECE_BODY 0

/* Each is a list of the names of mesh nodes, and may be NULL. */
typedef struct
{
  GStrv parts; /* all, if empty */
  GStrv gear;
  GStrv gear_off;
} SmOutfitOptions;

extern const SmOption sm_outfit_options[];

typedef struct
{
  gint        *pieces; /* for each part of the model: its piece, or SM_PIECE_OFF */
  gint         n_pieces;
  const gchar *names[1 + SM_MAX_GEAR];  /* the model's strings; NULL for the body */
  gboolean     hidden[1 + SM_MAX_GEAR]; /* rendered, but not worn at first */
} SmOutfit;

/* Gear is in the model's order. @model must outlive the outfit. */
SmOutfit *sm_outfit_new (const SmModel *model, const SmOutfitOptions *options, GError **error);
void      sm_outfit_free (SmOutfit *outfit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmOutfit, sm_outfit_free)

/* Returns an outfit in which everything that @outfit wears at first is one piece. */
SmOutfit *sm_outfit_merge (const SmOutfit *outfit, const SmModel *model);

/* These two take NULL for the whole model as one piece. */
static inline gint
sm_outfit_count_pieces (const SmOutfit *outfit)
{
  return outfit ? outfit->n_pieces : 1;
}

static inline gint
sm_outfit_get_piece (const SmOutfit *outfit, gint part)
{
  return outfit ? outfit->pieces[part] : SM_PIECE_BODY;
}

/* The names of the mesh nodes, in the model's order. The strings are the model's. */
GPtrArray *sm_model_list_mesh_nodes (const SmModel *model);
