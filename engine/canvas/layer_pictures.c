#include "canvas/layer_pictures.h"

#include "base/error.h"
#include "base/numbers.h"
#include "base/srgb.h"
#include "canvas/variants.h"

#include <gesso/capabilities.h>
#include <gesso/pass.h>

#define SIZE_STEP 256
#define IDLE_CANVASES 240
#define SPARE_BYTES ((uint64_t)128 << 20)

/* A picture is halved while its blur would still span this many texels. */
#define FINEST_REDUCED_BLUR 3.0f
#define FAINTEST_BLUR 0.2f /* pixels */
#define WIDEST_BLUR 1e5f

/* The programs of shaders/canvas/layer.frag. */
enum {
    STEP_BLUR = 1 << 0,
    STEP_SHADOW = 1 << 1,
    STEP_MASK = 1 << 2,
    STEP_LUMINANCE = 1 << 3,
    STEP_LINEAR = 1 << 4,
    STEP_MODE_SHIFT = 5
};

enum {
    CONTENT,
    SHADOW,
    MASK,
    BACKDROP,
    INPUT_COUNT
};

void gso_layer_painter_begin_canvas(gso_layer_painter *painter, gso_format format, bool linear)
{
    const gso_format bytes = linear ? GSO_FORMAT_RGBA8_SRGB : GSO_FORMAT_RGBA8;
    const bool has_floats = gso_format_describe(format)->channel_type == GSO_CHANNEL_FLOAT;
    painter->pool.label = "canvas layer";
    painter->pool.max_idle_rounds = IDLE_CANVASES;
    painter->pool.max_spare_bytes = SPARE_BYTES;
    painter->format = has_floats ? GSO_FORMAT_RGBA16F : bytes;
    painter->linear = linear;
    painter->has_pass = false;
}

void gso_layer_painter_end_canvas(gso_context *ctx, gso_layer_painter *painter)
{
    gso_pool_end_round(ctx, &painter->pool);
}

void gso_layer_painter_clear(gso_context *ctx, gso_layer_painter *painter)
{
    gso_pool_clear(ctx, &painter->pool);
    gso_variant_cache_clear(&painter->pipelines);
}

gso_result gso_layer_painter_aim(gso_context *ctx, gso_layer_painter *painter, gso_target target,
                                 gso_vec2 size, gso_load_action load)
{
    if (painter->has_pass) {
        painter->has_pass = false;
        GSO_TRY(gso_pass_end(ctx));
    }
    if (target.id) {
        const gso_pass_desc pass = {
            target, {0, 0, (int)size.x, (int)size.y}, .colors[0].load = load, .interrupts = true};
        GSO_TRY(gso_pass_begin(ctx, &pass));
        painter->has_pass = true;
    }
    return GSO_OK;
}

/* Few sizes, so that a layer that changes finds its texture again. */
static int pooled_side(gso_context *ctx, float texels)
{
    const int side = texels <= 64.0f ? 64 : (int)gso_round_up((size_t)texels, SIZE_STEP);
    return gso_min_int(side, gso_context_capabilities(ctx)->max_texture_size);
}

static gso_vec2 size_in_texels(const gso_layer_picture *picture)
{
    return (gso_vec2){(picture->extent.right - picture->extent.left) / picture->texel_size.x,
                      (picture->extent.bottom - picture->extent.top) / picture->texel_size.y};
}

static gso_result acquire_target(gso_context *ctx, gso_layer_painter *painter,
                                 gso_pool_target_key key, gso_layer_picture *picture)
{
    gso_pooled_target pooled;
    GSO_TRY(gso_pool_acquire_target(ctx, &painter->pool, key, &pooled));
    picture->target = pooled.target;
    picture->texture = pooled.colors[0];
    picture->texture_size = (gso_vec2){(float)key.width, (float)key.height};
    return GSO_OK;
}

/* The extent grows to whole texels, which are counted from `anchor`. */
static gso_result acquire(gso_context *ctx, gso_layer_painter *painter, gso_extent extent,
                          gso_vec2 anchor, gso_vec2 texel, gso_layer_picture *picture)
{
    extent = (gso_extent){anchor.x + floorf((extent.left - anchor.x) / texel.x) * texel.x,
                          anchor.y + floorf((extent.top - anchor.y) / texel.y) * texel.y,
                          anchor.x + ceilf((extent.right - anchor.x) / texel.x) * texel.x,
                          anchor.y + ceilf((extent.bottom - anchor.y) / texel.y) * texel.y};
    *picture = (gso_layer_picture){
        .origin = {extent.left, extent.top}, .texel_size = texel, .extent = extent};
    const gso_vec2 size = size_in_texels(picture);
    const gso_pool_target_key key = {
        pooled_side(ctx, size.x), pooled_side(ctx, size.y), 1, {painter->format}};
    picture->extent.right = extent.left + fminf(size.x, (float)key.width) * texel.x;
    picture->extent.bottom = extent.top + fminf(size.y, (float)key.height) * texel.y;
    return acquire_target(ctx, painter, key, picture);
}

