/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A moving model as it will look when skinned, above its transport controls. Dragging the picture
 * changes the config's "yaw" and "pitch". */

#pragma once

#include "core/model/pose.h"
#include "core/render/settings.h"
#include "ui/transport.h"

#define SM_TYPE_MODEL_VIEW (sm_model_view_get_type ())
G_DECLARE_FINAL_TYPE (SmModelView, sm_model_view, SM, MODEL_VIEW, GtkBox)

/* If it @blends, vertices move between frames too. */
GtkWidget *sm_model_view_new (GObject *config, gboolean blends);

SmTransport *sm_model_view_get_transport (SmModelView *view);

/* Plays @frames in the first direction of @settings, framed on @fitted. All three are copied, but
 * what the frames point to must last until the next call of this or of
 * sm_model_view_show_message(), or until the view is destroyed. Call it again whenever the poses or
 * the shot change. @skin is 8-bit sRGB, as from sm_model_skin_new(). */
void sm_model_view_show (SmModelView            *view,
                         const SmFrames         *frames,
                         const SmFrames         *fitted,
                         const SmRenderSettings *settings,
                         SmRaster               *skin);

/* Lets go of the frames, and shows plain text instead. */
void sm_model_view_show_message (SmModelView *view, const gchar *message);
