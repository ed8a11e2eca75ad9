/* Rendering a picture: from the output's desc to a plan, and through its stages. */
#include "composite/plan.h"
#include "composite/steps.h"

#include "base/error.h"
#include "image/image_internal.h"

#include <gesso/capabilities.h>

#include <string.h>

#define DEFAULT_MAX_BYTES (UINT64_C(1) << 30)

static const gso_operation copy = {.name = "composite", .code = "return @0(p);"};

/* What a render must know of its output, of whichever kind. */
typedef struct output {
    gso_rect bounds;
    gso_form form;
    gso_texture readable; /* the texture that holds its pixels, if one does */
    uint64_t storage_id;
} output;

static gso_result describe_texture(gso_renderer *renderer, gso_texture texture, output *out)
{
    gso_texture_info info;
    GSO_TRY(gso_texture_get_info(renderer->ctx, texture, &info));
    if (info.kind != GSO_TEXTURE_2D) {
        return gso_context_fail(renderer->ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "render: texture \"%s\" is not 2D", info.label);
    }
    *out = (output){
        .bounds = {0, 0, info.width, info.height},
        .form = gso_form_of(info.format, info.color_space, info.alpha_mode),
        .readable = texture,
        .storage_id = info.storage_id,
    };
    renderer->surface.format = info.format;
    return GSO_OK;
}

static gso_result describe_target(gso_renderer *renderer, gso_target target, output *out)
{
    gso_target_info info;
    GSO_TRY(gso_target_get_info(renderer->ctx, target, &info));
    gso_texture_info texture = {0};
    if (info.color_textures[0].id) {
        GSO_TRY(gso_texture_get_info(renderer->ctx, info.color_textures[0], &texture));
    }
    const bool is_texture = info.samples <= 1 && texture.kind == GSO_TEXTURE_2D &&
                            texture.width == info.width && texture.height == info.height;
    renderer->surface.format = info.color_count > 0 ? info.color_formats[0] : GSO_FORMAT_DEPTH24;
    *out = (output){
        .bounds = {0, 0, info.width, info.height},
        .form = gso_form_of(renderer->surface.format, info.color_space, info.alpha_mode),
        .readable = is_texture ? info.color_textures[0] : (gso_texture){0},
        .storage_id = texture.storage_id,
    };
    renderer->surface.texture = out->readable;
    return GSO_OK;
}

static gso_result describe_image(gso_renderer *renderer, output *out)
{
    gso_image *image = &renderer->image;
    gso_error error;
    if (gso_image_resolve(renderer->desc->image, image, &error) != GSO_OK) {
        return gso_context_fail(renderer->ctx, error.code, "render: %s", error.message);
    }
    if (gso_format_describe(image->format)->channel_count != 4 || renderer->desc->blend) {
        return gso_context_fail(renderer->ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "render: an image takes four channels, and no `blend`");
    }
    *out = (output){
        .bounds = {0, 0, image->width, image->height},
        .form = gso_form_of(image->format, image->color_space, image->alpha_mode),
    };
    renderer->surface.format = image->format;
    return GSO_OK;
}

static void describe_output(gso_builder *builder, gso_renderer *renderer, output *out)
{
    const gso_output_desc *desc = renderer->desc;
    if (!gso_require(builder, GSO_DESC_IS_VALID(desc),
                     "the output is NULL, or its reserved space is not zero")) {
        return;
    }
    gso_require(builder, (desc->texture.id != 0) + (desc->target.id != 0) + (desc->image != 0) == 1,
                "give one of `texture`, `target` and `image`");
    if (!gso_require_offset(builder, desc->x, desc->y)) {
        return;
    }
    renderer->surface =
        (gso_surface){.texture = desc->texture, .target = desc->target, .lowering = desc->lowering};
    gso_result result = GSO_OK;
    if (desc->image) {
        result = describe_image(renderer, out);
    } else {
        result = desc->texture.id ? describe_texture(renderer, desc->texture, out)
                                  : describe_target(renderer, desc->target, out);
    }
    const gso_format_info *format = gso_format_describe(renderer->surface.format);
    const bool is_color = !format->compressed && format->channel_type <= GSO_CHANNEL_FLOAT;
    gso_build_check(builder, result == GSO_OK);
    gso_require(builder, is_color, "a picture cannot be written as %s", format->name);
}

