/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The arguments of Render Model that cannot apply: see rule.h. */

#pragma once

#include "plugin/procedures/render.h"

void sm_render_check_rules (SmCall *call, const SmRenderJob *job);
