#include "canvas/variants.h"

#include "canvas/piece.h"
#include "kit/table.h"

#include <gesso/sprite.h>

#include <assert.h>

enum {
    MAX_PROGRAMS = 128,
    MAX_PIPELINES = 256
};

typedef struct pipeline_key {
    gso_canvas_variant_key variant;
    gso_canvas_blend blend;
} pipeline_key;

static_assert(sizeof(pipeline_key) == 3 * sizeof(int), "it is hashed, so it has no padding");

void gso_canvas_variants_clear(gso_canvas_variants *variants)
{
    gso_variant_cache_clear(&variants->pipelines);
    gso_variant_cache_clear(&variants->programs);
}

gso_canvas_variant_key gso_canvas_variant_key_for(unsigned features, int unit_count)
{
    if (features & GSO_FEATURE_EFFECT) {
        features |= GSO_FEATURE_MANUAL_FILTER;
    }
    if (features & GSO_FEATURE_MANUAL_FILTER) {
        features |= GSO_FEATURE_CONVERTED;
    }
    if (features & GSO_FEATURE_CONVERTED) {
        features &= ~(unsigned)GSO_FEATURE_CROPPED;
    }
    int texture_count = unit_count;
    if (unit_count > 1) {
        texture_count = unit_count <= 4 ? 4 : GSO_CANVAS_TEXTURES;
    }
    return (gso_canvas_variant_key){features, texture_count};
}

void gso_canvas_variant_define(const gso_context *ctx, gso_canvas_variant_key key,
                               gso_define_list *defines)
{
    static const char *const feature_names[] = {
        "GSO_CANVAS_CROPPED", "GSO_CANVAS_CONVERTED",     "GSO_CANVAS_GLYPHS",
        "GSO_CANVAS_SHAPES",  "GSO_CANVAS_TURNED_CLIPS",  "GSO_CANVAS_LINEAR",
        "GSO_CANVAS_EFFECT",  "GSO_CANVAS_MANUAL_FILTER", "GSO_CANVAS_PATHS",
        "GSO_CANVAS_PAINTS",  "GSO_CANVAS_PATH_CLIP",     "GSO_CANVAS_BLURS"};
    gso_define_as(defines, "GSO_CANVAS_TEXTURES", "%d", key.texture_count);
    gso_define_as(defines, "GSO_CANVAS_FIELD_SPREAD", "%d", GSO_FIELD_SPREAD);
    gso_define_as(defines, "GSO_TABLE_SHIFT", "%d", gso_table_shift(ctx));
    for (int bit = 0; bit < GSO_COUNT(feature_names); bit++) {
        gso_define_if(defines, key.features & (1U << bit), feature_names[bit]);
    }
}

static uint64_t build_program(gso_context *ctx, const void *key, void *user)
{
    const gso_canvas_variant_key *variant = key;
    const gso_canvas_variants *variants = user;
    gso_define_list defines = {0};
    gso_canvas_variant_define(ctx, *variant, &defines);
    const gso_shader_source nothing = {.code = "\n"};
    const gso_shader_include effect = {"gso_canvas_effect",
                                       variants->effect.path ? variants->effect : nothing};
    const gso_program_desc desc = {
        .vertex.code = "#include <gesso/canvas/piece.vert>\n",
        .fragment.code = "#include <gesso/canvas/piece.frag>\n#include \"gso_canvas_effect\"\n",
        .includes = &effect,
        .include_count = 1,
        .label = variants->label,
        .internal = true,
    };
    return gso_define_list_compile(ctx, &defines, &desc).id;
}

gso_blend_state gso_canvas_blend_state(gso_canvas_blend blend)
{
    gso_blend_state state = gso_blend_state_premultiplied();
    if (blend == GSO_CANVAS_MULTIPLY || blend == GSO_CANVAS_SUBTRACT || blend == GSO_CANVAS_ATOP) {
        state.source_alpha = GSO_FACTOR_ZERO;
        state.destination_alpha = GSO_FACTOR_ONE;
    }
    switch (blend) {
    case GSO_CANVAS_MULTIPLY:
        state.source_color = GSO_FACTOR_DESTINATION_COLOR;
        break;
    case GSO_CANVAS_SCREEN:
        state.destination_color = GSO_FACTOR_ONE_MINUS_SOURCE_COLOR;
        break;
    case GSO_CANVAS_SUBTRACT:
        state.destination_color = GSO_FACTOR_ONE;
        state.color_equation = GSO_EQUATION_REVERSE_SUBTRACT;
        break;
    case GSO_CANVAS_ERASE:
        state.source_color = GSO_FACTOR_ZERO;
        state.source_alpha = GSO_FACTOR_ZERO;
        break;
    case GSO_CANVAS_ATOP:
        state.source_color = GSO_FACTOR_DESTINATION_ALPHA;
        break;
    case GSO_CANVAS_NORMAL:
    case GSO_CANVAS_ADD:
        break;
    }
    return state;
}

