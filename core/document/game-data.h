/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a game needs to know of each frame besides its picture: sockets, boxes and events. Positions
 * are in finished pixels from the pivot, with y down. */

#pragma once

#include "core/base/raster.h"
#include "core/document/record.h"
#include "core/io/json.h"

/* The limit for each of these: sockets, boxes, and names of events. */
#define SM_MAX_GAME_NAMES 64

/* What recipes call all that is not gear. */
#define SM_BODY_PIECE "Body"

typedef struct
{
  gboolean present;
  gboolean front; /* it is in front of the body */
  gfloat   x, y;
  gfloat   angle; /* in degrees, clockwise from the right */
} SmSocket;

/* A socket or a box, in all frames. */
typedef struct
{
  gchar *name;
  gchar *gear;   /* the piece that it comes and goes with, or NULL */
  gchar *during; /* if not NULL, a box is on only in the frames of this event */
} SmFitting;

typedef struct
{
  GArray    *sockets; /* of SmFitting */
  GArray    *boxes;   /* likewise */
  GPtrArray *events;  /* their names */

  /* Private: for each cell of the sheet */
  SmSocket *socket_places;
  SmRect   *box_places;
  guint64  *event_bits;
  gint      n_cells;
} SmGameData;

/* What a maker is asked for. */
typedef struct
{
  const SmClip *clip;     /* the only one whose sockets and boxes are placed, or NULL for all */
  gboolean      all_gear; /* also those on gear that is off */

  /* The body of a drawn character is only where this skin is not transparent. May be NULL. */
  const SmRaster *skin;
} SmGameRequest;

/* Returns game data with the events of a settled @recipe placed on the cells of its @record. No
 * socket or box is placed yet. */
SmGameData *sm_game_data_new (JsonObject *recipe, const SmRecord *record, GError **error);
void        sm_game_data_free (SmGameData *data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmGameData, sm_game_data_free)

/* For sprites that are made @factor times as large as their recipe says. */
void sm_game_data_scale (SmGameData *data, gdouble factor);

/* Whether the @box should be placed in this @cell. */
gboolean sm_game_data_wants_box (const SmGameData *data, gint cell, guint box);

/* The least rectangle of whole pixels that holds these edges. */
SmRect sm_rect_around (gdouble left, gdouble top, gdouble right, gdouble bottom);

/* Grows @rect to hold @other. Either may be empty. */
void sm_rect_include (SmRect *rect, const SmRect *other);

static inline SmFitting *
sm_fitting_at (const GArray *fittings, guint index)
{
  return &g_array_index (fittings, SmFitting, index);
}

static inline SmSocket *
sm_game_data_socket (const SmGameData *data, gint cell, guint socket)
{
  return &data->socket_places[(gsize) cell * data->sockets->len + socket];
}

/* Returns the rectangle of a @box in a @cell. It is empty where the box is off. */
static inline SmRect *
sm_game_data_box (const SmGameData *data, gint cell, guint box)
{
  return &data->box_places[(gsize) cell * data->boxes->len + box];
}

static inline gboolean
sm_game_data_has_event (const SmGameData *data, gint cell, guint event)
{
  return data->event_bits[cell] >> event & 1;
}
