// Overlays and particles, which arrive as finished triangles in world space.

uniform mat4 clip_from_world;

in vec3 position;
in vec4 color;
in vec4 brush; // where in the shape (x, y), which shape, and a number that varies it
out vec4 paint;
out vec2 at;
flat out vec2 shape;

void main() {
    paint = color;
    at = brush.xy;
    shape = brush.zw;
    gl_Position = clip_from_world * vec4(position, 1.0);
}
