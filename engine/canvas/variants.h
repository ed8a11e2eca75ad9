/* The canvas's shader, compiled for each mix of features that is used, so that plain sprites pay
 * for nothing else. */
#ifndef GESSO_CANVAS_VARIANTS_H
#define GESSO_CANVAS_VARIANTS_H

#include "kit/defines.h"
#include "kit/programs.h"

#include <gesso/canvas.h>
#include <gesso/pipeline.h>

/* What a run's shader must be able to do. */
enum {
    GSO_FEATURE_CROPPED = 1 << 0,
    GSO_FEATURE_CONVERTED = 1 << 1,
    GSO_FEATURE_GLYPHS = 1 << 2,
    GSO_FEATURE_SHAPES = 1 << 3,
    GSO_FEATURE_TURNED_CLIPS = 1 << 4,
    GSO_FEATURE_LINEAR = 1 << 5,
    GSO_FEATURE_EFFECT = 1 << 6,
    GSO_FEATURE_MANUAL_FILTER = 1 << 7,
    GSO_FEATURE_PATHS = 1 << 8,
    GSO_FEATURE_PAINTS = 1 << 9,
    GSO_FEATURE_PATH_CLIP = 1 << 10,
    GSO_FEATURE_BLURS = 1 << 11
};

/* Compiled shaders and their pipelines: the canvas's own, or those of one effect. */
typedef struct gso_canvas_variants {
    gso_variant_cache programs;
    gso_variant_cache pipelines;
    gso_shader_source effect;
    const char *label;
} gso_canvas_variants;

typedef struct gso_canvas_variant_key {
    unsigned features;
    int texture_count;
} gso_canvas_variant_key;

void gso_canvas_variants_clear(gso_canvas_variants *variants);

/* The smallest variant that has these features. */
gso_canvas_variant_key gso_canvas_variant_key_for(unsigned features, int unit_count);

void gso_canvas_variant_define(const gso_context *ctx, gso_canvas_variant_key key,
                               gso_define_list *defines);

gso_blend_state gso_canvas_blend_state(gso_canvas_blend blend);

gso_result gso_canvas_variants_pipeline(gso_context *ctx, gso_canvas_variants *variants,
                                        gso_canvas_variant_key key, gso_canvas_blend blend,
                                        gso_pipeline *pipeline);

/* A pipeline that does not blend, for a program with the default vertex shader. It takes over the
 * program's handle, and is null if that is. */
gso_pipeline gso_canvas_cover_pipeline(gso_context *ctx, gso_program program, const char *label);

#endif
