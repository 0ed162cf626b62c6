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
uniform float frame_rate = 8.0;

// Frames of different clips are never blended.
float vat_clip(float frame) {
    return 0.0 + step(4.0, frame) + step(9.0, frame);
}

// The two frames that show at a time, and how far along it is from the first to the second.
vec3 vat_frames(float seconds) {
    float final = float(textureSize(animation_texture, 0).y - 2);
    float first = clamp(float(start_frame), 0.0, final);
    float last = end_frame == 0 ? final : clamp(float(end_frame), first, final);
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

// The last row starts with the scale: its whole part, then its fraction, high byte first.
float vat_stored_scale() {
    int row = textureSize(animation_texture, 0).y - 1;
    vec4 whole = floor(texelFetch(animation_texture, ivec2(0, row), 0) * 255.0 + vec4(0.5));
    vec4 part = floor(texelFetch(animation_texture, ivec2(1, row), 0) * 255.0 + vec4(0.5));
    return ((whole.r * 256.0 + whole.g) * 256.0 + whole.b) * 256.0 + whole.a
        + (((part.a / 256.0 + part.b) / 256.0 + part.g) / 256.0 + part.r) / 256.0;
}

vec3 vat_offset(vec2 anchor, vec3 frames) {
    vec3 texel = mix(texelFetch(animation_texture, vat_texel(anchor, frames.x), 0).rgb,
                     texelFetch(animation_texture, vat_texel(anchor, frames.y), 0).rgb, frames.z);
    return vat_to_mesh(texel * 2.0 - vec3(1.0)) * vat_stored_scale() * scale;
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
