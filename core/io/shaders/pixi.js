// Plays Skinmap's sprites in PixiJS 8. Made by Skinmap; CC0 1.0, free for any use.
//
@include player.txt
//   setSkin(atlas)              Takes another result of loadCharacter(). The animation goes on.
@shaders //                               A character that is made of the map takes a skin's texture.
//
// PixiJS has no lights. For a shader of your own, a piece's `normals` is a texture of its frame.
@shaders
@shaders import { dress } from "./@NAME@_map_web.js";

// Loads all pages of the atlas whose first JSON file is at `url`. `PIXI` is the whole library.
export async function loadCharacter(PIXI, url) {
  const first = await PIXI.Assets.load(url);
  if (!first?.data?.meta?.drawOrder) throw new Error(`${url} is not an atlas from Skinmap.`);

  const folder = url.replace(/[^/]*$/, "");
  const sheets = [first, ...first.linkedSheets];
  const pages = sheets.map((sheet) => sheet.data);
  const companions = sheets.map(() => ({}));
  const loads = pages.flatMap(({ meta }, page) =>
    ["normalMap", "skin", "light", "low"]
      .filter((kind) => meta[kind])
      .map(async (kind) => {
        companions[page][kind] = await PIXI.Assets.load(folder + meta[kind]);
        companions[page][kind].source.scaleMode = "nearest";
      }),
  );
  for (const sheet of sheets) sheet.textureSource.scaleMode = "nearest";
  await Promise.all(loads);

  const atlas = readAtlas(pages, (page, key) => {
    const texture = sheets[page].textures[key];
    const { frame, orig, trim, defaultAnchor } = texture;
    const { normalMap, skin, ...inputs } = companions[page];
    const normals =
      normalMap && new PIXI.Texture({ source: normalMap.source, frame, orig, trim, defaultAnchor });

    return { texture, normals, inputs };
  });
  return { ...atlas, PIXI, skin: companions[0].skin };
}

// Any number of characters can share one `atlas`, which is from loadCharacter().
export function createCharacter(atlas, ticker = atlas.PIXI.Ticker.shared) {
  const { PIXI } = atlas;
  const character = new PIXI.Container();
  const { advance, wear } = animate(character, atlas, {
    addPiece() {
@shaders       if (atlas.skin) {
@shaders         const { texture, inputs } = atlas.animations.values().next().value.frames[0];
@shaders         const sprite = new PIXI.Sprite(texture);
@shaders         const mesh = dress(PIXI, sprite, { skin: atlas.skin, ...inputs });
@shaders         return character.addChild(Object.assign(mesh, { sprite }));
@shaders       }
      return character.addChild(new PIXI.Sprite());
    },
    show(piece, { texture, normals, anchor, inputs }) {
      const sprite = piece.sprite ?? piece;

      sprite.texture = texture;
      sprite.anchor.copyFrom(anchor);
      piece.normals = normals;
@shaders       piece.setTextures?.(inputs);
    },
    moveTo: (piece, index) => character.setChildIndex(piece, index),
    toWorld: (x, y) => character.toGlobal({ x, y }),
  });
  const tick = () => advance(ticker.deltaMS);

  character.setSkin = wear;
@shaders   if (atlas.skin) {
@shaders     character.setSkin = (skin) => Object.values(character.pieces).forEach((p) => p.setSkin(skin));
@shaders   }
  ticker.add(tick, null, PIXI.UPDATE_PRIORITY.HIGH);
  return character.once("destroyed", () => {
    character.stop();
    ticker.remove(tick, null);
  });
}

@include player.js
