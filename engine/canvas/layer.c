/* The stack of layers. Each has pixels of its own, which start at the corner of its picture. */
#include "canvas/canvas.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"

/* A layer's pixels are cleared, filtered and painted. */
#define EFFORT_OF_PIXEL 3.0

/* What a layer puts back at its end. */
typedef struct surroundings {
    gso_vec2 pixel_size;
    gso_extent touched;
    size_t saved_floor;
    gso_vec3 clip_sides[GSO_MAX_TURNED_CLIPS * 4];
} surroundings;

typedef struct gso_open_layer {
    surroundings outside;
    gso_canvas_state first_state;
    gso_layer_picture surface; /* being drawn on; null if nothing of the layer can show */
    gso_layer_picture content; /* once the mask has begun */
    gso_layer_finish finish;
    float opacity;
    bool is_offscreen; /* its surface is not the pool's, and is not painted */
} open_layer;

static open_layer *innermost(const gso_canvas *canvas)
{
    return canvas->layers.count > 0 ? &canvas->layers.open[canvas->layers.count - 1] : NULL;
}

static gso_vec2 size_of(gso_extent extent)
{
    return (gso_vec2){extent.right - extent.left, extent.bottom - extent.top};
}

/* Directs the draws to the innermost layer, or with none to the canvas's own target. */
static gso_result aim(gso_canvas *canvas, gso_load_action load)
{
    const open_layer *layer = innermost(canvas);
    const gso_target target = layer ? layer->surface.target : (gso_target){0};
    canvas->layers.target = target;
    const gso_result result = gso_layer_painter_aim(canvas->ctx, &canvas->layers.painter, target,
                                                    canvas->pixel_size, load);
    if (result != GSO_OK) {
        canvas->state.clip = (gso_extent){0};
    }
    return gso_canvas_note(canvas, result);
}

