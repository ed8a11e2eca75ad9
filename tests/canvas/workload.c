/* The canvas, for the tests of host state, context loss and failing allocations. */
#include "workload.h"

#include "block_font.h"

enum {
    TARGET,
    ATLAS,
    PAGE,
    BATCH,
    EFFECT,
    FONT,
    FIRST_STRIPE,
    STRIPE_COUNT = GSO_CANVAS_TEXTURES + 2
};

static bool create_stripes(gso_context *ctx, uint64_t handles[WORKLOAD_HANDLE_COUNT])
{
    for (int index = 0; index < STRIPE_COUNT; index++) {
        const uint8_t texel[] = {(uint8_t)(25 * index), 0, 255, 255};
        const gso_texture_desc desc = {.width = 1, .height = 1, .data = texel, .keep_copy = true};
        handles[FIRST_STRIPE + index] = gso_texture_create(ctx, &desc).id;
        if (!handles[FIRST_STRIPE + index]) {
            return false;
        }
    }
    return true;
}

/* They are many and long enough to be packed, and in a second canvas premultiplied. */
static void draw_stripes(gso_context *ctx, const uint64_t handles[WORKLOAD_HANDLE_COUNT])
{
    for (int index = 0; index < STRIPE_COUNT; index++) {
        const gso_sprite stripe = {{handles[FIRST_STRIPE + index]},
                                   .position = {6.0f * (float)index, 60.0f},
                                   .size = {6.0f, 5000.0f}};
        gso_canvas_sprite(ctx, &stripe);
    }
}

static gso_result create(gso_context *ctx, uint64_t handles[WORKLOAD_HANDLE_COUNT])
{
    uint8_t texels[] = {255, 0, 0, 255, 0, 255, 0, 128, 0, 0, 255, 255, 255, 255, 0, 0};
    const gso_image image = {2, 2, GSO_FORMAT_RGBA8, .pixels = texels};
    const gso_canvas_effect_desc swap = {.source.code =
                                             "vec4 gso_shade(vec4 c) { return c.bgra; }"};
    gso_sprite sprite;
    handles[TARGET] = gso_target_create(ctx, &(gso_target_desc){64, 64}).id;
    handles[ATLAS] = handles[TARGET] ? gso_atlas_create(ctx, &(gso_atlas_desc){16}).id : 0;
    if (!handles[ATLAS] || gso_atlas_add(ctx, (gso_atlas){handles[ATLAS]}, &image, &sprite) ||
        gso_batch_begin(ctx, &(gso_batch_desc){0})) {
        return gso_last_error(ctx)->code;
    }
    handles[PAGE] = sprite.texture.id;
    sprite.size = (gso_vec2){40.0f, 40.0f};
    gso_canvas_sprite(ctx, &sprite);
    handles[BATCH] = gso_batch_end(ctx).id;
    handles[EFFECT] = handles[BATCH] && create_stripes(ctx, handles)
                          ? gso_canvas_effect_create(ctx, &swap).id
                          : 0;
#ifndef WORKLOAD_WITHOUT_TEXT
    if (handles[EFFECT] && gso_text_is_supported()) {
        handles[FONT] = color_block_font_create(ctx).id;
        return handles[FONT] ? GSO_OK : gso_last_error(ctx)->code;
    }
#endif
    return handles[EFFECT] ? GSO_OK : gso_last_error(ctx)->code;
}

/* A colour glyph, a bitmap, a field, outlines in strips and whole, and a caret. */
static gso_result draw_text(gso_context *ctx, gso_font font)
{
    const gso_text_span span = {"V", .underline = true};
    gso_text_desc text = {"AV ", .font = font, .position = {4.0f, 44.0f}};
    gso_canvas_text(ctx, &text);
    text = (gso_text_desc){"VV", .font = font, .position = {30.0f, 44.0f}, .outline.width = 3.0f};
    gso_canvas_text(ctx, &text);
    text =
        (gso_text_desc){"V ",           .font = font,   .wrap_width = 12.0f, .outline.width = 2.0f,
                        .spans = &span, .span_count = 1};
    const gso_result drawn = gso_canvas_text(ctx, &text);
    return drawn ? drawn : gso_text_move_caret(ctx, &text, GSO_CARET_DOWN, &(gso_caret){0});
}

/* In a pass that the canvas does not own, kernels paint on a stand-in. */
static gso_result draw_in_open_pass(gso_context *ctx, gso_target target)
{
    gso_result result =
        gso_pass_begin(ctx, &(gso_pass_desc){target, .colors[0].load = GSO_LOAD_KEEP});
    if (result != GSO_OK) {
        return result;
    }
    result = gso_canvas_begin(ctx, &(gso_canvas_desc){target, .in_open_pass = true});
    if (result == GSO_OK) {
        gso_canvas_circle(ctx, &(gso_circle){{20.0f, 20.0f}, 6.0f});
        result = gso_canvas_end(ctx);
    }
    const gso_result ended = gso_pass_end(ctx);
    return result ? result : ended;
}

static gso_result run(gso_context *ctx, const uint64_t handles[WORKLOAD_HANDLE_COUNT],
                      uint8_t output[WORKLOAD_OUTPUT_SIZE])
{
    const gso_canvas_desc canvas = {{handles[TARGET]}, GSO_GIVEN_COLOR(0.1f, 0.2f, 0.3f, 1.0f)};
    for (int round = 0; round < 3; round++) {
        if ((round > 0 && gso_canvas_end(ctx) != GSO_OK) ||
            gso_canvas_begin(ctx, &canvas) != GSO_OK) {
            return gso_last_error(ctx)->code;
        }
        draw_stripes(ctx, handles);
    }
    gso_canvas_set_effect(ctx, (gso_canvas_effect){handles[EFFECT]}, NULL, 0);
    gso_canvas_batch(ctx, (gso_batch){handles[BATCH]});
    gso_canvas_set_effect(ctx, (gso_canvas_effect){0}, NULL, 0);
    gso_canvas_clip(ctx, (gso_box){2.0f, 2.0f, 56.0f, 56.0f});
    gso_canvas_sprite(ctx, &(gso_sprite){{handles[PAGE]}, {0, 0, 2, 2}, {40, 0}, {24, 24}});
    gso_canvas_circle(ctx, &(gso_circle){{48.0f, 40.0f}, 12.0f, .border.width = 3.0f});
    const gso_result written = handles[FONT] ? draw_text(ctx, (gso_font){handles[FONT]}) : GSO_OK;
    const gso_result ended = gso_canvas_end(ctx);
    gso_result result = written ? written : ended;
    result = result ? result : draw_in_open_pass(ctx, canvas.target);
    return result ? result : gso_target_read(ctx, canvas.target, output, WORKLOAD_OUTPUT_SIZE);
}

const workload canvas_workload = {"canvas", create, run};
