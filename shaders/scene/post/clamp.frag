// White, for blending that keeps the lesser of it and each sample.

#include <gesso/scene/output.glsl>
#include <gesso/scene/post/exposure.glsl>

void main() {
    gso_output = vec4(vec3(min(1.0 / gso_gain(), GSO_BRIGHTEST)), 1.0);
    gso_write_light(vec3(0.0));
}
