// Puts the two blurred fields together with the sharp light.

uniform sampler2D far_field;
uniform sampler2D near_field;
uniform sampler2D near_cover;
uniform sampler2D confusion; // the radii in those fields, in their texels
uniform sampler2D circles;   // and those of the pixels
uniform float reduction;

// Enlarged without the texels that are in focus, which would give a halo.
vec4 gso_far_field() {
    vec2 place = gl_FragCoord.xy / reduction - 0.5;
    ivec2 last = textureSize(far_field, 0) - 1;
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int i = 0; i < 4; i++) {
        ivec2 offset = ivec2(i & 1, i >> 1);
        ivec2 texel = clamp(ivec2(floor(place)) + offset, ivec2(0), last);
        vec2 linear = 1.0 - abs(fract(place) - vec2(offset));
        float radius = abs(texelFetch(confusion, texel, 0).x);
        float weight = (linear.x * linear.y + 1e-4) * (smoothstep(0.5, 1.0, radius) + 1e-4);
        sum += weight * texelFetch(far_field, texel, 0);
        total += weight;
    }
    return sum / total;
}

// For a circle that is too small for the reduced fields: a spiral of pixels within it.
vec4 gso_slight_blur(sampler2D light, float own) {
    const int count = 20;
    const float golden_angle = 2.39996323;
    ivec2 last = textureSize(light, 0) - 1;
    vec4 sum = 1e-3 * texelFetch(light, ivec2(gl_FragCoord.xy), 0);
    float total = 1e-3;
    for (int i = 0; i < count; i++) {
        float away = abs(own) * sqrt((float(i / 2) + 0.5) / float(count / 2));
        float angle = golden_angle * float(i / 2) + 3.14159265 * float(i & 1);
        ivec2 texel = ivec2(gl_FragCoord.xy + away * vec2(cos(angle), sin(angle)));
        texel = clamp(texel, ivec2(0), last);
        float radius = texelFetch(circles, texel, 0).x;
        bool in_near_field = radius < min(own, 0.0) - reduction;
        float weight = in_near_field ? 0.0 : clamp(2.0 * (abs(radius) - away) + 1.0, 0.0, 1.0);
        sum += weight * texelFetch(light, texel, 0);
        total += weight;
    }
    return sum / total;
}

// The pixel is its sharp light times `kept`, plus what this returns.
vec4 gso_defocus(sampler2D light, out float kept) {
    float own = texelFetch(circles, ivec2(gl_FragCoord.xy), 0).x;
    float radius = abs(own);
    float wide = smoothstep(reduction, 1.5 * reduction, radius);
    kept = 1.0 - smoothstep(0.5, 1.0, radius);
    vec4 blurred = wide > 0.0 ? wide * gso_far_field() : vec4(0.0);
    if (kept < 1.0 && wide < 1.0) {
        blurred += (1.0 - kept - wide) * gso_slight_blur(light, own);
    }
    vec2 place = gl_FragCoord.xy / (reduction * vec2(textureSize(near_field, 0)));
    float uncovered = 1.0 - textureLod(near_cover, place, 0.0).x;
    kept *= uncovered;
    return uncovered * blurred + textureLod(near_field, place, 0.0);
}
