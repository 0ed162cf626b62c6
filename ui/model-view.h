/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A moving model as it will look when skinned, above its transport controls. Dragging the picture
 * changes the config's "yaw" and "pitch". */

#pragma once

#include "core/render/camera.h"
#include "ui/transport.h"

#define SM_TYPE_MODEL_VIEW (sm_model_view_get_type ())
G_DECLARE_FINAL_TYPE (SmModelView, sm_model_view, SM, MODEL_VIEW, GtkBox)

/* If it @blends, vertices move between frames too. */
GtkWidget *sm_model_view_new (GObject *config, gboolean blends);

SmTransport *sm_model_view_get_transport (SmModelView *view);

/* Plays one @clip of @subject. That and @settings are copied, but what the subject points to must
 * last until the next call of this or of sm_model_view_show_message(), or until the view is
 * destroyed. Call it again whenever either changes. @skin is 8-bit sRGB. */
void sm_model_view_show (SmModelView            *view,
                         const SmSubject        *subject,
                         gint                    clip,
                         const SmRenderSettings *settings,
                         SmRaster               *skin);

/* The framing of what is shown, or NULL. Warnings about it are added to @report. */
const SmFraming *sm_model_view_get_framing (SmModelView *view, SmReport *report);

void sm_model_view_set_min_height (SmModelView *view, gint height);

/* Otherwise the first direction is shown alone. */
void sm_model_view_set_all_directions (SmModelView *view, gboolean all);

/* Lets go of the frames, and shows plain text instead. */
void sm_model_view_show_message (SmModelView *view, const gchar *message);
