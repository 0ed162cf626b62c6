// Plays Skinmap's sprites in Phaser 3.70 or later. Made by Skinmap; CC0 1.0, free for any use.
//
@include player.txt
//   setSkin(key)                Takes the key of another loadCharacter(). The animation goes on.
//   useLights(on)               Has the scene's lights fall on it, by its normals. Needs WebGL.

const NEAREST = 1; // Phaser.Textures.FilterMode.NEAREST

// By the first page's JSON, so that many characters share the work of reading it.
const atlases = new WeakMap();

const pageKey = (key, page) => (page > 0 ? `${key}#${page + 1}` : key);

// Queues all pages, with their normals, of the atlas whose first JSON file is at `url`. Call it in
// preload().
export function loadCharacter(scene, key, url) {
  const { load, cache } = scene;
  const folder = url.replace(/[^/]*$/, "");

  // The loader's path and prefix may have changed by the time that a page names its files.
  const { path, prefix } = load;
  const queue = (file) => load.addPack({ character: { path, prefix, files: [file] } });

  function loadPage(page, pageUrl) {
    const json = `${pageKey(key, page)}.json`;
    const loadPictures = () => {
      const data = cache.json.get(prefix + json);
      const { image, normalMap, drawOrder, related_multi_packs: others = [] } = data.meta ?? {};
      if (!drawOrder) return;

      if (!scene.textures.exists(prefix + pageKey(key, page))) {
        const files = { textureURL: folder + image, normalMap: normalMap && folder + normalMap };
        queue({ type: "atlas", key: pageKey(key, page), atlasURL: data, ...files });
      }
      others.forEach((file, index) => loadPage(index + 1, folder + file));
    };

    if (cache.json.exists(prefix + json)) return loadPictures();
    load.once(`filecomplete-json-${prefix}${json}`, loadPictures);
    queue({ type: "json", key: json, url: pageUrl });
  }

  loadPage(0, url);
}

function findAtlas({ cache, textures }, key) {
  const first = cache.json.get(`${key}.json`);
  const keys = [key, ...(first?.meta?.related_multi_packs ?? [])].map((_, i) => pageKey(key, i));

  if (!keys.every((each) => textures.exists(each) && cache.json.exists(`${each}.json`))) {
    throw new Error(`"${key}" is not loaded. Give loadCharacter() its JSON file in preload().`);
  }
  if (first.meta.skin) throw new Error(`"${key}" is a map for shaders. Load a skin's JSON file.`);

  if (!atlases.has(first)) {
    const pages = keys.map((each) => cache.json.get(`${each}.json`));
    atlases.set(first, readAtlas(pages, (page, name) => ({ texture: keys[page], name })));
  }
  keys.forEach((each) => textures.get(each).setFilter(NEAREST));
  return atlases.get(first);
}

// Phaser's lights can turn normals but not mirror them. With y reversed, its turn comes out right.
function mirroredPage({ cache, textures }, key) {
  const page = textures.get(key);
  const normals = page.dataSource[0]?.image;
  const mirrored = `${key}#mirrored`;
  if (!normals) return key;

  if (!textures.exists(mirrored)) {
    const { width, height } = normals;
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const context = canvas.getContext("2d");

    context.drawImage(normals, 0, 0);
    const pixels = context.getImageData(0, 0, width, height);
    for (let green = 1; green < pixels.data.length; green += 4) pixels.data[green] ^= 255;
    context.putImageData(pixels, 0, 0);
    textures.addAtlas(mirrored, page.getSourceImage(), cache.json.get(`${key}.json`), canvas);
    textures.get(mirrored).setFilter(NEAREST);
  }
  return mirrored;
}

// Adds a character to the scene, with its pivot at `x`, `y`.
export function addCharacter(scene, x, y, key) {
  const atlas = findAtlas(scene, key);
  const character = scene.add.container(x, y);
  let lit = false;
  let mirrored = false;
  const { advance, draw, wear } = animate(character, atlas, {
    addPiece: () => character.add(scene.add.image(0, 0, key)).last,
    show(piece, { texture, name }) {
      piece.setTexture(mirrored ? mirroredPage(scene, texture) : texture, name);
    },
    moveTo: (piece, index) => character.moveTo(piece, index),
    toWorld: (x, y) => character.getWorldTransformMatrix().transformPoint(x, y),
  });
  const tick = (_time, delta) => {
    if (character.active && !scene.anims.paused) advance(delta * scene.anims.globalTimeScale);
  };
  const followMirror = () => {
    const matrix = lit && character.getWorldTransformMatrix();
    const before = mirrored;

    mirrored = lit && matrix.a * matrix.d < matrix.b * matrix.c;
    if (mirrored !== before) draw();
  };

  character.setSkin = (other) => wear(findAtlas(scene, other));
  character.useLights = (on = true) => {
    lit = on;
    for (const { name } of atlas.layers.filter((layer) => layer.kind !== "shadow")) {
      const piece = character.pieces[name];

      if (piece.setLighting) piece.setLighting(on);
      else if (on) piece.setPipeline("Light2D");
      else piece.resetPipeline();
    }
  };
  scene.events.on("update", tick).on("postupdate", followMirror);
  return character.once("destroy", () => {
    character.stop();
    scene.events.off("update", tick).off("postupdate", followMirror);
  });
}

@include player.js
