#version 330 core
// Plays a vertex animation texture. Made by Skinmap; CC0 1.0, free for any use.
//
// Upload the animation and normal textures top row first, as data: no sRGB, no compression, no
// mipmaps, GL_NEAREST. Keep the second UV set in 32-bit floats.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec2 uv2; // v runs down, as in glTF

uniform mat4 model_view_projection;
uniform mat3 normal_matrix;
uniform float time; // seconds

uniform sampler2D animation_texture;
uniform sampler2D normal_texture;
uniform bool use_normal_texture = @USE_NORMALS@;
uniform float speed = 1.0;
uniform float scale = 1.0;
uniform int start_frame = 0; // both 0: everything
uniform int end_frame = 0;
uniform int play_mode = 0; // 0 loop, 1 ping-pong, 2 scrub
uniform float scrub = 0.0;
uniform float time_offset = 0.0;
uniform float frame_rate = @FRAME_RATE@;
@openvat uniform int frame_count = @FRAME_COUNT@;
@openvat uniform vec3 offset_min = vec3(@MIN@);
@openvat uniform vec3 offset_max = vec3(@MAX@);

out vec2 main_uv;
out vec3 world_normal;

@include vat-functions.glsl

void main() {
    vec3 frames = vat_frames(time);

    main_uv = uv;
    world_normal = normal_matrix * (use_normal_texture ? vat_normal(uv2, frames) : normal);
    gl_Position = model_view_projection * vec4(position + vat_offset(uv2, frames), 1.0);
}
