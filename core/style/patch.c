/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/style/patch.h"

const SmPick *
sm_ballot_find (const SmBallot *ballot, gint material, gboolean of_it)
{
  for (gint i = 0; i < ballot->count; i++)
    if ((ballot->materials[i] == material) == of_it)
      return &ballot->candidates[i];

  return NULL;
}

void
sm_pick_repaint (SmPick *pick, const SmPick *own, const SmPick *stand_in, SmStroke stroke)
{
  SmPick was = *pick;

  if (! was.material)
    return;

  *pick = own ? *own : *stand_in;
  pick->depth = own ? own->depth : was.depth;
  pick->stroke = stroke;
}

void
sm_patch_add (SmPatchSum *patch, const SmBallot *ballot, gint x, gint y, gfloat share)
{
  const SmPick *own = sm_ballot_find (ballot, patch->material, TRUE);
  SmRect        was = patch->area > 0 ? patch->bounds : (SmRect) { x, y };
  gint          left = MIN (was.x, x), top = MIN (was.y, y);

  /* Of the pixels that it half fills, the darkest is the least blurred into a light ground. */
  if (own &&
      (MIN (share, 0.5f) > patch->fullest || (share >= 0.5f && own->paint < patch->pick.paint)))
    {
      patch->pick = *own;
      patch->fullest = MIN (share, 0.5f);
    }

  /* The largest candidate of a material comes last here, and stands for it. */
  for (gint i = ballot->count; i-- > 0;)
    if (ballot->materials[i] != patch->material)
      {
        patch->grounds[ballot->materials[i]] += ballot->shares[i];
        if (patch->grounds[ballot->materials[i]] >= patch->grounds[patch->ground.material])
          patch->ground = ballot->candidates[i];
      }

  patch->area += share;
  patch->bounds = (SmRect) { left, top, MAX (was.x + was.width, x + 1) - left,
                             MAX (was.y + was.height, y + 1) - top };
}

gboolean
sm_patch_stands_out (const SmPatchSum *patch, const SmEasel *easel)
{
  return patch->pick.material && patch->ground.material &&
         sm_pick_stands_out (easel, &patch->pick, &patch->ground);
}

void
sm_patch_rub_out (const SmPatchSum *patch, const SmBallot *ballot, SmPick *pick)
{
  if (pick->material == patch->material)
    sm_pick_repaint (pick, sm_ballot_find (ballot, patch->material, FALSE), &patch->ground,
                     SM_STROKE_FILL);
}