/* Saves the state, and adds a layer with no surface. NULL if memory runs out. */
static open_layer *push(gso_canvas *canvas)
{
    gso_layer_stack *stack = &canvas->layers;
    const gso_allocator *allocator = gso_context_allocator(canvas->ctx);
    gso_queue_settle(canvas);
    if (stack->unopened_count > 0 ||
        !GSO_RESERVE(allocator, stack->open, stack->capacity, stack->count + 1) ||
        gso_canvas_save(canvas->ctx) != GSO_OK) {
        stack->unopened_count++;
        gso_canvas_refuse(canvas, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
        return NULL;
    }
    open_layer *layer = &stack->open[stack->count++];
    *layer = (open_layer){{canvas->pixel_size, stack->touched, stack->saved_floor}};
    memcpy(layer->outside.clip_sides, canvas->clip_sides, sizeof canvas->clip_sides);
    stack->saved_floor = canvas->saved_count;
    return layer;
}

/* Starts to draw on the innermost layer's surface. */
static gso_result enter(gso_canvas *canvas, open_layer *layer)
{
    const gso_vec2 size =
        layer->surface.target.id ? size_of(layer->surface.extent) : (gso_vec2){0.0f, 0.0f};
    layer->first_state.clip = (gso_extent){0.0f, 0.0f, size.x, size.y};
    canvas->pixel_size = size;
    canvas->effort += EFFORT_OF_PIXEL * size.x * size.y;
    canvas->layers.touched = GSO_EXTENT_NOWHERE;
    gso_canvas_change_state(canvas, &layer->first_state);
    return layer->surface.target.id ? aim(canvas, GSO_LOAD_CLEAR) : GSO_OK;
}

static void move_pixels(gso_canvas_state *state, gso_vec2 from, gso_vec2 to)
{
    gso_fine_affine *fine = &state->fine_transform;
    fine->x_shift.x += from.x - to.x;
    fine->y_shift.y += from.y - to.y;
    fine->rounded.e += from.x - to.x;
    fine->rounded.f += from.y - to.y;
    state->transform = fine->rounded;
}

static gso_canvas_state fresh_state(const gso_canvas *canvas, gso_fine_affine transform)
{
    return (gso_canvas_state){.transform = transform.rounded,
                              .fine_transform = transform,
                              .path_clip_count = canvas->state.path_clip_count,
                              .opacity = 1.0f,
                              .sampling_flags = canvas->state.sampling_flags};
}

/* Drops the saves that were made inside the innermost layer, which is a failure if there are any.
 */
static gso_result drop_saves(gso_canvas *canvas)
{
    const size_t count = canvas->saved_count - canvas->layers.saved_floor;
    canvas->saved_count = canvas->layers.saved_floor;
    return count == 0 ? GSO_OK
                      : gso_canvas_refuse(canvas, GSO_ERROR_INVALID_STATE,
                                          "a layer has %zu more calls of gso_canvas_save() than of "
                                          "gso_canvas_restore()",
                                          count);
}

/* Takes the innermost layer off, and puts back what was outside it. The queue is empty. */
static open_layer pop(gso_canvas *canvas)
{
    gso_layer_stack *stack = &canvas->layers;
    const open_layer layer = stack->open[--stack->count];
    canvas->saved_count = stack->saved_floor - 1;
    gso_canvas_change_state(canvas, &canvas->saved[canvas->saved_count]);
    canvas->pixel_size = layer.outside.pixel_size;
    stack->touched = layer.outside.touched;
    stack->saved_floor = layer.outside.saved_floor;
    memcpy(canvas->clip_sides, layer.outside.clip_sides, sizeof canvas->clip_sides);
    return layer;
}

static gso_result acquire_surface(gso_canvas *canvas, open_layer *layer, gso_extent extent)
{
    if (!gso_extent_has_area(extent)) {
        return GSO_OK;
    }
    return gso_canvas_note(canvas, gso_layer_picture_acquire(canvas->ctx, &canvas->layers.painter,
                                                             extent, &layer->surface));
}

gso_result gso_canvas_begin_layer(gso_context *ctx, const gso_canvas_layer_desc *desc)
{
    desc = GSO_DESC_OR_DEFAULTS(desc, gso_canvas_layer_desc);
    gso_canvas *canvas = gso_canvas_get_open(ctx);
    if (!canvas) {
        return gso_canvas_last_code(ctx);
    }
    GSO_TRY(gso_canvas_refuse_in_batch(canvas, "a layer"));
    open_layer *layer = push(canvas);
    if (!layer) {
        return GSO_ERROR_OUT_OF_MEMORY;
    }
    const char *fault = gso_layer_find_fault(desc);
    gso_result result = GSO_OK;
    layer->opacity = fminf(gso_float_or(desc->opacity, 1.0f), 1.0f);
    if (fault) {
        result = gso_canvas_refuse(canvas, GSO_ERROR_INVALID_ARGUMENT, "%s", fault);
    } else if (layer->opacity > 0.0f) {
        layer->finish = gso_layer_finish_of(desc, canvas->state.transform);
        result = acquire_surface(canvas, layer,
                                 gso_layer_find_extent(canvas, &layer->finish, desc->bounds));
    }
    layer->first_state = fresh_state(canvas, gso_canvas_fine_transform(canvas));
    move_pixels(&layer->first_state, (gso_vec2){0.0f, 0.0f}, layer->surface.origin);
    const gso_result entered = enter(canvas, layer);
    return gso_first_failure(result, entered);
}

/* The surface, cut down to what has been drawn on it. */
static gso_layer_picture take_surface(gso_canvas *canvas, open_layer *layer)
{
    gso_layer_picture picture = layer->surface;
    picture.extent = gso_extent_move(gso_extent_round_out(canvas->layers.touched), picture.origin.x,
                                     picture.origin.y);
    layer->surface = (gso_layer_picture){0};
    return picture;
}

/* The innermost layer with its queue drawn; or NULL, with the failure noted. */
static open_layer *finish_drawing(gso_canvas *canvas, const char *call, bool is_offscreen)
{
    open_layer *layer = innermost(canvas);
    if (!layer || layer->is_offscreen != is_offscreen) {
        gso_canvas_refuse(canvas, GSO_ERROR_INVALID_STATE,
                          "%s() has no gso_canvas_begin_layer() to match", call);
        return NULL;
    }
    gso_queue_settle(canvas);
    return layer;
}

gso_result gso_canvas_begin_mask(gso_context *ctx, gso_mask_kind kind)
{
    gso_canvas *canvas = gso_canvas_get_open(ctx);
    if (!canvas) {
        return gso_canvas_last_code(ctx);
    }
    open_layer *layer = finish_drawing(canvas, "gso_canvas_begin_mask", false);
    if (!layer || canvas->layers.unopened_count > 0) {
        return canvas->failure.code;
    }
    if ((unsigned)kind > GSO_MASK_LUMINANCE) {
        return gso_canvas_refuse(canvas, GSO_ERROR_INVALID_ARGUMENT, "%d is not a gso_mask_kind",
                                 (int)kind);
    }
    if (layer->finish.has_mask) {
        return gso_canvas_refuse(canvas, GSO_ERROR_INVALID_STATE, "a layer has only one mask");
    }
    const gso_result dropped = drop_saves(canvas);
    layer->finish.has_mask = true;
    layer->finish.mask_kind = kind;
    layer->content = take_surface(canvas, layer);
    gso_result result = GSO_OK;
    if (gso_extent_has_area(layer->content.extent)) {
        const gso_extent shown =
            gso_layer_finish_spread(&layer->finish, layer->content.extent, 1.0f);
        const gso_extent outer_clip = canvas->saved[canvas->saved_count - 1].clip;
        result = acquire_surface(canvas, layer, gso_extent_intersect(shown, outer_clip));
    }
    move_pixels(&layer->first_state, layer->content.origin, layer->surface.origin);
    const gso_result entered = enter(canvas, layer);
    result = gso_first_failure(result, entered);
    return gso_first_failure(result, dropped);
}

/* What a layer that has just been popped is painted on. `copy` is set if one had to be made. */
static gso_result find_backdrop(gso_canvas *canvas, gso_extent extent, gso_layer_picture *backdrop,
                                gso_layer_picture *copy)
{
    const open_layer *outer = innermost(canvas);
    if (outer) {
        *backdrop = outer->surface;
        backdrop->origin = (gso_vec2){0.0f, 0.0f};
        backdrop->extent = extent;
        return GSO_OK;
    }
    const gso_result result =
        gso_layer_picture_copy(canvas->ctx, &canvas->layers.painter, canvas->target, extent, copy);
    *backdrop = *copy;
    return result;
}

static gso_result apply_finish(gso_canvas *canvas, open_layer *layer, gso_extent extent)
{
    gso_layer_painter *painter = &canvas->layers.painter;
    gso_layer_picture backdrop = {0};
    gso_layer_picture copy = {0};
    gso_result result = GSO_OK;
    if (layer->finish.mode != GSO_MODE_NORMAL) {
        result = find_backdrop(canvas, extent, &backdrop, &copy);
    }
    if (result == GSO_OK) {
        result = gso_layer_finish_apply(canvas->ctx, painter, &layer->finish, extent,
                                        &layer->surface, &backdrop, &layer->content);
    }
    gso_layer_picture_release(painter, &copy);
    return gso_canvas_note(canvas, result);
}

/* The picture is not drawn on again before the queue is flushed, so it may be released at once. */
static gso_result add_picture(gso_canvas *canvas, const gso_layer_picture *picture,
                              gso_extent extent, float opacity)
{
    uint32_t flags = 0;
    GSO_TRY(gso_queue_bind_image(canvas, picture->texture, GSO_SPREAD_PAD, &flags));
    const gso_extent texels = gso_extent_move(extent, -picture->origin.x, -picture->origin.y);
    gso_queue_add(canvas, (gso_piece){
                              .place = gso_affine_of_extent(GSO_AFFINE_IDENTITY, extent),
                              .source = {(uint16_t)texels.left, (uint16_t)texels.top,
                                         (uint16_t)texels.right, (uint16_t)texels.bottom},
                              .color = gso_rgba8_from(&GSO_WHITE, opacity * canvas->state.opacity),
                              .flags = flags % GSO_CANVAS_TEXTURES,
                          });
    canvas->run.features |= GSO_FEATURE_CROPPED;
    return GSO_OK;
}

static gso_result paint_layer(gso_canvas *canvas, open_layer *layer)
{
    gso_extent extent = gso_extent_intersect(
        gso_layer_finish_spread(&layer->finish, layer->content.extent, 1.0f), canvas->state.clip);
    extent = layer->finish.has_mask ? gso_extent_intersect(extent, layer->surface.extent) : extent;
    const bool shows = gso_extent_has_area(layer->content.extent) && gso_extent_has_area(extent);
    const gso_result finished = shows ? apply_finish(canvas, layer, extent) : GSO_OK;
    GSO_TRY(aim(canvas, GSO_LOAD_KEEP));
    GSO_TRY(finished);
    extent = gso_extent_intersect(extent, layer->content.extent);
    return shows && gso_extent_has_area(extent)
               ? add_picture(canvas, &layer->content, extent, layer->opacity)
               : GSO_OK;
}

static gso_result end_layer(gso_canvas *canvas, bool is_offscreen)
{
    if (canvas->layers.unopened_count > 0) {
        canvas->layers.unopened_count--;
        return canvas->failure.code;
    }
    open_layer *open = finish_drawing(canvas, "gso_canvas_end_layer", is_offscreen);
    if (!open) {
        return GSO_ERROR_INVALID_STATE;
    }
    const gso_result dropped = drop_saves(canvas);
    const gso_layer_picture drawn = take_surface(canvas, open);
    open_layer layer = pop(canvas);
    if (is_offscreen) {
        GSO_TRY(aim(canvas, GSO_LOAD_KEEP));
        return dropped;
    }
    *(layer.finish.has_mask ? &layer.surface : &layer.content) = drawn;
    const gso_result painted = paint_layer(canvas, &layer);
    gso_layer_picture_release(&canvas->layers.painter, &layer.surface);
    gso_layer_picture_release(&canvas->layers.painter, &layer.content);
    return gso_first_failure(dropped, painted);
}

gso_result gso_canvas_end_layer(gso_context *ctx)
{
    gso_canvas *canvas = gso_canvas_get_open(ctx);
    return canvas ? end_layer(canvas, false) : gso_canvas_last_code(ctx);
}

gso_result gso_canvas_begin_offscreen(gso_canvas *canvas, gso_target target)
{
    open_layer *layer = push(canvas);
    if (!layer) {
        return GSO_ERROR_OUT_OF_MEMORY;
    }
    layer->is_offscreen = true;
    layer->first_state = fresh_state(canvas, gso_fine_affine_from(GSO_AFFINE_IDENTITY));
    gso_target_info info;
    const gso_result found =
        gso_canvas_note(canvas, gso_target_get_info(canvas->ctx, target, &info));
    if (found == GSO_OK) {
        const gso_vec2 size = {(float)info.width, (float)info.height};
        layer->surface =
            (gso_layer_picture){target, info.color_textures[0], size, .texel_size = {1.0f, 1.0f},
                                .extent = {0.0f, 0.0f, size.x, size.y}};
    }
    const gso_result entered = enter(canvas, layer);
    return gso_first_failure(found, entered);
}

gso_result gso_canvas_end_offscreen(gso_canvas *canvas)
{
    return end_layer(canvas, true);
}

double gso_canvas_layer_texels(const gso_canvas *canvas)
{
    double texels = 0.0;
    for (size_t index = 0; index < canvas->layers.count; index++) {
        const gso_vec2 surface = canvas->layers.open[index].surface.texture_size;
        const gso_vec2 content = canvas->layers.open[index].content.texture_size;
        texels += surface.x * surface.y + content.x * content.y;
    }
    return texels;
}

/* Their pictures return to the pool as the canvas ends. */
void gso_canvas_abandon_layers(gso_canvas *canvas)
{
    const size_t count = canvas->layers.count + canvas->layers.unopened_count;
    if (count > 0) {
        gso_canvas_refuse(
            canvas, GSO_ERROR_INVALID_STATE,
            "%zu more calls of gso_canvas_begin_layer() than of gso_canvas_end_layer()", count);
        while (canvas->layers.count > 0) {
            pop(canvas);
        }
        aim(canvas, GSO_LOAD_KEEP);
    }
}
