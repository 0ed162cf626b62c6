/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An option that is set must have its effect, or get a warning. Rules say where it cannot. */

#pragma once

#include "core/base/option.h"
#include "core/base/report.h"

/* A list of rules ends in one with no names. */
typedef struct
{
  gboolean     holds;
  const gchar *names;  /* of the options that cannot apply then, with spaces between */
  const gchar *reason; /* a translated sentence */
  gboolean     partly; /* they still have some of their effect */
} SmRule;

/* Warns of each option that a rule which holds names, unless @values have it at its default. Names
 * that are not in @groups are passed over, so that one list can serve several commands. */
void sm_rules_check (const SmRule        *rules,
                     const SmOptionGroup *groups,
                     gconstpointer        values,
                     SmReport            *report);