gso_result gso_layer_picture_acquire(gso_context *ctx, gso_layer_painter *painter,
                                     gso_extent extent, gso_layer_picture *picture)
{
    return acquire(ctx, painter, extent, (gso_vec2){0.0f, 0.0f}, (gso_vec2){1.0f, 1.0f}, picture);
}

void gso_layer_picture_release(gso_layer_painter *painter, gso_layer_picture *picture)
{
    gso_pool_release(&painter->pool, picture->target.id);
    *picture = (gso_layer_picture){0};
}

gso_result gso_layer_picture_copy(gso_context *ctx, gso_layer_painter *painter, gso_target source,
                                  gso_extent extent, gso_layer_picture *picture)
{
    gso_target_info info;
    GSO_TRY(gso_target_get_info(ctx, source, &info));
    *picture = (gso_layer_picture){.origin.y = info.bottom_up ? (float)info.height : 0.0f,
                                   .texel_size = {1.0f, info.bottom_up ? -1.0f : 1.0f},
                                   .extent = extent};
    const gso_pool_target_key key = {info.width, info.height, 1, {info.color_formats[0]}};
    GSO_TRY(acquire_target(ctx, painter, key, picture));
    return gso_target_copy_color(ctx, picture->texture, source, gso_rect_of_extent(extent));
}

static uint64_t build_pipeline(gso_context *ctx, const void *key, void *user)
{
    (void)user;
    static const char *const names[] = {"GSO_LAYER_BLUR", "GSO_LAYER_SHADOW", "GSO_LAYER_MASK",
                                        "GSO_LAYER_LUMINANCE", "GSO_LAYER_LINEAR"};
    const unsigned steps = *(const unsigned *)key;
    gso_define_list defines = {0};
    for (int bit = 0; bit < GSO_COUNT(names); bit++) {
        gso_define_if(&defines, steps & 1U << bit, names[bit]);
    }
    gso_define_as(&defines, "GSO_LAYER_MODE", "%u", steps >> STEP_MODE_SHIFT);
    const gso_program_desc source = {.fragment.code = "#include <gesso/canvas/layer.frag>\n",
                                     .label = "canvas layer",
                                     .internal = true};
    const gso_program program = gso_define_list_compile(ctx, &defines, &source);
    return gso_canvas_cover_pipeline(ctx, program, source.label).id;
}

/* One pass: what it reads, and the numbers of its blur or its shadow. */
typedef struct layer_pass {
    unsigned steps;
    const gso_layer_picture *inputs[INPUT_COUNT];
    gso_vec4 numbers;
} layer_pass;

/* From the pixels of the output to the texels of an input, the edges of what counts there, and the
 * size of its texture. */
static void describe_input(const gso_layer_picture *input, const gso_layer_picture *output,
                           gso_vec4 description[3])
{
    const gso_vec2 texel = input->texel_size;
    const gso_extent edges = gso_extent_move(input->extent, -input->origin.x, -input->origin.y);
    description[0] = (gso_vec4){output->texel_size.x / texel.x, output->texel_size.y / texel.y,
                                (output->origin.x - input->origin.x) / texel.x,
                                (output->origin.y - input->origin.y) / texel.y};
    description[1] = (gso_vec4){
        floorf(edges.left / texel.x), floorf(fminf(edges.top / texel.y, edges.bottom / texel.y)),
        ceilf(edges.right / texel.x), ceilf(fmaxf(edges.top / texel.y, edges.bottom / texel.y))};
    description[2] = (gso_vec4){input->texture_size.x, input->texture_size.y};
}

