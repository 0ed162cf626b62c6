/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Follows pixels that the artist is changing, without changing anything in the artist's image.
 *
 * GIMP sends plug-ins no events, and it ends a plug-in that reads a layer while the layer is being
 * deleted, resized or converted. So a monitor only makes requests that GIMP answers in one piece:
 * it compares thumbnails, and after a change reads a private copy. The caller must have set
 * GIMP_PDB_ERROR_HANDLER_PLUGIN, since any request may fail. */

#pragma once

#include <libgimp/gimp.h>

#include "plugin/gimp/inputs/skin-home.h"

/* How often to call sm_layer_monitor_poll(), in milliseconds. */
#define SM_MONITOR_INTERVAL 50

typedef struct SmGlance SmGlance;

typedef enum
{
  SM_MONITOR_PASS,   /* whether some rows of a pass may have changed; looked at once a second, and
                        never read */
  SM_MONITOR_DATA,   /* the drawable's stored values, to the last bit */
  SM_MONITOR_LAYER,  /* its color, with mask and opacity */
  SM_MONITOR_CANVAS, /* its color over its image's canvas */
  SM_MONITOR_IMAGE,  /* all that its image shows, but for guides and other results of ours */
} SmLayerMonitorKind;

typedef struct
{
  /* Either @pixels or @error is set, but a pass has no pixels. A deleted layer comes back with
   * undo. */
  SmRaster *pixels; /* color is in sRGB */
  SmRect    bounds; /* of @pixels in the image */
  GError   *error;

  GimpDrawable      *drawable;
  gchar             *name;
  SmLayerMonitorKind kind;

  SmSkinHome home;

  /* Private */
  GimpImage *image;
  guint      tattoo;
  GimpImage *workspace;
  gdouble    top, bottom; /* the rows of a pass that count, as shares of its height */
  SmGlance  *glance;      /* NULL makes the next look read every pixel */
  gboolean   trusts_thumbnails;
  gboolean   needs_twin; /* a guide shows, or a copy takes a duplicate of the image */
  gint64     read_at;
  gint64     changed_at;
  gint64     caught_up_at;
  gint64     due;
} SmLayerMonitor;

/* The pixels have been read once by the time this returns. */
SmLayerMonitor *sm_layer_monitor_new (GimpDrawable *drawable, SmLayerMonitorKind kind);

/* The same for a skin, whose rectangle may be its @home. */
SmLayerMonitor *sm_layer_monitor_new_for_skin (GimpDrawable      *drawable,
                                               SmLayerMonitorKind kind,
                                               const SmSkinHome  *home);

/* Monitors the rows of a pass from @top to @bottom, which are fractions of its height. */
SmLayerMonitor *sm_layer_monitor_new_for_pass (GimpDrawable *drawable, gdouble top, gdouble bottom);
void            sm_layer_monitor_free (SmLayerMonitor *monitor);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmLayerMonitor, sm_layer_monitor_free)

/* Returns whether the pixels or the error changed. Not every call really checks the layer. */
gboolean sm_layer_monitor_poll (SmLayerMonitor *monitor);

/* The same for a pass, which is looked at now. */
gboolean sm_layer_monitor_look_at_pass (SmLayerMonitor *monitor);

/* Makes the next poll compare every pixel. */
void sm_layer_monitor_doubt (SmLayerMonitor *monitor);

/* Sets @error to say that the layer is gone, and returns FALSE. @image may be NULL. */
gboolean sm_fail_as_gone (GimpImage *image, const gchar *name, GError **error);
