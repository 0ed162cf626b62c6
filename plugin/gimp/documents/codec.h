/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Image files through GIMP's own loaders and exporters. */

#pragma once

#include "core/document/codec.h"

extern const SmCodec sm_gimp_codec;
