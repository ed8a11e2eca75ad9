// Draws what compute has rasterised and shaded into the open pass. With GSO_REPLACES, that has not
// been cleared.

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

#ifdef GSO_FIRST_COLOR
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
    uvec2 key = uvec2(gso_keys[index]);
#ifdef GSO_HAS_SKY
    const bool empty = false;
#else
    bool empty = gso_key_run(key) == GSO_NO_RUN;
#endif
#ifdef GSO_FIRST_COLOR
    first_color = gso_load(0, index);
    first_color = empty ? gso_texel(gso_raster.backgrounds[0]) : first_color;
#endif
#ifdef GSO_SECOND_COLOR
    second_color = gso_load(1, index);
    second_color = empty ? gso_texel(gso_raster.backgrounds[1]) : second_color;
#endif
    gl_FragDepth = gso_stored_depth(gso_key_depth(key));
#ifndef GSO_REPLACES
    if (empty) {
        discard;
    }
#endif
}
