// The environment as a background.

#include <gesso/scene/frame.glsl>
#include <gesso/scene/output.glsl>
#include <gesso/scene/panorama.glsl>

uniform samplerCube gso_environment_map;
// The panorama's level, the blurred cube's level, and how much of the cube to use.
uniform vec3 sky_levels;

in vec3 ray;

void main() {
    vec3 direction = gso_environment_direction(normalize(ray));
    vec3 sharp = gso_read_panorama(direction, sky_levels.x);
    vec3 blurred = textureLod(gso_environment_map, direction, sky_levels.y).rgb;
    vec3 light = mix(sharp, blurred, sky_levels.z) * gso_frame.environment_intensity;
    gso_write_color(gso_tone_map(light * gso_frame.exposure), 1.0);
}