/* The blending unit is only right for premultiplied outputs, and only some formats have it. */
static int blend(gso_builder *builder, gso_renderer *renderer, output *out, int picture)
{
    const bool can_blend =
        gso_format_supports(builder->ctx, renderer->surface.format, GSO_FORMAT_CAN_BLEND);
    const bool wants_compute = renderer->desc->lowering == GSO_LOWERING_COMPUTE;
    if (!out->readable.id || (out->form.premultiplied && can_blend && !wants_compute)) {
        renderer->surface.blend = true;
        out->form.premultiplied = true;
        return picture;
    }
    const gso_rect bounds = gso_node_bounds(gso_build_node(builder, picture));
    const gso_rect canvas = {-renderer->desc->x, -renderer->desc->y, bounds.width, bounds.height};
    const int backdrop = gso_step_place(builder, gso_step_texture(builder, out->readable), canvas);
    return gso_step_layer(builder, backdrop, picture, &(gso_layer_desc){.space = out->form.space});
}

static bool has_storage(gso_context *ctx, gso_texture texture, uint64_t storage_id)
{
    gso_texture_info info;
    return texture.id && gso_texture_get_info(ctx, texture, &info) == GSO_OK &&
           info.storage_id == storage_id;
}

static bool reads_output(const gso_renderer *renderer, const gso_picture_node *node,
                         const output *out)
{
    bool found = has_storage(renderer->ctx, node->texture, out->storage_id) ||
                 (node->pixels && node->pixels == renderer->image.pixels);
    for (int index = 0; node->application && index < node->application->binding_count; index++) {
        const gso_texture texture = node->application->bindings[index].texture;
        found = found || has_storage(renderer->ctx, texture, out->storage_id);
    }
    return found;
}

/* Ends the graph in two copies. The second is the root, and the first is there to be isolated. */
static int add_ending(gso_builder *builder, gso_renderer *renderer, output *out, int picture)
{
    if (renderer->desc->blend) {
        picture = blend(builder, renderer, out, picture);
    }
    const bool must_draw =
        renderer->surface.blend || (renderer->desc->target.id && !out->readable.id);
    if (must_draw && renderer->surface.lowering == GSO_LOWERING_AUTOMATIC) {
        renderer->surface.lowering = GSO_LOWERING_FRAGMENT;
    }
    const int converted =
        gso_step_convert(builder, picture, out->form.space, out->form.premultiplied);
    gso_picture_node node = gso_build_derive(builder, &copy, converted, 0);
    node = gso_build_derive(builder, &copy, gso_build_add(builder, &node), 0);
    const gso_format_info *format = gso_format_describe(renderer->surface.format);
    node.sensitive = renderer->desc->full_precision ||
                     format->block_size > 2 * format->channel_count ||
                     renderer->surface.format == GSO_FORMAT_RGBA16;
    return gso_build_add(builder, &node);
}

static gso_result reserve_plans(gso_renderer *renderer)
{
    gso_resources *resources = renderer->resources;
    const gso_allocator *allocator = gso_context_allocator(renderer->ctx);
    const size_t count = (size_t)renderer->root + 1;
    if (!GSO_RESERVE(allocator, resources->plans.items, resources->plans.capacity, count) ||
        !GSO_RESERVE(allocator, resources->order.items, resources->order.capacity, count)) {
        return gso_context_fail(renderer->ctx, GSO_ERROR_OUT_OF_MEMORY, "render: out of memory");
    }
    renderer->plans = memset(resources->plans.items, 0, count * sizeof(gso_node_plan));
    return GSO_OK;
}

static gso_result make_plan(gso_builder *builder, gso_renderer *renderer, const output *out,
                            gso_rect area)
{
    renderer->nodes = builder->graph->nodes;
    renderer->max_size = gso_context_capabilities(renderer->ctx)->max_texture_size;
    renderer->max_bytes = renderer->desc->max_bytes ? renderer->desc->max_bytes : DEFAULT_MAX_BYTES;
    renderer->can_march = gso_context_capabilities(renderer->ctx)->compute &&
                          renderer->desc->lowering != GSO_LOWERING_FRAGMENT;
    GSO_TRY(reserve_plans(renderer));
    gso_plan_passes(renderer, area);
    for (size_t place = 0; place < renderer->resources->order.count; place++) {
        if (reads_output(renderer, &renderer->nodes[renderer->resources->order.items[place]],
                         out)) {
            builder->graph->nodes[renderer->root - 1].isolated = true;
            renderer->plans[renderer->root - 1].stored = true;
        }
    }
    renderer->dry = true;
    return gso_plan_stages(renderer);
}

static void free_staged(gso_renderer *renderer, int read_by)
{
    for (size_t index = 0; index < renderer->resources->stages.count; index++) {
        gso_node_plan *plan = &renderer->plans[renderer->resources->stages.items[index].root];
        if (plan->staged_for <= read_by) {
            gso_deallocate(gso_context_allocator(renderer->ctx), plan->staged_pixels);
            plan->staged_pixels = NULL;
        }
    }
}

