/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads a character from its image. */

#pragma once

#include "core/document/maker.h"
#include "core/dress/wardrobe.h"
#include "plugin/gimp/documents/character-layers.h"

typedef struct
{
  GimpImage    *image;
  GimpDrawable *group;
  GimpLayer    *layers[SM_N_LAYER_KINDS]; /* NULL where one has been deleted */

  SmBlueprint *blueprint;
  SmTouchUps  *stored; /* as they were when the sheet was last dressed */
  SmMaker     *maker;  /* NULL until sm_character_image_wake() */

  /* In the image */
  SmRect sheet;
  SmRect skin;
} SmCharacterImage;

/* Between the skin and the sheet, in pixels. */
#define SM_CHARACTER_GAP 16

/* Finds the layers and reads the recipe, which is quick. Refuses a character that has been scaled,
 * cropped or flattened, or that has no skin. */
SmCharacterImage *sm_character_image_open (GimpDrawable *group, SmReport *report, GError **error);
void              sm_character_image_free (SmCharacterImage *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmCharacterImage, sm_character_image_free)

/* Loads the large parts of the blueprint: its files, its layout and its body. */
gboolean sm_character_image_load (SmCharacterImage *self, GError **error);

/* Loads the source, unless that has been done. */
gboolean
sm_character_image_wake (SmCharacterImage *self, const SmProgress *progress, GError **error);

/* Sets @error to say that this build cannot load models, and returns FALSE. */
gboolean sm_fail_without_models (GError **error);

/* Returns the character with its touch-ups as they are now. @all_gear is as for SmMaker. */
SmCharacter *sm_character_image_read (SmCharacterImage *self,
                                      gboolean          all_gear,
                                      SmReport         *report,
                                      const SmProgress *progress,
                                      GError          **error);

/* Returns a skin in 8-bit sRGB. @skin is a layer in the group of skins. The group itself, or NULL,
 * stands for the skin that is shown. An older skin is completed if the source is loaded. */
SmRaster *
sm_character_image_read_skin (const SmCharacterImage *self, GimpDrawable *skin, GError **error);

/* Loads the source if one of the skins may need it to be completed: see older-skin.h. */
void sm_character_image_wake_for_older (SmCharacterImage *self);

/* Returns the layer of every skin, starting with the skin that is shown. */
GPtrArray *sm_character_image_list_skins (const SmCharacterImage *self);

/* Adds every skin, starting with the one that is shown. @self must stay valid while the @wardrobe
 * is in use. */
void sm_character_image_add_skins (const SmCharacterImage *self, SmWardrobe *wardrobe);

/* character-strays.c. Warns of paint that shows over the skin or the sprites but is part of
 * neither. */
void sm_character_image_warn_of_strays (const SmCharacterImage *self, SmReport *report);

/* character-touch-ups.c. All rows are in 8-bit sRGB. */

/* Both open @count rows of the sheet from @top on. The first gives them as the group shows them,
 * with the artist's layers and touch-ups. The second gives them as they were last dressed, and
 * needs the layer SM_LAYER_DRESSED to exist. */
SmSource *
sm_character_image_open_shown (const SmCharacterImage *self, gint top, gint count, GError **error);
SmSource *sm_character_image_open_dressed (const SmCharacterImage *self,
                                           gint                    top,
                                           gint                    count,
                                           GError                **error);

/* The stored touch-ups, with what the artist has since done on those rows. */
SmTouchUps *sm_character_image_gather (const SmCharacterImage *self,
                                       gint                    top,
                                       gint                    count,
                                       SmReport               *report,
                                       GError                **error);

/* Warns of touched-up frames that this version of Skinmap draws differently. @pipeline is of this
 * character, in its own style. */
gboolean sm_character_image_review (const SmCharacterImage *self,
                                    SmPipeline             *pipeline,
                                    SmReport               *report,
                                    GError                **error);
