// Shows a finished picture.

uniform sampler2D picture;

in vec2 screen;
out vec4 pixel;

void main() {
    pixel = vec4(texture(picture, screen * 0.5 + 0.5).rgb, 1.0);
}
