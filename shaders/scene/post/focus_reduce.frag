// Reduces the light for depth of field. A texel that spans an edge takes one side of it, so that
// nothing sharp seeps into the blur: the near field if that is there, and otherwise what is
// blurred. Its radius is that of the light in it.

#include <gesso/scene/stage.glsl>

uniform sampler2D light;
uniform sampler2D circles;
uniform int reduction;

GSO_OUTPUT(0) vec4 reduced;
// The radius in reduced texels, and the share of the texel that has it.
GSO_OUTPUT(1) vec4 circle;

ivec2 pixel_number(int index) {
    ivec2 pixel = ivec2(gl_FragCoord.xy) * reduction + ivec2(index % reduction, index / reduction);
    return min(pixel, textureSize(light, 0) - 1);
}

float radius_of(int index) {
    return texelFetch(circles, pixel_number(index), 0).x / float(reduction);
}

void main() {
    int count = reduction * reduction;
    float nearest = 1e9;
    float farthest = -1e9;
    for (int i = 0; i < count; i++) {
        float radius = radius_of(i);
        nearest = min(nearest, radius);
        farthest = max(farthest, radius);
    }
    bool in_front = nearest < -1.0;
    vec4 sum = vec4(0.0);
    float total = 0.0;
    vec2 radii = vec2(0.0);
    for (int i = 0; i < count; i++) {
        float radius = radius_of(i);
        float outside = in_front ? radius - max(nearest, -1.0) : min(farthest, 1.5) - radius;
        float weight = 1.0 - smoothstep(0.5, 1.0, outside);
        vec4 color = texelFetch(light, pixel_number(i), 0);
        sum += weight * color;
        total += weight;
        radii += weight * (color.r + color.g + color.b + 1e-6) * vec2(radius, 1.0);
    }
    reduced = sum / total;
    circle = vec4(radii.x / radii.y, total / float(count), 0.0, 0.0);
}
