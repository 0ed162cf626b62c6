/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a recipe's "bones" and "props" do to the model of an assembly. */

#pragma once

#include "core/document/blueprint.h"
#include "core/model/props/prop.h"

typedef struct
{
  SmSkeleton *skeleton; /* of the model without its props */

  /* For each prop, in the recipe's order. */
  GPtrArray *bones;     /* the name of the bone that it is on */
  GPtrArray *suggested; /* the bone that it would be on if the recipe did not say */
  GArray    *mounts;    /* of SmMount */
} SmRigging;

/* Gives a @model that is not yet shared the recipe's "bones". Clips are adopted after this. */
gboolean sm_rigging_choose_bones (SmModel *model, JsonObject *recipe, GError **error);

/* Adds the props to that @model, which must outlive the result. */
SmRigging *
sm_rigging_new (SmModel *model, const SmBlueprint *blueprint, SmReport *report, GError **error);
void sm_rigging_free (SmRigging *rigging);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmRigging, sm_rigging_free)

/* sm_rigging_describe() appends to @key the bones, and the names and files of the props. A rigging
 * can be reused for a blueprint with the same key, if sm_rigging_serves() confirms where the props
 * are. */
void     sm_rigging_describe (const SmBlueprint *blueprint, GString *key);
gboolean sm_rigging_serves (const SmRigging *rigging, JsonObject *recipe);

/* @model with its props moved, turned and scaled as @recipe says. */
SmModel *sm_rigging_adjust (const SmRigging *rigging, SmModel *model, JsonObject *recipe);

/* Writes down in @recipe what each prop is on. */
void sm_rigging_settle (const SmRigging *rigging, JsonObject *recipe);