static gso_result run_pass(gso_context *ctx, gso_layer_painter *painter, const layer_pass *pass,
                           const gso_layer_picture *output)
{
    static const gso_variant_type type = {build_pipeline, gso_variant_destroy_pipeline, 128};
    static const char *const names[] = {"gso_content", "gso_shadow", "gso_mask", "gso_backdrop"};
    gso_vec4 descriptions[INPUT_COUNT * 3] = {{0}};
    gso_binding bindings[INPUT_COUNT + 2] = {
        gso_bind_values("gso_inputs", GSO_VALUE_VEC4, descriptions, GSO_COUNT(descriptions))};
    gso_draw_desc draw = {.count = 3, .bindings = bindings, .binding_count = 1};
    if (pass->steps & (STEP_BLUR | STEP_SHADOW)) {
        bindings[draw.binding_count++] =
            gso_bind_values("gso_numbers", GSO_VALUE_VEC4, &pass->numbers, 1);
    }
    for (int index = 0; index < INPUT_COUNT; index++) {
        const gso_layer_picture *input = pass->inputs[index];
        if (input) {
            describe_input(input, output, descriptions + 3 * index);
            bindings[draw.binding_count++] =
                gso_bind_texture(names[index], input->texture, (gso_sampler){0});
        }
    }
    GSO_TRY(gso_variant_cache_get(ctx, &painter->pipelines, &type, &pass->steps, sizeof pass->steps,
                                  NULL, &draw.pipeline.id));
    GSO_TRY(gso_layer_painter_aim(ctx, painter, output->target, size_in_texels(output),
                                  GSO_LOAD_DISCARD));
    return gso_draw(ctx, &draw);
}

/* A picture on its way through passes. The first is borrowed, and each later one is its own. */
typedef struct filtered {
    gso_layer_picture picture;
    bool is_own;
} filtered;

static void release_filtered(gso_layer_painter *painter, filtered *latest)
{
    if (latest->is_own) {
        gso_layer_picture_release(painter, &latest->picture);
    }
}

static gso_result filter(gso_context *ctx, gso_layer_painter *painter, layer_pass pass,
                         gso_extent extent, gso_vec2 texel, filtered *latest)
{
    gso_layer_picture output;
    GSO_TRY(acquire(ctx, painter, extent, latest->picture.origin, texel, &output));
    pass.inputs[CONTENT] = &latest->picture;
    const gso_result result = run_pass(ctx, painter, &pass, &output);
    release_filtered(painter, latest);
    *latest = (filtered){output, true};
    return result;
}

static float length_of(gso_vec2 axis)
{
    return hypotf(axis.x, axis.y);
}

static bool is_blurred(const gso_layer_blur *blur)
{
    return length_of(blur->axes[0]) >= FAINTEST_BLUR || length_of(blur->axes[1]) >= FAINTEST_BLUR;
}

static gso_extent spread_by(gso_extent extent, gso_vec2 axis)
{
    return gso_extent_grow(extent, ceilf(GSO_BLUR_REACH * fminf(fabsf(axis.x), WIDEST_BLUR)),
                           ceilf(GSO_BLUR_REACH * fminf(fabsf(axis.y), WIDEST_BLUR)));
}

static gso_extent spread_by_blur(gso_extent extent, const gso_layer_blur *blur)
{
    return spread_by(spread_by(extent, blur->axes[0]), blur->axes[1]);
}

gso_extent gso_layer_finish_spread(const gso_layer_finish *finish, gso_extent extent, float sign)
{
    extent = spread_by_blur(extent, &finish->blur);
    if (finish->shadow_color.a > 0.0f) {
        const gso_extent shadow =
            gso_extent_move(spread_by_blur(extent, &finish->shadow_blur),
                            sign * finish->shadow_offset.x, sign * finish->shadow_offset.y);
        extent = gso_extent_union(extent, shadow);
    }
    return gso_extent_round_out(extent);
}

/* How wide a blur is along a row of pixels, and along a column. */
static gso_vec2 widths_of(const gso_layer_blur *blur)
{
    const gso_vec2 *axes = blur->axes;
    const float area = fabsf(gso_point_cross(axes[0], axes[1]));
    const gso_vec2 spreads = {hypotf(axes[0].x, axes[1].x), hypotf(axes[0].y, axes[1].y)};
    return (gso_vec2){spreads.y > FAINTEST_BLUR ? area / spreads.y : spreads.x,
                      spreads.x > FAINTEST_BLUR ? area / spreads.x : spreads.y};
}

static gso_result reduce(gso_context *ctx, gso_layer_painter *painter, gso_vec2 widths,
                         filtered *latest)
{
    for (;;) {
        const gso_vec2 fine = latest->picture.texel_size;
        const gso_vec2 coarse = {
            fine.x *
                (fminf(widths.x, WIDEST_BLUR) >= 2.0f * fine.x * FINEST_REDUCED_BLUR ? 2.0f : 1.0f),
            fine.y * (fminf(widths.y, WIDEST_BLUR) >= 2.0f * fine.y * FINEST_REDUCED_BLUR ? 2.0f
                                                                                          : 1.0f)};
        if (coarse.x == fine.x && coarse.y == fine.y) {
            return GSO_OK;
        }
        GSO_TRY(filter(ctx, painter, (layer_pass){0}, latest->picture.extent, coarse, latest));
    }
}

