// A game that reads Skinmap's JSON with no engine. CC0 1.0, free for any use.

const DIRECTIONS = ["e", "se", "s", "sw", "w", "nw", "n", "ne"];
const SPEED = 0.05; // pixels a millisecond
const KNOCKBACK = 10; // pixels
const LONGEST_TICK = 100; // milliseconds

const canvas = document.querySelector("canvas");
const context = canvas.getContext("2d");
const score = document.querySelector("output");
const keys = new Set();
let showBoxes = false;

class Fighter {
  constructor(atlas, x, y, facing) {
    const image = Object.assign(new Image(), { src: atlas.meta.image });
    Object.assign(this, { atlas, image, x, y, facing, clip: "idle", frame: 0, elapsed: 0 });
  }

  get animation() {
    return `${this.clip}_${DIRECTIONS[this.facing]}`;
  }

  entry(prefix = "") {
    return this.atlas.frames[this.atlas.animations[prefix + this.animation][this.frame]];
  }

  // In the world, or undefined while it is off.
  box(name) {
    const box = this.entry().boxes[name];
    return box && { ...box, x: this.x + box.x, y: this.y + box.y };
  }

  play(clip) {
    if (clip !== this.clip) Object.assign(this, { clip, frame: 0, elapsed: 0 });
  }

  move(distance, facing) {
    const angle = (facing * Math.PI) / 4;
    this.x = Math.min(Math.max(this.x + distance * Math.cos(angle), 0), canvas.width);
    this.y = Math.min(Math.max(this.y + distance * Math.sin(angle), 0), canvas.height);
  }

  // A slow tick enters each frame that it passes, so no event is lost.
  advance(milliseconds, onEvent = () => {}) {
    this.elapsed += milliseconds;
    while (this.elapsed >= this.entry().duration) {
      this.elapsed -= this.entry().duration;
      this.frame = (this.frame + 1) % this.atlas.animations[this.animation].length;
      if (this.frame === 0 && this.clip === "slash") this.play("idle");
      this.entry().events.forEach(onEvent);
    }
  }

  draw() {
    for (const piece of this.atlas.meta.drawOrder[this.animation]) {
      const { prefix } = this.atlas.meta.layers.find(({ name }) => name === piece);
      const { frame, spriteSourceSize: trim, sourceSize: size, anchor } = this.entry(prefix);
      const x = Math.round(this.x - anchor.x * size.w) + trim.x;
      const y = Math.round(this.y - anchor.y * size.h) + trim.y;
      context.drawImage(this.image, frame.x, frame.y, frame.w, frame.h, x, y, frame.w, frame.h);
    }
    for (const name of showBoxes ? Object.keys(this.entry().boxes) : []) {
      const { x, y, w, h } = this.box(name);
      context.strokeStyle = name === "hurt" ? "cyan" : "red";
      context.strokeRect(Math.round(x) + 0.5, Math.round(y) + 0.5, w - 1, h - 1);
    }
  }
}

const hero = new Fighter(HERO, 80, 110, DIRECTIONS.indexOf("e"));
const enemy = new Fighter(ENEMY, 200, 110, DIRECTIONS.indexOf("w"));

function onEvent(name) {
  const [a, b] = [hero.box("blade"), enemy.box("hurt")];
  if (name === "hit" && a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h) {
    score.value++;
    enemy.move(KNOCKBACK, hero.facing);
  }
}

function steer(milliseconds) {
  const x = keys.has("ArrowRight") - keys.has("ArrowLeft");
  const y = keys.has("ArrowDown") - keys.has("ArrowUp");

  hero.play(x || y ? "walk" : "idle");
  if (x || y) {
    hero.facing = (Math.round(Math.atan2(y, x) / (Math.PI / 4)) + 8) % 8;
    hero.move(SPEED * milliseconds, hero.facing);
  }
}

function tick(now, before = now) {
  const milliseconds = Math.min(now - before, LONGEST_TICK);

  if (hero.clip !== "slash") steer(milliseconds);
  hero.advance(milliseconds, onEvent);
  enemy.advance(milliseconds);
  context.clearRect(0, 0, canvas.width, canvas.height);
  [enemy, hero].sort((a, b) => a.y - b.y).forEach((fighter) => fighter.draw());
  requestAnimationFrame((next) => tick(next, now));
}

addEventListener("keydown", (event) => {
  keys.add(event.code);
  if (event.code === "Space") hero.play("slash");
  if (event.code === "KeyB") showBoxes = !showBoxes;
  if (/^(Arrow|Space)/.test(event.code)) event.preventDefault();
});
addEventListener("keyup", (event) => keys.delete(event.code));
addEventListener("blur", () => keys.clear());
addEventListener("load", () => requestAnimationFrame(tick));
