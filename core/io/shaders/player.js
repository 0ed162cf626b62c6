// What follows is the same for every engine.

// Joins the JSON of all pages. `picturesOf(page, key)` gives the engine's pictures of one frame.
function readAtlas(pages, picturesOf) {
  const animations = new Map();

  pages.forEach((page, number) => {
    for (const { name, repeat } of page.meta.frameTags) {
      if (!animations.has(name)) animations.set(name, { loop: !repeat, frames: [] });
      for (const key of page.animations[name]) {
        animations.get(name).frames.push({ ...page.frames[key], ...picturesOf(number, key) });
      }
    }
  });

  const { layers, drawOrder, image } = pages[0].meta;
  return { name: image, animations, layers, drawOrder: new Map(Object.entries(drawOrder)) };
}

// Makes `character`, an empty container, play `atlas`. The engine supplies `addPiece(layer)`,
// `show(piece, frame)` and `moveTo(piece, index)`, and calls `advance(milliseconds)`.
function animate(character, atlas, { addPiece, show, moveTo }) {
  const pieces = Object.create(null);
  let loops = false;
  let elapsed = 0; // milliseconds for which this frame has shown

  const framesOf = (prefix) => atlas.animations.get(prefix + character.animation).frames;
  const frame = (prefix = "") => framesOf(prefix)[character.frameIndex];
  const draw = () => atlas.layers.forEach(({ name, prefix }) => show(pieces[name], frame(prefix)));

  function enter(index) {
    character.frameIndex = index;
    draw();
    character.emit("frame", frame());
  }

  // A slow tick still enters each frame that it passes, so that listeners miss none.
  function advance(milliseconds) {
    if (character.playing) elapsed += milliseconds * Math.max(character.speed, 0);

    while (character.playing && elapsed >= frame().duration) {
      const next = (character.frameIndex + 1) % framesOf("").length;

      elapsed -= frame().duration;
      if (next > 0 || loops) {
        enter(next);
      } else {
        character.stop();
        character.emit("complete", character.animation);
      }
    }
  }

  function wear(other) {
    for (const [name, { frames }] of atlas.animations) {
      if (other.animations.get(name)?.frames.length !== frames.length) {
        throw new Error(`${other.name} lacks frames of "${name}". Use a skin of the same export.`);
      }
    }
    atlas = other;
    draw();
  }

  character.play = (name, { loop, from } = {}) => {
    const order = atlas.drawOrder.get(name);
    if (!order) {
      const names = [...atlas.drawOrder.keys()].join(", ");
      throw new Error(`${atlas.name} has no animation "${name}". It has: ${names}.`);
    }

    const animation = atlas.animations.get(name);
    loops = loop ?? animation.loop;
    if (character.playing && character.animation === name && from === undefined) return character;

    Object.assign(character, { animation: name, playing: true });
    elapsed = 0;
    order.forEach((piece, index) => moveTo(pieces[piece], index));
    enter(Math.min(Math.max(Math.floor(from) || 0, 0), animation.frames.length - 1));
    return character;
  };
  character.stop = () => Object.assign(character, { playing: false });

  for (const layer of atlas.layers) {
    pieces[layer.name] = Object.assign(addPiece(layer), { visible: layer.visible });
  }
  Object.assign(character, { pieces, speed: 1 }).play(atlas.animations.keys().next().value);
  return { advance, draw, wear };
}
