#version 330 core
// Colors a mesh, lit from above. Made by Skinmap; CC0 1.0, free for any use.

uniform sampler2D main_texture;

in vec2 main_uv;
in vec3 world_normal;
out vec4 color;

void main() {
    color = texture(main_texture, main_uv);
    color.rgb *= 0.7 + 0.3 * normalize(world_normal).y;
}
