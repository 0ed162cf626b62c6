/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/skin-mark.h"

#include "plugin/gimp/pixels/parasites.h"

#define COMMENT_PARASITE "gimp-comment"

void
sm_image_set_skin_mark (GimpImage *image, const gchar *layout)
{
  sm_image_set_exported_comment (image, layout);
}

gchar *
sm_image_get_skin_mark (GimpImage *image)
{
  return sm_image_stored_text (image, COMMENT_PARASITE);
}
