// Frames of different clips are never blended.
float vat_clip(float frame) {
    return @CLIP_NUMBER@;
}

// A cycle's last frame repeats its first, so a loop leaves it out.
bool vat_is_cycle(float first, float last) {
    return @CYCLES@;
}

// The two frames that show at a time, and how far along it is from the first to the second.
vec3 vat_frames(float seconds) {
@openvat     float final = float(frame_count - 1);
@classic     float final = float(textureSize(animation_texture, 0).y - 2);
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
@classic
@classic // The last row starts with the scale: its whole part, then its fraction, high byte first.
@classic float vat_stored_scale() {
@classic     int row = textureSize(animation_texture, 0).y - 1;
@classic     vec4 whole = floor(texelFetch(animation_texture, ivec2(0, row), 0) * 255.0 + vec4(0.5));
@classic     vec4 part = floor(texelFetch(animation_texture, ivec2(1, row), 0) * 255.0 + vec4(0.5));
@classic     vec4 above = floor(texelFetch(animation_texture, ivec2(0, row - 1), 0) * 255.0 + vec4(0.5));
@classic
@classic     // The first pixel is nearly clear, so Fix Alpha Border gives it a neighbor's color.
@classic     if (whole.rgb == above.rgb || whole.rgb == part.rgb) {
@classic         whole.rgb = vec3(0.0);
@classic     }
@classic     return ((whole.r * 256.0 + whole.g) * 256.0 + whole.b) * 256.0 + whole.a
@classic         + (((part.a / 256.0 + part.b) / 256.0 + part.g) / 256.0 + part.r) / 256.0;
@classic }

vec3 vat_offset(vec2 anchor, vec3 frames) {
    vec3 texel = mix(texelFetch(animation_texture, vat_texel(anchor, frames.x), 0).rgb,
                     texelFetch(animation_texture, vat_texel(anchor, frames.y), 0).rgb, frames.z);
@openvat     return vat_to_mesh(mix(offset_min, offset_max, texel)) * scale;
@classic     return vat_to_mesh(texel * 2.0 - vec3(1.0)) * vat_stored_scale() * scale;
}

vec3 vat_normal(vec2 anchor, vec3 frames) {
    vec3 texel = mix(texelFetch(normal_texture, vat_texel(anchor, frames.x), 0).rgb,
                     texelFetch(normal_texture, vat_texel(anchor, frames.y), 0).rgb, frames.z);
    return normalize(vat_to_mesh(texel * 2.0 - vec3(1.0)));
}
