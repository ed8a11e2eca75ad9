// The three steps of metering. Light is counted in stops, which are its logarithm to base 2.

#include <gesso/lib/color.glsl>
#include <gesso/scene/compile_once.glsl>

uniform sampler2D source;

const int cells = 64; // along each axis
const int bins = 32;  // a stop wide, around 0
const int bands = 16; // of cells, with a histogram for each

#if defined(GSO_TO_CELLS)

// Its mean light, and how much of it has any.
out vec4 cell;

void main() {
    const float darkest = 1.0 / 65536.0;
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 16; i++) {
        vec2 place = floor(gl_FragCoord.xy) + (vec2(i & 3, i >> 2) + 0.5) / 4.0;
        vec4 light = texelFetch(source, ivec2(place / float(cells) * vec2(textureSize(source, 0))), 0);
        float luminance = gso_luminance(light.rgb);
        sum += luminance > darkest * light.a ? vec2(luminance, light.a) : vec2(0.0);
    }
    cell = sum.y > 0.0 ? vec4(log2(sum.x / sum.y), sum.y / 16.0, 0.0, 0.0) : vec4(0.0);
    gso_compile_once();
}

#elif defined(GSO_TO_BINS)

// The mean of its cells from the bin's start, and their weight.
out vec4 bin;

void main() {
    ivec2 own = ivec2(gl_FragCoord.xy);
    vec2 sum = vec2(0.0);
    for (int i = 0; i < cells * cells / bands; i++) {
        vec2 cell = texelFetch(source, ivec2(i % cells, own.y * (cells / bands) + i / cells), 0).xy;
        float place = clamp(cell.x + float(bins / 2), 0.0, float(bins) - 0.01) - float(own.x);
        sum += place >= 0.0 && place < 1.0 ? cell.y * vec2(place, 1.0) : vec2(0.0);
    }
    bin = vec4(sum.x / max(sum.y, 1e-9), sum.y, 0.0, 0.0);
    gso_compile_once();
}

#else

uniform usampler2D past;
uniform float past_share;  // below 0 if there is no past
uniform float given_stops; // of the exposure that the light has already had
uniform float compensation;
uniform vec2 bounds;

// As bits: what the light is to be multiplied by, the whole exposure in stops, and whether anything
// has been metered yet.
out uvec4 exposure;

// Shadows and highlights are left out, so that neither a dark corner nor the sun sets the exposure.
const vec2 counted = vec2(0.3, 0.95);
const float middle_grey = 0.18;

void main() {
#ifdef GSO_SOFTWARE
    ivec2 size = textureSize(source, 0); // the same, but its loops are not unrolled
#else
    const ivec2 size = ivec2(bins, bands);
#endif
    vec2 histogram[bins];
    float total = 0.0;
    for (int bin = 0; bin < size.x; bin++) {
        vec2 sum = vec2(0.0);
        for (int band = 0; band < size.y; band++) {
            vec2 part = texelFetch(source, ivec2(bin, band), 0).xy;
            sum += part.y * vec2(part.x, 1.0);
        }
        histogram[bin] = vec2(float(bin - bins / 2) + sum.x / max(sum.y, 1e-9), sum.y);
        total += sum.y;
    }
    float below = 0.0;
    vec2 sum = vec2(0.0);
    for (int bin = 0; bin < size.x; bin++) {
        vec2 part = clamp(counted * total, below, below + histogram[bin].y);
        sum += (part.y - part.x) * vec2(histogram[bin].x, 1.0);
        below += histogram[bin].y;
    }
    uvec4 old = past_share >= 0.0 ? texelFetch(past, ivec2(0), 0) : uvec4(0u);
    bool has_past = old.z != 0u;
    float stops = has_past ? uintBitsToFloat(old.y) : given_stops;
    if (sum.y > 0.0) {
        float wanted = given_stops + log2(middle_grey) + compensation - sum.x / sum.y;
        stops = mix(clamp(wanted, bounds.x, bounds.y), stops, has_past ? past_share : 0.0);
    }
    stops = clamp(stops, bounds.x, bounds.y);
    float gain = exp2(clamp(stops - given_stops, -60.0, 60.0));
    exposure = uvec4(floatBitsToUint(vec2(gain, stops)), has_past || sum.y > 0.0 ? 1u : 0u, 0u);
    gso_compile_once();
}

#endif
