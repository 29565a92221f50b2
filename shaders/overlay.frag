// Lines, glassy capsules and sheets. Round shapes have their outline where `at` is 1 long.

uniform float opacity;

in vec4 paint;
in vec2 at;
flat in vec2 shape; // the numbers are those of `OverlayBrush`
out vec4 pixel;

void main() {
    float radius = length(at);
    float per_pixel = max(length(vec2(length(dFdx(at)), length(dFdy(at)))) * 0.75, 1e-6);
    float pixels_inside = (1.0 - radius) / per_pixel;
    float inside = clamp(pixels_inside + 0.5, 0.0, 1.0);

    float cover = 1.0;
    if (shape.x == 0.0) {
        cover = inside;
    } else if (shape.x == 1.0) {
        float outline = clamp(shape.y + 0.5 - pixels_inside, 0.0, 1.0);
        float squared = radius * radius;
        cover = inside * max(0.16 + 0.34 * squared * squared, 0.95 * outline);
    }
    pixel = paint * cover * opacity;
}