static gso_pipeline create_pipeline(gso_context *ctx, gso_program program, bool has_shapes,
                                    gso_canvas_blend blend)
{
    gso_pipeline_desc desc = {
        .program = program,
        .attributes =
            {
                {"axes", GSO_VERTEX_FLOAT, 4, 0, offsetof(gso_piece, place.a)},
                {"origin", GSO_VERTEX_FLOAT, 2, 0, offsetof(gso_piece, place.e)},
                {"source", GSO_VERTEX_UINT16, 4, 0, offsetof(gso_piece, source)},
                {"color", GSO_VERTEX_UNORM8, 4, 0, offsetof(gso_piece, color)},
                {"flags", GSO_VERTEX_UINT32, 1, 0, offsetof(gso_piece, flags)},
                {"first_points", GSO_VERTEX_FLOAT, 4, 1, offsetof(gso_piece_detail, points[0])},
                {"last_points", GSO_VERTEX_FLOAT, 4, 1, offsetof(gso_piece_detail, points[2])},
                {"gradient", GSO_VERTEX_FLOAT, 4, 1, offsetof(gso_piece_detail, gradient_start)},
                {"measures", GSO_VERTEX_FLOAT, 2, 1, offsetof(gso_piece_detail, measures)},
                {"stop_colors", GSO_VERTEX_UINT32, 4, 1, offsetof(gso_piece_detail, stop_colors)},
            },
        .layouts = {{sizeof(gso_piece), true}, {sizeof(gso_piece_detail), true}},
        .primitive = GSO_PRIMITIVE_TRIANGLE_STRIP,
        .blend = gso_canvas_blend_state(blend),
        .label = "canvas",
        .internal = true,
    };
    for (int index = 0; index < GSO_MAX_VERTEX_ATTRIBUTES; index++) {
        if (!has_shapes && desc.attributes[index].buffer == 1) {
            desc.attributes[index].name = NULL;
        }
    }
    return gso_pipeline_create(ctx, &desc);
}

static uint64_t build_pipeline(gso_context *ctx, const void *key, void *user)
{
    static const gso_variant_type type = {build_program, gso_variant_destroy_program, MAX_PROGRAMS};
    const pipeline_key *wanted = key;
    gso_canvas_variants *variants = user;
    gso_program program;
    if (gso_variant_cache_get(ctx, &variants->programs, &type, &wanted->variant,
                              sizeof wanted->variant, variants, &program.id) != GSO_OK) {
        return 0;
    }
    const bool has_shapes = wanted->variant.features & GSO_FEATURE_SHAPES;
    return create_pipeline(ctx, program, has_shapes, wanted->blend).id;
}

gso_result gso_canvas_variants_pipeline(gso_context *ctx, gso_canvas_variants *variants,
                                        gso_canvas_variant_key key, gso_canvas_blend blend,
                                        gso_pipeline *pipeline)
{
    static const gso_variant_type type = {build_pipeline, gso_variant_destroy_pipeline,
                                          MAX_PIPELINES};
    const pipeline_key wanted = {key, blend};
    return gso_variant_cache_get(ctx, &variants->pipelines, &type, &wanted, sizeof wanted, variants,
                                 &pipeline->id);
}

gso_pipeline gso_canvas_cover_pipeline(gso_context *ctx, gso_program program, const char *label)
{
    const gso_pipeline_desc desc = {.program = program, .label = label, .internal = true};
    const gso_pipeline pipeline = program.id ? gso_pipeline_create(ctx, &desc) : (gso_pipeline){0};
    gso_program_destroy(ctx, program);
    return pipeline;
}
