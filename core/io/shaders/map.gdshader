// Dresses a placement map in a skin. Made by Skinmap; CC0 1.0, free for any use.
//
// The sprite's texture is the map. Import it as data: no sRGB, no compression (Lossless), no
// mipmaps, no filter. Where there is an EXR map use that, since Godot cuts a PNG to 8 bits.
@godot3 // Swap skins with material.set_shader_param("skin", texture).
@godot4 // Swap skins with material.set_shader_parameter("skin", texture).

shader_type canvas_item;

@godot3 uniform sampler2D skin;
@godot4 uniform sampler2D skin : source_color, filter_nearest;
@lit @godot3 uniform sampler2D light;
@lit @godot4 uniform sampler2D light : filter_nearest;
@godot4 uniform bool hdr_2d = false; // set it as in the project's settings
uniform vec2 coordinate_scale = vec2(@SCALE@);
uniform vec2 coordinate_offset = vec2(@OFFSET@);

varying vec4 tint;

@lit @include light.glsl
@include srgb.glsl
void vertex() {
    tint = COLOR;
}

void fragment() {
    vec2 pixel = (floor(UV / TEXTURE_PIXEL_SIZE) + 0.5) * TEXTURE_PIXEL_SIZE;
    vec3 place = texture(TEXTURE, pixel).rgb;

@godot4 @narrow     // HDR 2D decodes an 8-bit texture as if it were color.
@godot4 @narrow     place = hdr_2d ? to_srgb(place) : place;
    vec4 color = texture(skin, place.rg * coordinate_scale + coordinate_offset);
@lit     vec3 factor = light_factor(texture(light, pixel).rgb);
@lit     vec3 lit = to_srgb(min(from_srgb(color.rgb) * factor, vec3(1.0)));
@lit @godot3     color.rgb = lit;
@lit @godot4     color.rgb = hdr_2d ? min(color.rgb * factor, vec3(1.0)) : lit;

    COLOR = color * tint;
    COLOR.a *= place.b;
}
