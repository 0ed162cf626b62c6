// Dresses a placement map in a skin. Made by Skinmap; CC0 1.0, free for any use.
//
// The sprite's texture is the map. Import it as data: no sRGB, no compression (Lossless), no
// mipmaps, no filter. Where there is an EXR map use that, since Godot cuts a PNG to 8 bits.
// Swap skins with material.set_shader_param("skin", texture).

shader_type canvas_item;

uniform sampler2D skin;
uniform vec2 coordinate_scale = vec2(1.0, 1.0);
uniform vec2 coordinate_offset = vec2(0.0, 0.0);

varying vec4 tint;

void vertex() {
    tint = COLOR;
}

void fragment() {
    vec3 place = texture(TEXTURE, (floor(UV / TEXTURE_PIXEL_SIZE) + 0.5) * TEXTURE_PIXEL_SIZE).rgb;

    COLOR = texture(skin, place.rg * coordinate_scale + coordinate_offset) * tint;
    COLOR.a *= place.b;
}
