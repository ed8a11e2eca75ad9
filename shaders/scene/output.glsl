// From linear light to what the target stores.

#include <gesso/lib/color.glsl>
#include <gesso/lib/tone_map.glsl>
#include <gesso/scene/stage.glsl>

GSO_OUTPUT(0) vec4 gso_output;
#ifdef GSO_WRITES_LIGHT
// What glass shows. Without glass in view the target has no place for it.
GSO_OUTPUT(1) vec4 gso_light_output;
#endif

// Highlights stop short of what would be infinite in a half-float target.
#define GSO_BRIGHTEST 65000.0

vec3 gso_tone_map(vec3 light) {
    light = clamp(light, 0.0, GSO_BRIGHTEST);
#if defined(GSO_TONE_MAP_NEUTRAL)
    return gso_tone_map_neutral(light);
#elif defined(GSO_TONE_MAP_ACES)
    return gso_tone_map_aces(light);
#elif defined(GSO_TONE_MAP_AGX)
    return gso_tone_map_agx(light);
#else
    return light;
#endif
}

void gso_write_color(vec3 color, float alpha) {
#ifdef GSO_ENCODE_IN_SHADER
    color = gso_linear_to_srgb(min(color, 1.0));
#endif
    gso_output = vec4(color * alpha, alpha);
}

// For a mesh, which may add to what is behind it or filter that. A filter also covers as much as it
// darkens, which is all that can show where there is no background yet.
void gso_write_surface(vec3 color, float alpha) {
    gso_write_color(color, alpha);
#if defined(GSO_ADD)
    gso_output.a = 0.0;
#elif defined(GSO_MULTIPLY)
    vec3 passed = gso_output.rgb + (1.0 - alpha);
    gso_output = vec4(passed, clamp(1.0 - gso_luminance(passed), 0.0, 1.0));
#endif
}

void gso_write_light(vec3 light) {
#ifdef GSO_WRITES_LIGHT
    gso_light_output = vec4(clamp(light, 0.0, GSO_BRIGHTEST), 1.0);
#endif
}

// Stores numbers as they are, undoing any encoding that the GPU will do.
void gso_write_data(vec3 data, float alpha) {
#ifdef GSO_ENCODE_IN_TARGET
    data = gso_srgb_to_linear(data);
#endif
    gso_output = vec4(data * alpha, alpha);
}
