#version 330 core
// Places a sprite. Made by Skinmap; CC0 1.0, free for any use.

layout(location = 0) in vec3 position;
layout(location = 2) in vec2 uv; // on the map, from its top left

uniform mat4 model_view_projection;

out vec2 map_uv;

void main() {
    map_uv = uv;
    gl_Position = model_view_projection * vec4(position, 1.0);
}
