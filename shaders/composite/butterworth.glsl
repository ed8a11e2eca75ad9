// Scales each frequency of a spectrum by a Butterworth low pass.

uniform ivec2 plane_size;
uniform float cutoff;
uniform float order;

vec2 gso_element(uint index) {
    uvec2 size = uvec2(plane_size);
    uvec2 p = uvec2(index % size.x, index / size.x % size.y);
    vec2 frequency = vec2(min(p, size - p)) / (vec2(size) * cutoff);
    float exponent = order * log2(max(dot(frequency, frequency), 1e-30));
    return spectrum(index) / (1.0 + exp2(clamp(exponent, -100.0, 100.0)));
}
