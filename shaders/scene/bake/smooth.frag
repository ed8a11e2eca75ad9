// Evens out the noise of the rays along one axis of the grid. A probe is blended with its two
// neighbours only if it sees both, which keeps light out of walls and gradients as they are.

#include <gesso/scene/indirect/block.glsl>
#include <gesso/scene/indirect/probe_layout.glsl>

uniform sampler2D harmonics;
uniform sampler2D distances;
uniform int axis;

out vec4 texel;

bool sees_past_a_cell(int number, vec3 direction) {
    ivec2 within = ivec2(gso_unfold(direction) * float(GSO_DISTANCE_SIDE - 1) + 0.5);
    float mean = texelFetch(distances, gso_stored_probe(number) * GSO_DISTANCE_SIDE + within, 0).x;
    return mean * GSO_FARTHEST_HIT > 1.0;
}

vec4 harmonic_of(int number, int index) {
    return texelFetch(harmonics, gso_stored_probe(number) * ivec2(GSO_HARMONICS, 1) + ivec2(index, 0), 0);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    ivec3 counts = ivec3(gso_around.grid.counts);
    int number = pixel.y * GSO_STORED_COLUMNS + pixel.x / GSO_HARMONICS;
    int index = pixel.x % GSO_HARMONICS;
    int place = gso_probe_place(number, counts)[axis];
    int stride = ivec3(1, counts.x, counts.x * counts.y)[axis];
    vec3 onward = vec3(equal(ivec3(axis), ivec3(0, 1, 2)));
    texel = harmonic_of(number, index);
    if (place > 0 && place + 1 < counts[axis] && number < counts.x * counts.y * counts.z &&
        sees_past_a_cell(number, onward) && sees_past_a_cell(number + stride, -onward) &&
        sees_past_a_cell(number, -onward) && sees_past_a_cell(number - stride, onward)) {
        texel = 0.5 * texel +
                0.25 * (harmonic_of(number - stride, index) + harmonic_of(number + stride, index));
    }
}
