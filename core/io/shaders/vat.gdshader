// Plays a vertex animation texture. Made by Skinmap; CC0 1.0, free for any use.
//
// Import the animation and normal textures as data: no sRGB, no compression (Lossless, with
// Detect 3D off), no mipmaps, no filter, and Fix Alpha Border off.
@godot3 // Import the mesh with Compress and Light Baking off. This needs the GLES3 renderer.
@godot4 // Import the mesh with Force Disable Compression on, and Generate LODs and Light Baking off.
// Godot cuts a 16-bit PNG to 8 bits, so bake EXR. Raise Extra Cull Margin if the mesh moves far.

shader_type spatial;

@godot3 uniform sampler2D main_texture : hint_albedo;
@godot3 uniform highp sampler2D animation_texture;
@godot3 uniform highp sampler2D normal_texture;
@godot4 uniform sampler2D main_texture : source_color;
@godot4 uniform highp sampler2D animation_texture : filter_nearest;
@godot4 uniform highp sampler2D normal_texture : filter_nearest;
uniform bool use_normal_texture = @USE_NORMALS@;
uniform float speed = 1.0;
uniform float scale = 1.0;
uniform int start_frame = 0; // both 0: everything
uniform int end_frame = 0;
uniform int play_mode : hint_range(0, 2) = 0; // 0 loop, 1 ping-pong, 2 scrub
uniform float scrub : hint_range(0.0, 1.0) = 0.0;
uniform float time_offset = 0.0;
uniform float frame_rate = @FRAME_RATE@;
@openvat uniform int frame_count = @FRAME_COUNT@;
@openvat uniform vec3 offset_min = vec3(@MIN@);
@openvat uniform vec3 offset_max = vec3(@MAX@);

@include vat-functions.glsl

void vertex() {
    vec3 frames = vat_frames(TIME);

    VERTEX += vat_offset(UV2, frames);
    if (use_normal_texture) {
        NORMAL = vat_normal(UV2, frames);
    }
}

void fragment() {
    ALBEDO = texture(main_texture, UV).rgb;
}
