/* Transforms, clips and settings, and the stack that saves them. */
#include "canvas/canvas.h"

#include "base/error.h"
#include "base/memory.h"

#include <float.h>
#include <string.h>

gso_result gso_canvas_save(gso_context *ctx)
{
    gso_canvas *canvas = gso_canvas_get_open(ctx);
    if (!canvas) {
        return gso_canvas_last_code(ctx);
    }
    if (!GSO_RESERVE(gso_context_allocator(ctx), canvas->saved, canvas->saved_capacity,
                     canvas->saved_count + 1)) {
        return gso_canvas_refuse(canvas, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    canvas->saved[canvas->saved_count++] = canvas->state;
    return GSO_OK;
}

/* Sprites with nearest sampling are not read from the sprite atlas, so their slots differ. */
static void change_sampling(gso_canvas *canvas, uint32_t flags)
{
    const bool slots_differ = (canvas->state.sampling_flags ^ flags) & GSO_PIECE_NEAREST;
    canvas->slot_epoch += slots_differ && canvas->atlas.is_wanted;
    canvas->state.sampling_flags = flags;
}

/* The queue is drawn under the present clip, so it goes before that changes. */
gso_result gso_canvas_change_state(gso_canvas *canvas, const gso_canvas_state *state)
{
    gso_queue_place_sprites(canvas);
    const bool same_clip = memcmp(&state->clip, &canvas->state.clip, sizeof state->clip) == 0 &&
                           state->turned_clip_count == canvas->state.turned_clip_count &&
                           state->path_clip == canvas->state.path_clip;
    const gso_result result = same_clip ? GSO_OK : gso_queue_flush(canvas);
    change_sampling(canvas, state->sampling_flags);
    canvas->state = *state;
    return result;
}

gso_result gso_canvas_restore(gso_context *ctx)
{
    gso_canvas *canvas = gso_canvas_get_open(ctx);
    if (!canvas) {
        return gso_canvas_last_code(ctx);
    }
    if (canvas->saved_count == canvas->layers.saved_floor) {
        return gso_canvas_refuse(canvas, GSO_ERROR_INVALID_STATE,
                                 "gso_canvas_restore() has no gso_canvas_save() to match%s",
                                 canvas->layers.count > 0 ? " in this layer" : "");
    }
    return gso_canvas_change_state(canvas, &canvas->saved[--canvas->saved_count]);
}

gso_result gso_canvas_transform(gso_context *ctx, gso_affine transform)
{
    gso_canvas *canvas = gso_canvas_get_open(ctx);
    if (!canvas) {
        return gso_canvas_last_code(ctx);
    }
    gso_queue_place_sprites(canvas);
    canvas->state.fine_transform =
        gso_fine_affine_multiply(gso_canvas_fine_transform(canvas), transform);
    canvas->state.transform = canvas->state.fine_transform.rounded;
    return GSO_OK;
}

gso_result gso_canvas_translate(gso_context *ctx, float x, float y)
{
    return gso_canvas_transform(ctx, (gso_affine){.a = 1.0f, .d = 1.0f, .e = x, .f = y});
}

gso_result gso_canvas_rotate(gso_context *ctx, float radians)
{
    const float cosine = cosf(radians);
    const float sine = sinf(radians);
    return gso_canvas_transform(ctx, (gso_affine){cosine, sine, -sine, cosine});
}

gso_result gso_canvas_scale(gso_context *ctx, float x, float y)
{
    return gso_canvas_transform(ctx, (gso_affine){.a = x, .d = y});
}

/* Turns and scales about `from`, and moves that point to `to`. */
static gso_affine similarity(gso_vec2 from, gso_vec2 to, float radians, float scale)
{
    const float cosine = cosf(radians) * scale;
    const float sine = sinf(radians) * scale;
    return gso_affine_multiply((gso_affine){cosine, sine, -sine, cosine, to.x, to.y},
                               (gso_affine){.a = 1.0f, .d = 1.0f, .e = -from.x, .f = -from.y});
}

static float zoom_of(const gso_camera_2d *camera)
{
    return camera->zoom != 0.0f ? camera->zoom : 1.0f;
}

static gso_affine world_to_view(const gso_camera_2d *camera, gso_vec2 size)
{
    const gso_vec2 middle = {0.5f * size.x, 0.5f * size.y};
    return similarity(camera->center, middle, -camera->rotation, zoom_of(camera));
}

bool gso_box_contains(gso_box box, gso_vec2 point)
{
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y &&
           point.y < box.y + box.height;
}

gso_vec2 gso_camera_2d_to_view(const gso_camera_2d *camera, gso_vec2 size, gso_vec2 point)
{
    return camera ? gso_affine_apply(world_to_view(camera, size), point) : point;
}

gso_vec2 gso_camera_2d_to_world(const gso_camera_2d *camera, gso_vec2 size, gso_vec2 point)
{
    if (!camera) {
        return point;
    }
    const gso_vec2 middle = {0.5f * size.x, 0.5f * size.y};
    return gso_affine_apply(
        similarity(middle, camera->center, camera->rotation, 1.0f / zoom_of(camera)), point);
}

gso_result gso_canvas_camera(gso_context *ctx, const gso_camera_2d *camera)
{
    gso_canvas *canvas = gso_canvas_get_open(ctx);
    if (!canvas) {
        return gso_canvas_last_code(ctx);
    }
    if (!GSO_DESC_IS_VALID(camera)) {
        return gso_canvas_refuse(canvas, GSO_ERROR_INVALID_ARGUMENT,
                                 "the camera is NULL, or its reserved space is not zero");
    }
    /* In two steps, so that a far centre is not rounded. */
    const gso_camera_2d at_origin = {.zoom = camera->zoom, .rotation = camera->rotation};
    GSO_TRY(gso_canvas_transform(ctx, world_to_view(&at_origin, gso_canvas_size(ctx))));
    return gso_canvas_translate(ctx, -camera->center.x, -camera->center.y);
}

/* The pixels of `clip` whose centres are within `margin` of `extent`. None is all zeroes. */
static gso_extent narrow_clip(gso_extent clip, gso_extent extent, float margin)
{
    const gso_extent narrowed = {fmaxf(clip.left, ceilf(extent.left - margin - 0.5f)),
                                 fmaxf(clip.top, ceilf(extent.top - margin - 0.5f)),
                                 fminf(clip.right, ceilf(extent.right + margin - 0.5f)),
                                 fminf(clip.bottom, ceilf(extent.bottom + margin - 0.5f))};
    const bool has_pixels = gso_extents_meet(clip, extent) && narrowed.left < narrowed.right &&
                            narrowed.top < narrowed.bottom;
    return has_pixels ? narrowed : (gso_extent){0};
}

gso_extent gso_canvas_cut_far_sides(const gso_canvas *canvas, gso_extent extent, float margin)
{
    const gso_affine to = canvas->state.transform;
    const gso_extent clip = canvas->state.clip;
    const double determinant = (double)to.a * to.d - (double)to.b * to.c;
    const double x = 0.5 * ((double)clip.left + clip.right) - to.e;
    const double y = 0.5 * ((double)clip.top + clip.bottom) - to.f;
    const double reach =
        ((double)clip.right - clip.left + clip.bottom - clip.top + 2.0) / fabs(determinant);
    const double middle_x = (to.d * x - to.c * y) / determinant;
    const double middle_y = (to.a * y - to.b * x) / determinant;
    const double reach_x =
        reach * (fabsf(to.d) + fabsf(to.c)) + margin + FLT_EPSILON * fabs(middle_x);
    const double reach_y =
        reach * (fabsf(to.a) + fabsf(to.b)) + margin + FLT_EPSILON * fabs(middle_y);
    return (gso_extent){
        extent.left < middle_x - reach_x ? (float)(middle_x - reach_x) : extent.left,
        extent.top < middle_y - reach_y ? (float)(middle_y - reach_y) : extent.top,
        extent.right > middle_x + reach_x ? (float)(middle_x + reach_x) : extent.right,
        extent.bottom > middle_y + reach_y ? (float)(middle_y + reach_y) : extent.bottom,
    };
}

/* An endless side reaches infinity, even from minus infinity. */
static gso_extent extent_of_clip(gso_box box)
{
    return (gso_extent){box.x, box.y, box.width == INFINITY ? INFINITY : box.x + box.width,
                        box.height == INFINITY ? INFINITY : box.y + box.height};
}

/* What a box reaches under a transform. Its corners are moved one by one, so that a far side does
 * not cost a near one its precision. */
static gso_extent find_corners(gso_affine transform, gso_extent box, gso_vec2 corners[4])
{
    gso_extent extent = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int index = 0; index < 4; index++) {
        const gso_vec2 local = {index == 1 || index == 2 ? box.right : box.left,
                                index >= 2 ? box.bottom : box.top};
        const gso_vec2 corner = gso_affine_apply(transform, local);
        if (!isfinite(corner.x) || !isfinite(corner.y)) {
            return (gso_extent){0};
        }
        corners[index] = corner;
        extent = gso_extent_union(extent, (gso_extent){corner.x, corner.y, corner.x, corner.y});
    }
    return extent;
}

static void find_sides(const gso_vec2 corners[4], bool mirrored, gso_vec3 sides[4])
{
    for (int index = 0; index < 4; index++) {
        const gso_vec2 along = gso_point_subtract(corners[(index + 1) % 4], corners[index]);
        const float scale = (mirrored ? -1.0f : 1.0f) / hypotf(along.x, along.y);
        const gso_vec2 inward = {-along.y * scale, along.x * scale};
        sides[index] = (gso_vec3){inward.x, inward.y, -gso_point_dot(inward, corners[index])};
    }
}

/* Quarter turns count, although their sines and cosines are not exact. */
static bool is_upright(gso_affine transform)
{
    const float straight = fabsf(transform.a) + fabsf(transform.d);
    const float crossed = fabsf(transform.b) + fabsf(transform.c);
    return fminf(straight, crossed) <= 1e-6f * fmaxf(straight, crossed);
}

gso_result gso_canvas_clip(gso_context *ctx, gso_box box)
{
    gso_canvas *canvas = gso_canvas_get_open(ctx);
    if (!canvas) {
        return gso_canvas_last_code(ctx);
    }
    GSO_TRY(gso_canvas_refuse_in_batch(canvas, "a clip"));
    gso_canvas_state state = canvas->state;
    const float determinant = gso_affine_determinant(state.transform);
    const bool turned = !is_upright(state.transform);
    gso_vec2 corners[4] = {{0}};
    const gso_extent local = gso_canvas_cut_far_sides(canvas, extent_of_clip(box), 0.0f);
    const gso_extent extent = find_corners(state.transform, local, corners);
    const bool has_area = local.right > local.left && local.bottom > local.top &&
                          determinant != 0.0f && extent.right > extent.left;
    state.clip = has_area ? narrow_clip(state.clip, extent, turned ? 0.5f : 0.0f) : (gso_extent){0};
    if (turned && state.clip.right > 0.0f) {
        if (state.turned_clip_count == GSO_MAX_TURNED_CLIPS) {
            return gso_canvas_refuse(canvas, GSO_ERROR_LIMIT, "more than %d turned clips at once",
                                     GSO_MAX_TURNED_CLIPS);
        }
        find_sides(corners, determinant < 0.0f, &canvas->clip_sides[4 * state.turned_clip_count++]);
    }
    return gso_canvas_change_state(canvas, &state);
}

gso_result gso_canvas_set_opacity(gso_context *ctx, float opacity)
{
    gso_canvas *canvas = gso_canvas_get_open(ctx);
    if (!canvas) {
        return gso_canvas_last_code(ctx);
    }
    canvas->state.opacity = fminf(fmaxf(opacity, 0.0f), 1.0f);
    return GSO_OK;
}

gso_result gso_canvas_set_blend(gso_context *ctx, gso_canvas_blend blend)
{
    gso_canvas *canvas = gso_canvas_get_open(ctx);
    if (!canvas) {
        return gso_canvas_last_code(ctx);
    }
    if ((unsigned)blend > GSO_CANVAS_ATOP) {
        return gso_canvas_refuse(canvas, GSO_ERROR_INVALID_ARGUMENT, "%d is not a gso_canvas_blend",
                                 (int)blend);
    }
    canvas->state.blend = blend == GSO_CANVAS_ADD ? GSO_CANVAS_NORMAL : blend;
    canvas->state.blend_flags = blend == GSO_CANVAS_ADD ? GSO_PIECE_ADDITIVE : 0;
    return GSO_OK;
}

gso_result gso_canvas_set_sampling(gso_context *ctx, gso_canvas_sampling sampling)
{
    gso_canvas *canvas = gso_canvas_get_open(ctx);
    if (!canvas) {
        return gso_canvas_last_code(ctx);
    }
    if ((unsigned)sampling > GSO_SAMPLING_PIXEL_ART) {
        return gso_canvas_refuse(canvas, GSO_ERROR_INVALID_ARGUMENT,
                                 "%d is not a gso_canvas_sampling", (int)sampling);
    }
    static const uint32_t flags[] = {0, GSO_PIECE_NEAREST, GSO_PIECE_PIXEL_ART};
    change_sampling(canvas, flags[sampling]);
    return GSO_OK;
}
