/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Weighs the measurements of a foreign map. Weak evidence never changes a value. */

#pragma once

#include "core/lookup/detect/inspect.h"
#include "core/lookup/detect/measure.h"

/* Codes by which JPEG at quality 90 moves the blue beside an edge. */
#define SM_JPEG_NOISE 24

/* What the map shows before anything is undone. */
typedef struct
{
  SmCoverageMeasures coverage;
  SmSurfaceMeasures  surface;
  SmCurveMeasures    curve;
} SmEvidence;

void sm_evidence_gather (const SmMapSample *sample, const SmReading *reading, SmEvidence *evidence);

SmDamage sm_classify_damage (const SmSurvey   *survey,
                             const SmLevels   *levels,
                             const SmReading  *reading,
                             const SmEvidence *evidence);
gboolean sm_classify_premultiplied (const SmEvidence *evidence, SmDamage damage);
gboolean sm_classify_antialiased (const SmEvidence *evidence, gboolean premultiplied);

/* The curve to undo. One that is only suspected is noted in @inspection. */
SmTransfer sm_classify_transfer (const SmEvidence *evidence, SmInspection *inspection);
