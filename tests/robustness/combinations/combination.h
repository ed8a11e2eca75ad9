/* A combination: which features a picture has, and a seed for all of its numbers. */
#ifndef GESSO_TESTS_COMBINATION_H
#define GESSO_TESTS_COMBINATION_H

#include "test.h"

/* Each feature, and the percentage of seeds that have it. */
/* clang-format off */
#define ACTOR_FEATURES(X) \
    X(LAMBERT, 30) X(UNLIT, 15) X(MASK, 20) X(BLEND, 30) X(ADD, 12) X(MULTIPLY, 12) X(DITHER, 12) \
    X(DOUBLE_SIDED, 25) X(COLOR_MAP, 30) X(NORMAL_MAP, 15) X(METAL, 25) X(EMISSIVE, 20) \
    X(CLEARCOAT, 10) X(SHEEN, 10) X(GLASS, 25) X(DISPERSION, 20) X(ANISOTROPY, 10) \
    X(IRIDESCENCE, 10) X(DIFFUSE_TRANSMISSION, 10) X(SURFACE_FUNCTION, 15) X(READS_BEHIND, 12) \
    X(VERTEX_FUNCTION, 20) X(LIGHT_FUNCTION, 12) X(BILLBOARD, 12) X(UPRIGHT_BILLBOARD, 10) \
    X(SOFT, 15) X(DEPTH_BIAS, 10) X(OTHER_DEPTH_WRITE, 10) X(NO_DEPTH_TEST, 8) X(LIGHTMAP, 10) \
    X(NO_TONE_MAP, 15) X(SKIN, 25) X(MORPH, 20) X(FLAT_FACES, 12) X(VERTEX_COLORS, 15) \
    X(WIRE, 6) X(LEVELS, 25) X(COPIES, 15) X(MIRRORED, 20) X(DRAW_ORDER, 12) X(SHADOW_ONLY, 8) \
    X(OTHER_LAYER, 8) X(MOVES, 40) X(DEBRIS, 12)
#define SCENE_FEATURES(X) \
    X(GLOSSY_FLOOR, 50) X(FAR_AWAY, 10) X(SUN, 60) X(POINT_LIGHT, 30) X(SPOT_LIGHT, 30) \
    X(MANY_LAMPS, 12) X(SHADOWS, 60) X(SOFT_SHADOWS, 20) X(DECAL, 25) X(SMOKE, 20) X(SPARKS, 15) \
    X(LIT_EFFECTS, 35) X(LINE, 15) X(PIXEL_LINE, 15) X(TRAIL, 15) X(DEBUG_LINES, 12) \
    X(WIDE_GROUND, 15)
#define VIEW_FEATURES(X) \
    X(ORTHOGRAPHIC, 30) X(OWN_MATRICES, 15) X(GIVEN_PLANES, 20) X(TARGET_DEPTH, 60) \
    X(TARGET_SAMPLES, 15) X(SRGB_TARGET, 15) X(HALF_TARGET, 25) X(FLOAT_TARGET, 8) \
    X(STRAIGHT_TARGET, 10) X(AMBIENT, 40) X(SKY, 10) X(ATMOSPHERE, 6) X(SKY_BACKGROUND, 30) \
    X(KEPT_BACKGROUND, 20) X(CLEAR_BACKGROUND, 25) X(KEEP_DEPTH, 30) X(DRAW_AFTER, 40) \
    X(EXPOSURE, 20) X(ACES, 12) X(AGX, 12) X(BASE_COLOR_VIEW, 4) X(NORMAL_VIEW, 4) X(SAMPLES, 30) \
    X(RENDER_SCALE, 15) X(HDR_BUFFER, 15) X(FADING_SHADOWS, 25) X(DATA_OUTPUTS, 25) \
    X(CUSTOM_OPAQUE, 12) X(CUSTOM_BLENDED, 12) X(OUTLINES, 20) X(HISTORY, 40) X(FOG, 25) \
    X(OCCLUSION, 20) X(BOUNCE_LIGHT, 10) X(PROBE, 8) X(MIRROR, 20) X(SCREEN_REFLECTIONS, 20) \
    X(ALPHA_TO_COVERAGE, 25) X(SPECULAR_ANTIALIASING, 10) X(TAA, 50) X(FXAA, 12) X(DITHERING, 10) \
    X(ACCUMULATION, 10) X(BLOOM, 15) X(DEPTH_OF_FIELD, 12) X(AUTO_EXPOSURE, 12) X(LUT, 12) \
    X(ORDER_INDEPENDENT, 15) X(NO_CULLING, 10) X(NO_INSTANCING, 10) X(PREPASS, 25) \
    X(OCCLUSION_CULLING, 25) X(DISCARD_DEPTH, 25) X(PREPARED, 10) X(EYE_INSIDE, 30) \
    X(CLOSE_UP, 15) X(OTHER_DEPTH_FORMAT, 25)
#define CANVAS_FEATURES(X) \
    X(CANVAS, 40) X(PATHS, 50) X(PATH_CLIP, 30) X(LAYER, 40) X(LAYER_MODE, 50) X(LAYER_BLUR, 40) \
    X(LAYER_MASK, 30) X(TEXT, 40) X(SVG, 30) X(SPRITES, 40) X(CANVAS_BLEND, 30) \
    X(CANVAS_EFFECT, 20) X(TURNED, 30) X(OPEN_PASS, 30)
#define ALL_FEATURES(X) ACTOR_FEATURES(X) SCENE_FEATURES(X) VIEW_FEATURES(X) CANVAS_FEATURES(X)
/* clang-format on */

#define FEATURE_CONSTANT(name, percentage) WITH_##name,
typedef enum feature {
    ALL_FEATURES(FEATURE_CONSTANT) FEATURE_COUNT
} feature;

typedef struct combination {
    uint64_t seed;
    bool has[FEATURE_COUNT];
} combination;

combination combination_from_seed(uint64_t seed);

/* With just the features that a text names, in capitals and with anything between them. */
combination combination_from_names(uint64_t seed, const char *names);

/* The scene of the first, under the view and the canvas of another seed. */
combination combination_with_other_view(const combination *first, uint64_t seed);

/* Drops the features that lack what they need, or that the API does not take together. */
void combination_settle(combination *mix);

/* As the variables that repeat it. */
void combination_print(const combination *mix);

/* A feature's own number, from 0 to below `limit`, whichever others there are. */
int combination_pick(const combination *mix, feature which, int limit);

#endif
