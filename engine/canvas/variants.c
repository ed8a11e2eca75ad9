/* The canvas's shader, compiled for each mix of features that is used, so that plain sprites pay
 * for nothing else. */
#include "canvas/canvas.h"

#include "base/error.h"

#define MAX_VARIANTS 64
#define QUOTE_VALUE(value) QUOTE(value)
#define QUOTE(text) #text

typedef struct variant {
    gso_program program;
    gso_pipeline pipelines[GSO_CANVAS_ATOP + 1];
} variant;

static void evict_variant(void *user, void *value)
{
    const variant *evicted = value;
    for (int blend = 0; blend < GSO_COUNT(evicted->pipelines); blend++) {
        gso_pipeline_destroy(user, evicted->pipelines[blend]);
    }
    gso_program_destroy(user, evicted->program);
}

void gso_canvas_variants_init(gso_context *ctx, gso_canvas_variants *variants, const char *label)
{
    variants->label = label;
    variants->cache = (gso_cache){.allocator = gso_context_allocator(ctx),
                                  .value_size = sizeof(variant),
                                  .max_count = MAX_VARIANTS,
                                  .evict = evict_variant,
                                  .user = ctx};
}

gso_canvas_variant_key gso_canvas_variant_key_for(unsigned features, int slot_count)
{
    if (features & GSO_FEATURE_EFFECT) {
        features |= GSO_FEATURE_CONVERTED;
    }
    if (features & GSO_FEATURE_CONVERTED) {
        features &= ~(unsigned)GSO_FEATURE_CROPPED;
    }
    int texture_count = slot_count;
    if (slot_count > 1) {
        texture_count = slot_count <= 4 ? 4 : GSO_CANVAS_TEXTURES;
    }
    return (gso_canvas_variant_key){features, texture_count};
}

static gso_program compile(gso_context *ctx, const gso_canvas_variants *variants,
                           gso_canvas_variant_key key)
{
    static const char *const feature_names[] = {
        "GSO_CANVAS_CROPPED",      "GSO_CANVAS_CONVERTED", "GSO_CANVAS_GLYPHS", "GSO_CANVAS_SHAPES",
        "GSO_CANVAS_TURNED_CLIPS", "GSO_CANVAS_LINEAR",    "GSO_CANVAS_EFFECT"};
    const char texture_count[] = {(char)('0' + key.texture_count), '\0'};
    gso_define defines[2 + GSO_COUNT(feature_names)] = {
        {"GSO_CANVAS_TEXTURES", texture_count},
        {"GSO_CANVAS_FIELD_SPREAD", QUOTE_VALUE(GSO_FIELD_SPREAD)}};
    int define_count = 2;
    for (int bit = 0; bit < GSO_COUNT(feature_names); bit++) {
        if (key.features & (1U << bit)) {
            defines[define_count++].name = feature_names[bit];
        }
    }
    const gso_shader_source nothing = {.code = "\n"};
    const gso_shader_include effect = {"gso_canvas_effect",
                                       variants->effect.path ? variants->effect : nothing};
    const gso_program_desc desc = {
        .vertex.code = "#include <gesso/canvas/piece.vert>\n",
        .fragment.code = "#include <gesso/canvas/piece.frag>\n#include \"gso_canvas_effect\"\n",
        .defines = defines,
        .define_count = define_count,
        .includes = &effect,
        .include_count = 1,
        .label = variants->label,
        .internal = true,
    };
    return gso_program_create(ctx, &desc);
}

static gso_blend_state blend_state_for(gso_canvas_blend blend)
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
        .blend = blend_state_for(blend),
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

gso_result gso_canvas_variants_pipeline(gso_context *ctx, gso_canvas_variants *variants,
                                        gso_canvas_variant_key key, gso_canvas_blend blend,
                                        gso_pipeline *pipeline)
{
    variant *found = gso_cache_find(&variants->cache, &key, sizeof key);
    found = found ? found : gso_cache_insert(&variants->cache, &key, sizeof key);
    if (!found) {
        return gso_context_fail(ctx, GSO_ERROR_OUT_OF_MEMORY, "canvas: out of memory");
    }
    if (!found->program.id) {
        found->program = compile(ctx, variants, key);
    }
    if (found->program.id && !found->pipelines[blend].id) {
        found->pipelines[blend] =
            create_pipeline(ctx, found->program, key.features & GSO_FEATURE_SHAPES, blend);
    }
    *pipeline = found->pipelines[blend];
    return pipeline->id ? GSO_OK : gso_canvas_last_code(ctx);
}
