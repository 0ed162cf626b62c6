/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What each engine reads beside the pages of an atlas. Any thread may call these. */

#pragma once

#include "core/export/atlas.h"
#include "core/io/output-set.h"

/* Godot 3 lights 2D with y down, so it has pages of normals of its own, with this ending. */
#define SM_GODOT_3_NORMALS "_godot3.png"

/* One skin's atlas, or the map's, with the names of its files. */
typedef struct
{
  const SmPuppet *puppet;
  const SmAtlas  *atlas;
  const gchar    *stem;
  const gchar    *image_ending; /* after a page's stem */
  const gchar    *normals_stem; /* or NULL; see SM_GODOT_3_NORMALS */

  /* For the map, which shaders dress; else NULL */
  const gchar *skin_file;
  const gchar *light_stem; /* or NULL */
  const gchar *low_ending; /* or NULL */
} SmAtlasFiles;

/* Returns the name of a page's file. The first page gets no number after @stem. */
static inline gchar *
sm_page_name (const gchar *stem, gint page, const gchar *ending)
{
  return page == 0 ? g_strconcat (stem, ending, NULL)
                   : g_strdup_printf ("%s-page%d%s", stem, page + 1, ending);
}

/* No shader draws the shadow, so the map has no such track. */
static inline gboolean
sm_atlas_files_have_track (const SmAtlasFiles *files, gint track)
{
  return ! files->skin_file || sm_puppet_track (files->puppet, track)->kind != SM_TRACK_SHADOW;
}

/* JSON for one page, which Phaser and PixiJS both load, and which the modules in io/shaders read.
 */
gchar *sm_web_describe_page (const SmAtlasFiles *files, gint number);

/* For Godot @version 3 or 4: SpriteFrames, which must be called STEM_godotVERSION.tres, and a scene
 * that plays them. */
gchar *sm_godot_describe_frames (const SmAtlasFiles *files, gint version);
gchar *sm_godot_describe_scene (const SmAtlasFiles *files, gint version);

/* A layer for each track and a tag for each animation, from the 8-bit @sprites. */
gboolean sm_aseprite_write (SmOutputSet          *set,
                            const gchar          *ending,
                            const SmAtlas        *atlas,
                            const SmAtlasPicture *sprites,
                            GError              **error);
