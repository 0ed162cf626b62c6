#version 330 core
// Dresses a placement map in a skin. Made by Skinmap; CC0 1.0, free for any use.
//
// Upload both textures top row first. The map is data: no sRGB, no compression, no mipmaps,
// GL_NEAREST. Bind another skin of the same layout to swap it. The result has straight alpha.

uniform sampler2D map;
uniform sampler2D skin;
@lit uniform sampler2D light; // data, as the map is
uniform vec2 coordinate_scale = vec2(@SCALE@);
uniform vec2 coordinate_offset = vec2(@OFFSET@);

in vec2 map_uv;
out vec4 color;

@lit @include light.glsl
@lit @include srgb.glsl
void main() {
    ivec2 pixel = ivec2(map_uv * vec2(textureSize(map, 0)));
    vec3 place = texelFetch(map, pixel, 0).rgb;

    color = textureLod(skin, place.rg * coordinate_scale + coordinate_offset, 0.0);
@lit     color.rgb = to_srgb(min(from_srgb(color.rgb) * light_factor(texelFetch(light, pixel, 0).rgb), 1.0));
    color.a *= place.b;
}
