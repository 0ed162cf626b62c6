/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/dress/rules.h"

#include <glib/gi18n-lib.h>

#include "core/base/rule.h"

/* In degrees: from this height, light comes from no side. */
#define LIGHT_FROM_VIEWER 90

static const SmOptionGroup option_groups[] = {
  { sm_lookup_options, offsetof (SmPipelineOptions, lookup) },
  { sm_style_options, offsetof (SmPipelineOptions, style) },
  { NULL },
};

static const SmOption pass_options[] = {
  { "shading", N_ ("Shading"), NULL, SM_OPTION_BOOLEAN, offsetof (SmChosenPasses, shading) },
  { "normals", N_ ("Normals"), NULL, SM_OPTION_BOOLEAN, offsetof (SmChosenPasses, normals) },
  { NULL },
};

static const gchar one_band[] = N_ ("With one band of light, the sprites are unlit.");

/* Every block has the same passes, so the one that is open speaks for all. */
static const SmSurface *
get_front (const SmPipeline *pipeline)
{
  return ((const SmBlock *) pipeline->blocks->pdata[0])->surfaces;
}

void
sm_pipeline_check_options (const SmPipeline        *pipeline,
                           const SmPipelineOptions *options,
                           gboolean                 shaded,
                           SmReport                *report)
{
  const SmStyleOptions *style = &options->style;
  const SmSurface      *front = get_front (pipeline);
  SmLook                look = sm_style_settle (style, pipeline->character->record);
  gboolean              unlit = look.lit && ! front->normals && ! shaded;
  gboolean     unlined = look.outline == SM_OUTLINE_FULL && ! front->normals && ! front->depth;
  const gchar *why_unlit = _ ("The map has neither normals nor shading, so the sprites are unlit.");
  const gchar *why_unlined =
      _ ("The map has neither depth nor normals, so there are no lines between parts.");
  const SmRule rules[] = {
    { options->lookup.coordinates == SM_COORDINATES_TEXEL ||
          ! pipeline->inspection.reading.eight_bit,
      "gradient-width gradient-height", _ ("It is for 8-bit maps with scaled coordinates.") },
    { look.pixel_art && options->lookup.sampling != SM_SAMPLING_NEAREST, "sampling",
      _ ("Pixel art does not filter the skin.") },
    { look.bands == 1, "light-angle light-height", _ (one_band) },
    { look.lit && ! front->normals, "light-angle light-height",
      _ ("The light cannot be aimed, because the map has no normals. Render "
         "it with Normals on, or choose them under More Options.") },
    { look.lit && front->normals && style->light_height.degrees == LIGHT_FROM_VIEWER, "light-angle",
      _ ("At a height of 90°, the light comes from the viewer.") },
    { unlit, "bands", why_unlit },
    { unlined, "outline", why_unlined, .partly = TRUE },
    { 0 },
  };

  sm_rules_check (rules, option_groups, options, report);

  /* What the style alone asked for is worth only a note, unless the map once had it. */
  if (look.lit && ! front->normals && pipeline->character->record->passes & 1u << SM_PASS_NORMALS)
    sm_report_warn (report, _ ("The map has lost the normals that it was rendered with, and so its "
                               "light and inner lines. They are a hidden layer, which flattening "
                               "and PNG export drop. Use the XCF with its layers."));
  else if (unlit && style->bands == 0 && ! look.aimed)
    sm_report_note (report, "%s", why_unlit);
  if (unlined && style->outline == SM_OUTLINE_AUTO)
    sm_report_note (report, "%s", why_unlined);
}

void
sm_pipeline_check_inputs (const SmPipeline        *pipeline,
                          const SmPipelineOptions *options,
                          SmChosenPasses           chosen,
                          SmReport                *report)
{
  const SmSurface *front = get_front (pipeline);
  SmLook           look = sm_style_settle (&options->style, pipeline->character->record);
  gboolean         pictures = pipeline->character->pictures != NULL;
  gboolean         lines = look.outline == SM_OUTLINE_FULL;
  const gchar     *uneven = _ ("It must divide every layer or file into whole frames.");
  const SmRule     frame_rules[] = {
    { pictures && options->lookup.frame_width != pipeline->options.frame_width, "frame-width",
          uneven },
    { pictures && options->lookup.frame_height != pipeline->options.frame_height, "frame-height",
          uneven },
    { 0 },
  };
  const SmRule pass_rules[] = {
    { look.bands == 1, "shading", _ (one_band) },
    { look.lit && look.aimed && front->normals, "shading",
      _ ("A light that is aimed comes from the normals.") },
    { ! lines && ! look.lit, "normals", _ ("The style has no light and no lines between parts.") },
    { ! lines && look.lit && ! look.aimed && front->shading, "normals",
      _ ("The light comes from the shading, unless you aim it.") },
    { 0 },
  };

  sm_rules_check (frame_rules, option_groups, options, report);
  sm_rules_check (pass_rules, (const SmOptionGroup[]) { { pass_options }, { NULL } }, &chosen,
                  report);
}
