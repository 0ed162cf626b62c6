#version 330 core
// Dresses a placement map in a skin. Made by Skinmap; CC0 1.0, free for any use.
//
// Upload both textures top row first. The map is data: no sRGB, no compression, no mipmaps,
// GL_NEAREST. Bind another skin of the same layout to swap it. The result has straight alpha.

uniform sampler2D map;
uniform sampler2D skin;
uniform vec2 coordinate_scale = vec2(1.0, 1.0);
uniform vec2 coordinate_offset = vec2(0.0, 0.0);

in vec2 map_uv;
out vec4 color;

void main() {
    vec3 place = texelFetch(map, ivec2(map_uv * vec2(textureSize(map, 0))), 0).rgb;

    color = textureLod(skin, place.rg * coordinate_scale + coordinate_offset, 0.0);
    color.a *= place.b;
}
