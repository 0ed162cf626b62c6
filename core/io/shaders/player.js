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

  const { layers, drawOrder, image, sockets = {}, boxes = {} } = pages[0].meta;
  const order = new Map(Object.entries(drawOrder));
  return { name: image, animations, layers, drawOrder: order, fittings: { sockets, boxes } };
}

// Gives `character` its sockets and boxes. `toWorld(x, y)` takes a point from the pivot.
function addFittings(character, { name: file, fittings }, frame, toWorld) {
  function find(kind, name) {
    if (!Object.hasOwn(fittings[kind], name)) {
      const names = Object.keys(fittings[kind]).join(", ");
      throw new Error(`${file} has no "${name}" among its ${kind}. It has: ${names}.`);
    }

    const { gear, during } = fittings[kind][name];
    const off = (gear && !character.pieces[gear].visible) || (during && !character.playing);
    return !off && Object.hasOwn(frame()[kind], name) ? frame()[kind][name] : null;
  }

  character.socket = (name) => {
    const socket = find("sockets", name);
    if (!socket) return null;

    const turn = (socket.angle * Math.PI) / 180;
    const { x, y } = toWorld(socket.x, socket.y);
    const ahead = toWorld(socket.x + Math.cos(turn), socket.y + Math.sin(turn));
    const angle = (Math.atan2(ahead.y - y, ahead.x - x) * 180) / Math.PI;
    return { x, y, angle, front: socket.front };
  };
  character.box = (name) => {
    const box = find("boxes", name);
    if (!box) return null;

    const corners = [0, 1, 2, 3].map((i) => toWorld(box.x + (i & 1) * box.w, box.y + (i >> 1) * box.h));
    const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
  };
  character.touches = (name, other, otherName) => {
    const [a, b] = [character.box(name), other.box(otherName)];
    if (!a || !b) return false;

    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  };
}

// Makes `character`, an empty container, play `atlas`. The engine supplies `addPiece(layer)`,
// `show(piece, frame)`, `moveTo(piece, index)` and `toWorld(x, y)`, and calls `advance(milliseconds)`.
function animate(character, atlas, { addPiece, show, moveTo, toWorld }) {
  const pieces = Object.create(null);
  let loops = false;
  let elapsed = 0; // milliseconds for which this frame has shown
  let untold = []; // the events of the very first frame, which wait until someone can listen

  const framesOf = (prefix) => atlas.animations.get(prefix + character.animation).frames;
  const frame = (prefix = "") => framesOf(prefix)[character.frameIndex];
  const draw = () => atlas.layers.forEach(({ name, prefix }) => show(pieces[name], frame(prefix)));

  function enter(index) {
    character.frameIndex = index;
    draw();

    const entry = frame();
    untold = [];
    character.emit("frame", entry);
    entry.events?.forEach((name) => character.emit("event", name));
  }

  // A slow tick still enters each frame that it passes, so that listeners miss none.
  function advance(milliseconds) {
    if (character.playing) untold.splice(0).forEach((name) => character.emit("event", name));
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

  function findOrder(name) {
    const order = atlas.drawOrder.get(name);
    if (!order) {
      const names = [...atlas.drawOrder.keys()].join(", ");
      throw new Error(`${atlas.name} has no animation "${name}". It has: ${names}.`);
    }
    return order;
  }

  character.play = (name, { loop, from } = {}) => {
    const order = findOrder(name);
    const animation = atlas.animations.get(name);
    loops = loop ?? animation.loop;
    if (character.playing && character.animation === name && from === undefined) return character;

    Object.assign(character, { animation: name, playing: true });
    elapsed = 0;
    order.forEach((piece, index) => moveTo(pieces[piece], index));
    enter(Math.min(Math.max(Math.floor(from) || 0, 0), animation.frames.length - 1));
    return character;
  };
  character.turn = (name) => {
    findOrder(name).forEach((piece, index) => moveTo(pieces[piece], index));
    character.animation = name;
    character.frameIndex = Math.min(character.frameIndex, framesOf("").length - 1);
    draw();
    return character;
  };
  character.stop = () => Object.assign(character, { playing: false });

  for (const layer of atlas.layers) {
    pieces[layer.name] = Object.assign(addPiece(layer), { visible: layer.visible });
  }
  Object.assign(character, { pieces, speed: 1 }).play(atlas.animations.keys().next().value);
  untold = [...(frame().events ?? [])];
  addFittings(character, atlas, frame, toWorld);
  return { advance, draw, wear };
}
