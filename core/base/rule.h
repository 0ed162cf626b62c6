/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An option that the user has set must either have its effect or cause a warning. A rule says when
 * an option can have no effect, and why. */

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

/* For each rule that holds, warns of the options that it names, except those that have their
 * default in @values. Names that are not in @groups are skipped, so that one list can serve several
 * commands. */
void sm_rules_check (const SmRule        *rules,
                     const SmOptionGroup *groups,
                     gconstpointer        values,
                     SmReport            *report);
