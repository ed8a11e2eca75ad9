// From the light that leaves a mesh's pixel to what its pass stores.

#include <gesso/scene/output.glsl>

#ifdef GSO_WEIGHTED
// McGuire and Bavoil's "Weighted Blended Order-Independent Transparency". The ratio of two weights
// does not depend on the scene's size. The limits keep sums within half floats.
GSO_OUTPUT(1) vec4 gso_weighted_output;
GSO_OUTPUT(2) vec4 gso_weight_output;

void gso_write_weighted(vec3 exposed, float alpha) {
    float nearness = gso_frame.weight_depth / max(dot(gso_offset, gso_frame.forward), 1e-20);
    float weight = alpha * pow(clamp(nearness, 0.0625, 4.0), 3.0);
    gso_output = vec4(0.0);
    gso_weighted_output = vec4(clamp(exposed * weight, 0.0, 8000.0), alpha);
    gso_weight_output = vec4(weight, 0.0, 0.0, 0.0);
}
#endif

void gso_write_lit(vec3 light, float alpha) {
#if defined(GSO_FOG) && defined(GSO_MULTIPLY)
    alpha *= gso_fog_here.a;
#elif defined(GSO_FOG) && defined(GSO_ADD)
    light *= gso_fog_here.a;
#elif defined(GSO_FOG)
    light = light * gso_fog_here.a + gso_fog_here.rgb;
#endif
#if defined(GSO_WEIGHTED)
    gso_write_weighted(light * gso_frame.exposure, alpha);
#elif defined(GSO_NO_TONE_MAP) || defined(GSO_MULTIPLY)
    gso_write_surface(clamp(light, 0.0, GSO_BRIGHTEST), alpha);
    light /= max(gso_frame.exposure, 1e-9);
#else
    gso_write_surface(gso_tone_map(light * gso_frame.exposure), alpha);
#endif
    gso_write_light(light / gso_frame.backdrop_gain);
}
