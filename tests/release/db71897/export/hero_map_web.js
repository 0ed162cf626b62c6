// Dresses a placement map in a skin, in WebGL. Made by Skinmap; CC0 1.0, free for any use.
//
//   const sprite = new PIXI.AnimatedSprite(sheet.animations.walk_s);  // frames of the map
//   const hero = dress(PIXI, sprite, { skin });
//   app.stage.addChild(hero);
//   sprite.play();
//   hero.setSkin(anotherTexture);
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
uniform sampler2D skin;
uniform vec4 uColor;
varying vec2 map_uv;

void main() {
    vec3 place = texture2D(map, map_uv).rgb;
    vec4 color = texture2D(skin, place.rg * vec2(1.9921875, 1.59375) + vec2(0.00390625, 0.003125));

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

  mesh.setSkin = (texture) => (shader.resources.skin = sourceOf(texture));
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
