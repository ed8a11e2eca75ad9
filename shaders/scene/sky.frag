// The environment as a background.

#include <gesso/scene/lighting_atlas.glsl>
#include <gesso/scene/output.glsl>
#include <gesso/scene/panorama.glsl>
#include <gesso/scene/sun_disc.glsl>
#ifdef GSO_FOG
#include <gesso/scene/fog.glsl>
#endif

// The panorama's level, the blurred cube's level, and how much of the cube to use.
uniform vec3 sky_levels;

GSO_INPUT vec3 ray;

void main() {
    vec3 light = gso_read_panorama(gso_environment_direction(ray), sky_levels.x);
    if (sky_levels.z > 0.0) {
        light = mix(light, gso_read_environment(ray, sky_levels.y), sky_levels.z);
    }
    light *= gso_frame.environment_intensity;
    vec3 sun = gso_sun_disc(gso_environment_direction(ray)) * gso_frame.environment_intensity;
#ifdef GSO_FOG
    vec4 fog = gso_fog_before_sky(normalize(ray));
    light = light * fog.a + fog.rgb;
    sun *= fog.a;
#endif
    gso_write_color(gso_tone_map((light + sun) * gso_frame.exposure), 1.0);
    // Glass shows the disc, but it would sparkle in the blurred levels at its full strength.
    const float brightest_behind_glass = 16.0;
    light += min(sun, brightest_behind_glass / max(gso_frame.exposure, 1e-9));
    gso_write_light(light / gso_frame.backdrop_gain);
}
