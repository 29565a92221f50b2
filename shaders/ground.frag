// Darkens the backdrop where the key light is blocked.

uniform float blur;
uniform float darkness;

in vec3 world;
out vec4 pixel;

void main() {
    pixel = vec4(0.0, 0.0, 0.0, darkness * (1.0 - light_reaching(world, blur)));
}
