/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/style/ramp.h"

#include "core/style/light.h"

/* A line between parts lies this far from the ink toward a deep shade. */
#define LINE_SOFTNESS 0.35f
#define LINE_STEPS    (-3.0f)

/* How much longer the steps of a shiny material are, and how much shorter those of a glowing one,
 * whose outline is a shade of its own color. Set by eye. */
#define SHINY_LIGHTS  2.0f
#define SHINY_SHADOWS 1.3f
#define GLOW_LIGHTS   0.7f
#define GLOW_INK      (-1.5f)

SmLab
sm_ramp_mix (SmLab base, gint slot, SmSheen sheen, gboolean lit, const SmLook *look)
{
  gfloat steps = (slot - SM_BASE_SLOT) * sm_light_band_steps (look);

  if (slot <= SM_LINE_SLOT && sheen == SM_SHEEN_GLOWING)
    return sm_color_shade (base, GLOW_INK);
  if (slot == SM_INK_SLOT)
    return sm_color_ink (base);
  if (slot == SM_LINE_SLOT)
    return sm_lab_mix (sm_color_ink (base), sm_color_shade (base, LINE_STEPS), LINE_SOFTNESS);

  if (sheen == SM_SHEEN_FLAT)
    steps = 0;
  else if (sheen == SM_SHEEN_SHINY)
    steps *= steps > 0 ? SHINY_LIGHTS : SHINY_SHADOWS;
  else if (sheen == SM_SHEEN_GLOWING)
    steps = MAX (steps, 0) * GLOW_LIGHTS;

  return (lit ? sm_color_light : sm_color_shade) (base, steps);
}
