// From the buffer's light, through the camera's effects and the curve, to linear display values.

#include <gesso/scene/output.glsl>
#include <gesso/scene/post/bloom.glsl>
#include <gesso/scene/post/unmapped.glsl>
#ifdef GSO_DEPTH_OF_FIELD
#include <gesso/scene/post/focus.glsl>
#endif

uniform sampler2D light;
uniform sampler2D clamped;
uniform usampler2D clamped_exposure;
uniform sampler2D bloom;
uniform float bloom_strength;
uniform vec4 background; // linear and opaque, or else zero

// What the effects do to the sharp light of this pixel.
struct camera {
    float gain;
    float kept;
    vec4 defocused;
    vec3 glow;
};

camera read_camera() {
    camera effects = camera(gso_gain(), 1.0, vec4(0.0), vec3(0.0));
#ifdef GSO_DEPTH_OF_FIELD
    effects.defocused = gso_defocus(light, effects.kept);
#endif
#ifdef GSO_BLOOM
    effects.glow = effects.gain * bloom_strength * gso_read_enlarged(bloom);
#endif
    return effects;
}

vec3 to_display(vec3 exposed) {
#ifdef GSO_OUTPUTS_LIGHT
    return gso_tone_map(exposed);
#else
    return min(gso_tone_map(exposed), 1.0);
#endif
}

// Added light covers nothing, so it is given the alpha that it needs to be made straight. Over an
// opaque background that is 1, and the background is added to the result.
vec4 straighten(camera effects, vec4 premultiplied) {
#ifdef GSO_ADDED_LIGHT
    float needed = max(background.a, min(gso_peak(premultiplied.rgb) * effects.gain, 1.0));
    premultiplied.a = max(premultiplied.a, needed);
#endif
    return gso_unpremultiply(premultiplied);
}

// The straight light that reaches the film, for straight light that covers `alpha` of the pixel.
vec3 expose(camera effects, vec3 sharp, float alpha) {
    vec4 focused = effects.kept * vec4(sharp * alpha, alpha) + effects.defocused;
    vec3 exposed = effects.gain * straighten(effects, focused).rgb;
#ifdef GSO_BLOOM
    exposed *= 1.0 - bloom_strength * gso_scattering_share(exposed);
#endif
    return exposed + effects.glow;
}

vec3 darkest_neighbour() {
    vec3 darkest = vec3(GSO_BRIGHTEST);
    for (int i = 0; i < 9; i++) {
        ivec2 texel = ivec2(gl_FragCoord.xy) + ivec2(i % 3, i / 3) - 1;
        vec3 other = texelFetch(light, clamp(texel, ivec2(0), textureSize(light, 0) - 1), 0).rgb;
        darkest = gso_peak(other) < gso_peak(darkest) ? other : darkest;
    }
    return darkest;
}

// A pixel whose mean falls when its samples are held to white is taken to have two kinds of them:
// some past white and the rest below it. Each kind goes through the curve by itself.
vec3 map_samples(camera effects, vec4 sharp, bool has_samples) {
#ifdef GSO_CLAMPED_SAMPLES
#ifdef GSO_AUTO_EXPOSURE
    float white = min(1.0 / gso_gain_in(clamped_exposure), GSO_BRIGHTEST);
#else
    float white = 1.0;
#endif
    vec3 held = straighten(effects, texelFetch(clamped, ivec2(gl_FragCoord.xy), 0)).rgb;
    vec3 left = (held + 1e-3 * white) / (min(sharp.rgb, white) + 1e-3 * white);
    float least_left = min(left.r, min(left.g, left.b));
    if (has_samples && least_left < 0.995) {
        // The darker kind is taken to be like the darkest neighbour, as far as the sums allow.
        vec3 likely = darkest_neighbour();
        int most_held = left.r == least_left ? 0 : left.g == least_left ? 1 : 2;
        float base = min(likely[most_held], held[most_held]);
        float share = clamp((held[most_held] - base) / (white - base), 0.05, 0.995);
        vec3 least = (held - min(sharp.rgb, share * white)) / (1.0 - share);
        vec3 dark = mix(least, max(min(likely, held / (1.0 - share)), least), step(0.995, left));
        dark = clamp(dark, 0.0, white);
        vec3 bright = max(sharp.rgb - (1.0 - share) * dark, 0.0) / share;
        return mix(to_display(expose(effects, dark, sharp.a)),
                   to_display(expose(effects, bright, sharp.a)), share);
    }
#endif
    return to_display(expose(effects, sharp.rgb, sharp.a));
}

#if defined(GSO_BLOOM) || defined(GSO_DEPTH_OF_FIELD)
// Adds the light that has spilled onto the part of a pixel where nothing was drawn. Without a
// background it takes just enough alpha to show, once the target's encoding has been applied.
vec4 add_spill(vec3 color, float alpha, vec3 spill) {
    if (background.a > 0.0) {
        return vec4(mix(background.rgb + spill * (1.0 - background.rgb), color, alpha), 1.0);
    }
#ifdef GSO_ENCODE_IN_SHADER
    vec3 sum = mix(gso_linear_to_srgb(spill), gso_linear_to_srgb(color), alpha);
    alpha = clamp(gso_peak(sum), alpha, 1.0);
    return vec4(gso_srgb_to_linear(sum / max(alpha, 1e-6)) * alpha, alpha);
#else
    vec3 sum = mix(spill, color, alpha);
    return vec4(sum, clamp(gso_peak(sum), alpha, 1.0));
#endif
}
#endif

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    camera effects = read_camera();
    vec4 drawn = texelFetch(light, texel, 0);
    vec4 sharp = straighten(effects, drawn);
    vec4 over = gso_unmapped_at(texel);
    vec3 color = map_samples(effects, sharp, over.a == 0.0);
    vec4 focused = effects.kept * drawn + effects.defocused;
    float alpha = min(straighten(effects, focused).a, 1.0);
#if defined(GSO_BLOOM) || defined(GSO_DEPTH_OF_FIELD)
    vec3 spill = to_display(effects.glow);
#ifdef GSO_DEPTH_OF_FIELD
    // A lens spreads light before the curve, so a thinly spread lamp is still bright.
    vec3 spread = to_display(mix(effects.glow, expose(effects, sharp.rgb, sharp.a), alpha));
    spill = mix(spill, max((spread - alpha * color) / max(1.0 - alpha, 1e-3), spill),
                1.0 - effects.kept);
#endif
    gso_output = add_spill(color, alpha, spill);
#else
    gso_output = vec4(color * alpha, alpha);
#endif
#ifdef GSO_ADDED_LIGHT
    gso_output.rgb += background.rgb * max(1.0 - focused.a, 0.0);
#elif !defined(GSO_OUTPUTS_LIGHT)
    over.rgb = min(over.rgb, over.a);
#endif
    gso_output = over + (1.0 - over.a) * gso_output;
}