/* Only what can be seen within `wanted` is made. Halving and enlarging again blur by a quarter of a
 * squared texel, which is taken off. */
static gso_result blur_picture(gso_context *ctx, gso_layer_painter *painter,
                               const gso_layer_blur *blur, gso_extent wanted, filtered *latest)
{
    GSO_TRY(reduce(ctx, painter, widths_of(blur), latest));
    const gso_vec2 texel = latest->picture.texel_size;
    wanted = gso_extent_grow(wanted, texel.x, texel.y);
    for (int index = 0; index < 2; index++) {
        const gso_vec2 axis = {blur->axes[index].x / texel.x, blur->axes[index].y / texel.y};
        const float deviation = length_of(axis);
        const gso_extent extent =
            gso_extent_intersect(spread_by(latest->picture.extent, blur->axes[index]),
                                 index == 0 ? spread_by(wanted, blur->axes[1]) : wanted);
        if (deviation >= FAINTEST_BLUR && gso_extent_has_area(extent)) {
            const bool is_reduced = length_of(blur->axes[index]) > 1.5f * deviation;
            const float variance = deviation * deviation - (is_reduced ? 0.25f : 0.0f);
            const layer_pass pass = {
                STEP_BLUR, .numbers = {axis.x / deviation, axis.y / deviation, sqrtf(variance)}};
            GSO_TRY(filter(ctx, painter, pass, extent, texel, latest));
        }
    }
    return GSO_OK;
}

static gso_vec4 shadow_color_of(const gso_layer_painter *painter, gso_color color)
{
    const float alpha = fminf(color.a, 1.0f);
    float levels[] = {color.r, color.g, color.b};
    for (int channel = 0; channel < 3; channel++) {
        const float level = fminf(fmaxf(levels[channel], 0.0f), 1.0f);
        levels[channel] = alpha * (painter->linear ? gso_srgb_decode(level) : level);
    }
    return (gso_vec4){levels[0], levels[1], levels[2], alpha};
}

/* The last pass lays the content on its shadow, masks both, and mixes them with the backdrop. */
static gso_result compose(gso_context *ctx, gso_layer_painter *painter,
                          const gso_layer_finish *finish, gso_extent extent, layer_pass pass,
                          filtered *content)
{
    filtered shadow = {content->picture};
    gso_result result = GSO_OK;
    if (finish->shadow_color.a > 0.0f) {
        const gso_vec2 offset = finish->shadow_offset;
        shadow.picture.origin.x += offset.x;
        shadow.picture.origin.y += offset.y;
        shadow.picture.extent = gso_extent_move(shadow.picture.extent, offset.x, offset.y);
        result = blur_picture(ctx, painter, &finish->shadow_blur, extent, &shadow);
        pass.steps |= STEP_SHADOW;
        pass.inputs[SHADOW] = &shadow.picture;
        pass.numbers = shadow_color_of(painter, finish->shadow_color);
    }
    if (result == GSO_OK && (pass.steps || content->is_own)) {
        result = filter(ctx, painter, pass, extent, (gso_vec2){1.0f, 1.0f}, content);
    }
    release_filtered(painter, &shadow);
    return result;
}

gso_result gso_layer_finish_apply(gso_context *ctx, gso_layer_painter *painter,
                                  const gso_layer_finish *finish, gso_extent extent,
                                  const gso_layer_picture *mask, const gso_layer_picture *backdrop,
                                  gso_layer_picture *content)
{
    layer_pass last = {(unsigned)finish->mode << STEP_MODE_SHIFT};
    last.inputs[BACKDROP] = finish->mode != GSO_MODE_NORMAL ? backdrop : NULL;
    if (finish->has_mask) {
        const unsigned luminance = STEP_LUMINANCE | (painter->linear ? STEP_LINEAR : 0);
        last.steps |= STEP_MASK | (finish->mask_kind == GSO_MASK_LUMINANCE ? luminance : 0);
        last.inputs[MASK] = mask;
    }
    filtered latest = {*content};
    gso_result result = GSO_OK;
    if (is_blurred(&finish->blur)) {
        gso_layer_finish shadow_alone = *finish;
        shadow_alone.blur = (gso_layer_blur){0};
        result = blur_picture(ctx, painter, &finish->blur,
                              gso_layer_finish_spread(&shadow_alone, extent, -1.0f), &latest);
    }
    result = result == GSO_OK ? compose(ctx, painter, finish, extent, last, &latest) : result;
    if (latest.is_own) {
        gso_layer_picture_release(painter, content);
        *content = latest.picture;
    }
    return result;
}
