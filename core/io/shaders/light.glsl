// The light texture is data: a value of 128 leaves the skin as it is.
vec3 light_factor(vec3 stored) {
    return stored * stored * (255.0 * 255.0 / (128.0 * 128.0));
}

vec3 from_srgb(vec3 c) {
    return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(vec3(0.04045), c));
}

