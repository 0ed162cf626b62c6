/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Sorts the pixels around one into surfaces. Each is followed along its own slope to the pixel in
 * the middle, and those that arrive together are one surface. */

#include "core/lookup/plan/stages.h"

#define REACH         2
#define MAX_WITNESSES ((2 * REACH + 1) * (2 * REACH + 1) - 1)

/* Of the heaviest pixel's weight: less than this is not worth the time of a surface of its own. */
#define NEGLIGIBLE 0.003f

typedef struct
{
  gfloat weight;
  gfloat u, v;
  gint8  x, y;
  gint   offset;
} Witness;

static gint
call_witnesses (const SmSurfaces *surfaces, gsize index, Witness *witnesses)
{
  gfloat        advance = surfaces->lookup->mending->advance;
  const gfloat *own_inset = surfaces->trust[index].inset;
  gint          count = 0;

  for (gint y = -REACH; y <= REACH; y++)
    for (gint x = -REACH; x <= REACH; x++)
      {
        gint           offset = y * surfaces->rect.width + x;
        const SmPatch *patch = &surfaces->patches[index + offset];
        const SmTrust *trust = &surfaces->trust[index + offset];
        gfloat         way_x, way_y;

        if (offset == 0 || surfaces->pixels[index + offset].coverage == 0)
          continue;

        way_x = advance * x + trust->inset[0] - own_inset[0];
        way_y = advance * y + trust->inset[1] - own_inset[1];
        witnesses[count++] = (Witness) {
          .weight = trust->weight * surfaces->nearness[x * x + y * y],
          .u = patch->u - way_x * patch->du[0] - way_y * patch->du[1],
          .v = patch->v - way_x * patch->dv[0] - way_y * patch->dv[1],
          .x = x,
          .y = y,
          .offset = offset,
        };
      }

  return count;
}

/* Takes those of the @count witnesses that agree with @leader, and returns how many are left. */
static gint
gather (const SmSurfaces *surfaces,
        gsize             index,
        Witness           leader,
        Witness          *witnesses,
        gint              count,
        SmNeighbor       *neighbor)
{
  const SmMending *mending = surfaces->lookup->mending;
  gfloat           limit = sm_square (mending->same_surface * surfaces->step +
                                      surfaces->pixels[index + leader.offset].quantum);
  gfloat           total = 0, u = 0, v = 0, x = 0, y = 0, scatter = 0, roughness = 0, stride = 0;
  gfloat           du[2] = { 0 }, dv[2] = { 0 };
  gint             left = 0;

  for (const Witness *witness = witnesses; witness < witnesses + count; witness++)
    {
      const SmPatch *patch = &surfaces->patches[index + witness->offset];
      gfloat         off_u = witness->u - leader.u, off_v = witness->v - leader.v;
      gfloat         apart = off_u * off_u + off_v * off_v;
      gfloat         weight = witness->weight * (1 - apart / limit);

      if (apart >= limit)
        {
          witnesses[left++] = *witness;
          continue;
        }

      total += weight;
      u += weight * off_u;
      v += weight * off_v;
      x += weight * witness->x;
      y += weight * witness->y;
      scatter += weight * apart;
      roughness += weight * surfaces->trust[index + witness->offset].roughness;
      stride += weight * (sm_square (witness->u - patch->u) + sm_square (witness->v - patch->v));
      for (gint axis = 0; axis < 2; axis++)
        {
          du[axis] += weight * patch->du[axis];
          dv[axis] += weight * patch->dv[axis];
        }
    }

  neighbor->odds = powf (total, mending->support);
  total = 1 / total;
  neighbor->patch = (SmPatch) {
    .u = leader.u + u * total,
    .v = leader.v + v * total,
    .du = { du[0] * total, du[1] * total },
    .dv = { dv[0] * total, dv[1] * total },
    .doubt = sqrtf (sm_square (mending->doubt * surfaces->step) +
                    sm_square (mending->slope_doubt) * stride * total +
                    sm_square (mending->rough_doubt * roughness * total) +
                    mending->scatter_doubt * scatter * total +
                    sm_square (mending->steep_doubt * total) *
                        (du[0] * du[0] + du[1] * du[1] + dv[0] * dv[0] + dv[1] * dv[1])),
  };
  x *= total;
  y *= total;
  neighbor->side[0] = x / MAX (sm_length (x, y), 1);
  neighbor->side[1] = y / MAX (sm_length (x, y), 1);

  return left;
}

gint
sm_surfaces_neighbors (const SmSurfaces *surfaces, gsize index, SmNeighbor *neighbors)
{
  Witness witnesses[MAX_WITNESSES];
  gint    left = call_witnesses (surfaces, index, witnesses);
  gfloat  least = 1e-20f;
  gint    count = 0;

  for (; left > 0 && count < SM_MAX_NEIGHBORS; count++)
    {
      const Witness *leader = witnesses;

      for (gint i = 1; i < left; i++)
        leader = witnesses[i].weight > leader->weight ? &witnesses[i] : leader;
      if (leader->weight < least)
        break;

      least = MAX (least, NEGLIGIBLE * leader->weight);
      left = gather (surfaces, index, *leader, witnesses, left, &neighbors[count]);
    }

  return count;
}
