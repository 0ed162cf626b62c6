// Plays a vertex animation texture. Made by Skinmap; CC0 1.0, free for any use.
//
// Import the animation and normal textures as data: no sRGB, no compression (Lossless, with
// Detect 3D off), no mipmaps, no filter, and Fix Alpha Border off.
// Import the mesh with Force Disable Compression on, and Generate LODs and Light Baking off.
// Godot cuts a 16-bit PNG to 8 bits, so bake EXR. Raise Extra Cull Margin if the mesh moves far.

shader_type spatial;

uniform sampler2D main_texture : source_color;
uniform highp sampler2D animation_texture : filter_nearest;
uniform highp sampler2D normal_texture : filter_nearest;
uniform bool use_normal_texture = true;
uniform float speed = 1.0;
uniform float scale = 1.0;
uniform int start_frame = 0; // both 0: everything
uniform int end_frame = 0;
uniform int play_mode : hint_range(0, 2) = 0; // 0 loop, 1 ping-pong, 2 scrub
uniform float scrub : hint_range(0.0, 1.0) = 0.0;
uniform float time_offset = 0.0;
uniform float frame_rate = 3.0;
uniform int frame_count = 8;
uniform vec3 offset_min = vec3(-0.3287407756, -0.4721465707, -0.2458338737);
uniform vec3 offset_max = vec3(0.4543932676, 0.3694898486, 0.7887239456);

// Frames of different clips are never blended.
float vat_clip(float frame) {
    return 0.0 + step(3.0, frame);
}

// A cycle's last frame repeats its first, so a loop leaves it out.
bool vat_is_cycle(float first, float last) {
    return false || (first == 0.0 && last == 2.0) || (first == 3.0 && last == 7.0);
}

// The two frames that show at a time, and how far along it is from the first to the second.
vec3 vat_frames(float seconds) {
    float final = float(frame_count - 1);
    float first = clamp(float(start_frame), 0.0, final);
    float last = end_frame == 0 ? final : clamp(float(end_frame), first, final);
    if (play_mode == 0 && vat_is_cycle(first, last)) {
        last -= 1.0;
    }

    float span = last - first;
    float period = play_mode == 0 ? span + 1.0 : max(2.0 * span, 1.0);
    float elapsed = (seconds + time_offset) * frame_rate * speed;
    float at = max(elapsed - floor(elapsed / period) * period, 0.0);

    if (play_mode == 1) {
        at = max(min(at, 2.0 * span - at), 0.0);
    } else if (play_mode == 2) {
        at = clamp(scrub, 0.0, 1.0) * span;
    }

    float current = first + min(floor(at), span);
    float next = current < last ? current + 1.0 : (play_mode == 0 ? first : last);
    return vec3(current, vat_clip(next) == vat_clip(current) ? next : current, first + at - current);
}

ivec2 vat_texel(vec2 anchor, float frame) {
    vec2 size = vec2(textureSize(animation_texture, 0));
    return ivec2(floor(anchor * size) + vec2(0.0, frame));
}

// The textures are Z up, and the mesh is Y up.
vec3 vat_to_mesh(vec3 stored) {
    return vec3(stored.x, stored.z, -stored.y);
}

vec3 vat_offset(vec2 anchor, vec3 frames) {
    vec3 texel = mix(texelFetch(animation_texture, vat_texel(anchor, frames.x), 0).rgb,
                     texelFetch(animation_texture, vat_texel(anchor, frames.y), 0).rgb, frames.z);
    return vat_to_mesh(mix(offset_min, offset_max, texel)) * scale;
}

vec3 vat_normal(vec2 anchor, vec3 frames) {
    vec3 texel = mix(texelFetch(normal_texture, vat_texel(anchor, frames.x), 0).rgb,
                     texelFetch(normal_texture, vat_texel(anchor, frames.y), 0).rgb, frames.z);
    return normalize(vat_to_mesh(texel * 2.0 - vec3(1.0)));
}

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
