// Draws what compute has rasterised and shaded into the open pass, against its depth.

#if defined(GSO_WHOLE_WORDS)
#define GSO_COLOR_WORDS 4
#elif defined(GSO_HALVES)
#define GSO_COLOR_WORDS 2
#else
#define GSO_COLOR_WORDS 1
#endif

#include <gesso/scene/raster/colors.glsl>
#include <gesso/scene/raster/keys.glsl>

#ifdef GSO_INTEGERS
#define gso_texel uvec4
#define gso_load gso_load_words
#else
#define gso_texel vec4
#define gso_load gso_load_color
#endif

#ifndef GSO_DEPTH_KEYS
layout(location = 0) out gso_texel first_color;
#endif
#ifdef GSO_SECOND_COLOR
layout(location = 1) out gso_texel second_color;
#endif

void main() {
    int index = gso_first_sample(ivec2(gso_fragment_position()) - gso_raster.corner);
#ifdef GSO_FOUR_SAMPLES
    index += gl_SampleID;
#endif
#ifdef GSO_DEPTH_KEYS
    uvec2 key = uvec2(gso_keys[index]);
#else
    uvec2 key = gso_keys[index];
    first_color = gso_load(0, index);
#endif
#ifdef GSO_SECOND_COLOR
    second_color = gso_load(1, index);
#endif
    gl_FragDepth = gso_stored_depth(gso_key_depth(key));
#ifndef GSO_HAS_SKY
    if (gso_key_run(key) == GSO_NO_RUN) {
        discard;
    }
#endif
}