static gso_result run_stage(gso_renderer *renderer, gso_stage_plan stage, uint64_t total)
{
    gso_node_plan *root = &renderer->plans[stage.root];
    if (stage.root != renderer->root) {
        const size_t row_size =
            gso_format_size(gso_staged_format(renderer, stage.root), root->extent.width, 1, 1);
        root->staged_pixels = gso_allocate(gso_context_allocator(renderer->ctx),
                                           (size_t)root->extent.height, row_size);
        if (!root->staged_pixels) {
            return gso_context_fail(renderer->ctx, GSO_ERROR_OUT_OF_MEMORY,
                                    "render: out of memory for an intermediate picture of %dx%d",
                                    root->extent.width, root->extent.height);
        }
    }
    const gso_output_desc *desc = renderer->desc;
    for (gso_piece_plan piece = {.stage = stage}; gso_next_piece(renderer, &piece);) {
        gso_walk_needs(renderer, &piece, NULL, NULL);
        GSO_TRY(gso_run_piece(renderer, &piece));
        if (desc->progress && !renderer->out_of_sight &&
            !desc->progress(desc->progress_user, renderer->totals.tiles, total)) {
            return gso_context_fail(renderer->ctx, GSO_ERROR_CANCELLED, "render: cancelled");
        }
    }
    free_staged(renderer, stage.root);
    return GSO_OK;
}

static gso_result run_stages(gso_renderer *renderer)
{
    gso_resources *resources = renderer->resources;
    const uint64_t total = renderer->totals.tiles;
    renderer->totals = (gso_plan){0};
    renderer->dry = false;
    gso_result result = GSO_OK;
    for (size_t index = resources->stages.count; result == GSO_OK && index-- > 0;) {
        result = run_stage(renderer, resources->stages.items[index], total);
    }
    free_staged(renderer, renderer->root);
    gso_resources_end_render(renderer->ctx, resources);
    return result;
}

/* The part of the picture that lands on the output. False if there is none. */
static bool visible_area(gso_rect picture, const output *out, const gso_output_desc *desc,
                         gso_rect *area)
{
    *area = gso_rect_between(gso_max_int(-desc->x, 0), gso_max_int(-desc->y, 0),
                             gso_min_int(picture.width, out->bounds.width - desc->x) - 1,
                             gso_min_int(picture.height, out->bounds.height - desc->y) - 1);
    return area->width > 0 && area->height > 0;
}

/* Only plans, if `plan` is given. The nodes that it adds to the graph are taken back. */
static gso_result evaluate(gso_builder *builder, gso_picture picture, const gso_output_desc *desc,
                           gso_plan *plan)
{
    gso_renderer renderer = {.ctx = builder->ctx, .desc = desc};
    output out = {0};
    const int node = gso_build_input(builder, picture);
    describe_output(builder, &renderer, &out);
    if (builder->failed) {
        return gso_last_error(builder->ctx)->code;
    }
    gso_rect area;
    if (!visible_area(gso_node_bounds(gso_build_node(builder, node)), &out, desc, &area)) {
        if (plan) {
            return GSO_OK;
        }
        renderer.out_of_sight = true;
        area = (gso_rect){0, 0, 1, 1};
    }
    renderer.root = add_ending(builder, &renderer, &out, node);
    renderer.resources = builder->failed ? NULL : gso_resources_get(builder->ctx);
    if (!renderer.resources) {
        return gso_last_error(builder->ctx)->code;
    }
    GSO_TRY(make_plan(builder, &renderer, &out, area));
    if (plan) {
        *plan = renderer.totals;
        return GSO_OK;
    }
    return run_stages(&renderer);
}

gso_result gso_picture_render(gso_context *ctx, gso_picture picture, const gso_output_desc *desc)
{
    GSO_TRY(gso_context_check(ctx));
    gso_builder builder = gso_build_begin(ctx, picture.graph, "render");
    const gso_result result = evaluate(&builder, picture, desc, NULL);
    gso_build_undo(&builder);
    return result;
}

gso_result gso_picture_plan(gso_context *ctx, gso_picture picture, const gso_output_desc *desc,
                            gso_plan *plan)
{
    gso_builder builder = gso_build_begin(ctx, picture.graph, "plan");
    if (!gso_require(&builder, plan != NULL, "`plan` is NULL")) {
        return gso_last_error(ctx)->code;
    }
    *plan = (gso_plan){0};
    const gso_result result = evaluate(&builder, picture, desc, plan);
    gso_build_undo(&builder);
    return result;
}
