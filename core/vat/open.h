/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads a baked set from disk. */

#pragma once

#include "core/document/codec.h"
#include "core/vat/decode.h"
#include "core/vat/file-set.h"

SmVat *
sm_vat_open (const SmVatFileSet *set, const SmCodec *codec, SmReport *report, GError **error);
