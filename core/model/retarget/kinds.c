/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/retarget/kinds.h"

#include "core/model/retarget/words.h"

/* Each entry has a space on both sides. */
static const gchar *const spellings[SM_N_KINDS] = {
  [SM_KIND_UNKNOWN] = "",
  [SM_KIND_KNIFE] = " knife dagger dirk kunai wand ",
  [SM_KIND_SWORD] = (" sword longsword shortsword greatsword broadsword blade katana saber sabre "
                     "scimitar rapier cutlass claymore machete "),
  [SM_KIND_TOOL] =
      " axe ax battleaxe hatchet hammer warhammer mace club pickaxe pick bat torch shovel wrench ",
  [SM_KIND_POLE] = " spear staff lance pike halberd glaive trident scythe polearm javelin banner ",
  [SM_KIND_BOW] = " bow longbow shortbow ",
  [SM_KIND_GUN] = " gun pistol revolver rifle shotgun blaster crossbow musket ",
  [SM_KIND_SHIELD] = " shield buckler ",
  [SM_KIND_HAT] = " hat cap crown tiara ",
  [SM_KIND_HELMET] = " helmet helm hood ",
  [SM_KIND_QUIVER] = " quiver ",
  [SM_KIND_PACK] = " backpack pack bag rucksack jetpack wings ",
  [SM_KIND_CAPE] = " cape cloak ",
};

SmItemKind
sm_item_kind_read (const gchar *name)
{
  g_autoptr (GPtrArray) words = sm_name_split (name);

  for (guint i = 0; i < words->len; i++)
    {
      g_autofree gchar *entry = g_strconcat (" ", words->pdata[i], " ", NULL);

      for (SmItemKind kind = 0; kind < SM_N_KINDS; kind++)
        if (strstr (spellings[kind], entry))
          return kind;
    }

  return SM_KIND_UNKNOWN;
}
