// The patch of ground that shadows can fall on.

uniform mat4 clip_from_world;

in vec3 position;
out vec3 world;

void main() {
    world = position;
    gl_Position = clip_from_world * vec4(position, 1.0);
}
