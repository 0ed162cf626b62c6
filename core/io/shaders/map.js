// Dresses a placement map in a skin, in WebGL. Made by Skinmap; CC0 1.0, free for any use.
//
@sprites //   import { loadCharacter, createCharacter } from "./@NAME@_pixi.js";
@sprites //
@sprites //   const atlas = await loadCharacter(PIXI, "@NAME@_map.json");
@sprites //   const hero = app.stage.addChild(createCharacter(atlas));
@sprites //   hero.position.set(100, 100);
@sprites //   hero.play(@ANIMATION@);
@grid //   import { dress } from "./@URL@_map_web.js";
@grid //
@grid @narrow //   const { source } = await PIXI.Assets.load("@URL@_map.png");
@grid @wide //   const { source } = await PIXI.Assets.load("@URL@_map_high.png");
@grid //   const frame = new PIXI.Rectangle(0, 0, @FRAME_WIDTH@, @FRAME_HEIGHT@);
@grid //   const sprite = new PIXI.Sprite(new PIXI.Texture({ source, frame }));
@grid //   const hero = dress(PIXI, sprite, {
@grid //     skin: await PIXI.Assets.load("@URL@_skin.png"),
@grid @lit //     light: await PIXI.Assets.load("@URL@_light.png"),
@grid @wide //     low: await PIXI.Assets.load("@URL@_map_low.png"),
@grid //   });
@grid //   app.stage.addChild(hero).position.set(100, 100);
//
// Give hero.setSkin() the texture of another skin to swap it.
//
// The shaders are plain GLSL ES, for any other library too. The map is data: no filter, no mipmaps.
// The skin and the result have premultiplied alpha.

export const vertex = `
attribute vec2 aPosition;
attribute vec2 aUV;
uniform mat3 uProjectionMatrix;
uniform mat3 uWorldTransformMatrix;
uniform mat3 uTransformMatrix;
varying vec2 map_uv;

void main() {
    mat3 transform = uProjectionMatrix * uWorldTransformMatrix * uTransformMatrix;

    map_uv = aUV;
    gl_Position = vec4((transform * vec3(aPosition, 1.0)).xy, 0.0, 1.0);
}`;

export const fragment = `precision highp float;
uniform sampler2D map;
@wide uniform sampler2D low;
@lit uniform sampler2D light;
uniform sampler2D skin;
uniform vec4 uColor;
varying vec2 map_uv;

@lit @include light.glsl
@lit @include srgb.glsl
void main() {
    vec3 place = texture2D(map, map_uv).rgb;
@wide     place = (place * 256.0 + texture2D(low, map_uv).rgb) / 257.0;
    vec4 color = texture2D(skin, place.rg * vec2(@SCALE@) + vec2(@OFFSET@));
@lit     vec3 lit = from_srgb(color.rgb / max(color.a, 0.001)) * light_factor(texture2D(light, map_uv).rgb);

@lit     color.rgb = to_srgb(min(lit, 1.0)) * color.a;
    gl_FragColor = color * place.b * uColor;
}`;

// For PixiJS 8: a mesh that shows, dressed, whichever frame `sprite` is on. Leave the sprite itself
// off the stage.
export function dress(PIXI, sprite, textures) {
  const sourceOf = (texture) => Object.assign(texture.source, { scaleMode: "nearest" });
  const resources = { map: sourceOf(sprite.texture) };
  for (const [name, texture] of Object.entries(textures)) resources[name] = sourceOf(texture);

  const shader = PIXI.Shader.from({ gl: { vertex, fragment }, resources });
  const geometry = new PIXI.MeshGeometry({});
  const mesh = new PIXI.Mesh({ geometry, shader });
  let shown = null;

  mesh.setTextures = (others) => {
    for (const [name, texture] of Object.entries(others)) shader.resources[name] = sourceOf(texture);
  };
  mesh.setSkin = (skin) => mesh.setTextures({ skin });
  mesh.onRender = () => {
    if (shown === sprite.texture) return;
    shown = sprite.texture;

    const { orig, trim, frame, uvs } = shown;
    const anchor = shown.defaultAnchor ?? sprite.anchor;
    const left = (trim?.x ?? 0) - anchor.x * orig.width;
    const top = (trim?.y ?? 0) - anchor.y * orig.height;
    const [right, bottom] = [left + frame.width, top + frame.height];

    shader.resources.map = sourceOf(shown);
    geometry.positions = new Float32Array([left, top, right, top, right, bottom, left, bottom]);
    geometry.uvs = new Float32Array([uvs.x0, uvs.y0, uvs.x1, uvs.y1, uvs.x2, uvs.y2, uvs.x3, uvs.y3]);
  };
  mesh.onRender();
  return mesh;
}
