/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The half of a dialog that shows what OK will render: the model moving in its own skin, the size
 * of the map, and what stands in the way. It also turns OK on and off. Dragging the picture changes
 * the arguments "yaw" and "pitch". */

#pragma once

#include "core/render/camera.h"
#include "ui/dialog.h"
#include "ui/transport.h"

#define SM_TYPE_MODEL_VIEW (sm_model_view_get_type ())
G_DECLARE_FINAL_TYPE (SmModelView, sm_model_view, SM, MODEL_VIEW, GtkBox)

/* If it @blends, vertices move between frames too. */
SmModelView *sm_model_view_new (SmDialog *dialog, gboolean blends);

SmTransport *sm_model_view_get_transport (SmModelView *view);

/* Plays one @clip of @subject. @subject and @settings are copied, but what the subject points to
 * must stay valid until the view plays another or shows a message. Problems with the model's
 * textures are added to @report. */
gboolean sm_model_view_play (SmModelView            *view,
                             const SmSubject        *subject,
                             gint                    clip,
                             const SmRenderSettings *settings,
                             SmReport               *report,
                             GError                **error);

/* Tells what rendering @subject will make, or why it cannot. */
void sm_model_view_describe (SmModelView            *view,
                             const SmSubject        *subject,
                             const SmRenderSettings *settings,
                             const SmReport         *report);

/* Lets go of the subject, and shows @error, or that a file is @loading, or else @prompt. */
void
sm_model_view_clear (SmModelView *view, const GError *error, gboolean loading, const gchar *prompt);

/* The framing of what is shown, or NULL. Warnings about it are added to @report. */
const SmFraming *sm_model_view_get_framing (SmModelView *view, SmReport *report);

/* Shows all directions, or only the first. */
void sm_model_view_set_all_directions (SmModelView *view, gboolean all);

/* Lets go of the frames, and shows plain text instead. */
void sm_model_view_show_message (SmModelView *view, const gchar *message);
