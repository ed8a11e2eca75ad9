/* Lines with a width. */
#include "scene/particles/ribbon.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "scene/particles/fields.h"

#include <gesso/ribbon.h>

typedef struct line {
    gso_ribbon ribbon;
    vec3s first_point;       /* the ribbon's points are relative to it, to keep them small */
    gso_placement placement; /* of the node, when the ribbon was placed */
} line;

static void destroy_line(gso_context *ctx, gso_attachment_base *effect)
{
    line *self = (line *)effect;
    gso_ribbon_free(ctx, &self->ribbon);
    gso_scene_free(ctx, self);
}

static gso_result settle(gso_context *ctx, gso_node_driver *driver)
{
    line *self = (line *)driver;
    GSO_TRY(gso_companion_follow(ctx, &self->ribbon.companion));
    gso_placement placement = gso_companion_locate(&self->ribbon.companion);
    if (self->ribbon.is_placed && gso_placements_match(&placement, &self->placement)) {
        return GSO_OK;
    }
    self->placement = placement;
    placement.place =
        gso_spot_shift(placement.place, glms_mat3_mulv(placement.basis, self->first_point));
    return gso_ribbon_place(ctx, &self->ribbon, &placement);
}

static gso_result check(gso_context *ctx, const gso_polyline_desc *desc)
{
    if (!GSO_DESC_IS_VALID(desc) || (desc->point_count > 0 && !desc->points)) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "line: `points` is NULL, or the desc's reserved space is not zero");
    }
    if ((unsigned)desc->point_count > GSO_MAX_RIBBON_POINTS ||
        (unsigned)desc->max_points > GSO_MAX_RIBBON_POINTS) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "line: `point_count` is %d and `max_points` %d, but each must be "
                                "from 0 to %d",
                                desc->point_count, desc->max_points, GSO_MAX_RIBBON_POINTS);
    }
    const size_t count = (size_t)desc->point_count;
    const float most = GSO_LARGEST_NUMBER;
    const gso_field fields[] = {
        {"points", desc->points, count * sizeof *desc->points, -most, most},
        {"colors", desc->colors, desc->colors ? count * sizeof *desc->colors : 0, 0.0f, most},
        {"widths", desc->widths, desc->widths ? count * sizeof *desc->widths : 0, 0.0f, most},
        GSO_AMOUNT(desc, color.value),
        GSO_AMOUNT(desc, width),
        GSO_FIELD(desc, softness, 0.0f, 1.0f),
        GSO_AMOUNT(desc, texture_length),
        GSO_NUMBER(desc, texture_offset),
    };
    return gso_check_fields(ctx, "line", fields, GSO_COUNT(fields));
}

/* Step 0 is the first point, and a closed line has one more, which comes back there. */
static float length_of_step(const gso_polyline_desc *desc, int step)
{
    return step == 0 ? 0.0f
                     : glms_vec3_distance(gso_vec3s(desc->points[step - 1]),
                                          gso_vec3s(desc->points[step % desc->point_count]));
}

static gso_color multiply(gso_color first, gso_color second)
{
    return (gso_color){first.r * second.r, first.g * second.g, first.b * second.b,
                       first.a * second.a};
}

static void trace(line *self, const gso_polyline_desc *desc)
{
    gso_ribbon_clear(&self->ribbon);
    if (desc->point_count < 2) {
        return;
    }
    const int step_count = desc->point_count + (desc->closed && desc->point_count > 2);
    double repeat = desc->texture_length;
    for (int step = 0; desc->texture_length == 0.0f && step < step_count; step++) {
        repeat += length_of_step(desc, step);
    }
    const float default_width = desc->in_pixels ? 2.0f : 0.05f;
    const float radius = 0.5f * (desc->width > 0.0f ? desc->width : default_width);
    const gso_color color = gso_color_or(desc->color, GSO_WHITE);
    self->first_point = gso_vec3s(desc->points[0]);
    double distance = 0.0;
    for (int step = 0; step < step_count && repeat > 0.0; step++) {
        const int index = step % desc->point_count;
        distance += length_of_step(desc, step);
        const gso_ribbon_point point = {
            gso_from_vec3s(glms_vec3_sub(gso_vec3s(desc->points[index]), self->first_point)),
            desc->widths ? radius * desc->widths[index] : radius,
            desc->colors ? multiply(color, desc->colors[index]) : color,
            (float)(distance / repeat + desc->texture_offset),
        };
        gso_ribbon_add_point(&self->ribbon, &point);
    }
    if (step_count > desc->point_count) {
        gso_ribbon_join_ends(&self->ribbon);
    }
}

gso_result gso_node_set_polyline(gso_context *ctx, gso_node node, const gso_polyline_desc *desc)
{
    gso_node_place place;
    GSO_TRY(gso_node_resolve(ctx, node, &place));
    if (!desc) {
        return gso_companion_remove(ctx, &place, destroy_line);
    }
    GSO_TRY(check(ctx, desc));
    const gso_ribbon_look look = {
        .texture = desc->texture,
        .sampler = desc->sampler,
        .repeats = true,
        .transparency = desc->transparency,
        .softness = desc->softness,
        .depth_bias = desc->depth_bias,
        .in_pixels = desc->in_pixels,
        .flat_ends = desc->flat_ends,
        .lit = desc->lit,
        .no_depth_test = desc->no_depth_test,
    };
    const size_t room = (size_t)gso_max_int(gso_max_int(desc->point_count, desc->max_points), 2);
    line *self = gso_companion_at(&place, destroy_line);
    if (!self || room > self->ribbon.capacity ||
        !gso_ribbon_looks_match(&look, &self->ribbon.look)) {
        self = gso_allocate_zeroed(gso_context_allocator(ctx), 1, sizeof *self);
        if (!self) {
            return gso_scene_out_of_memory(ctx);
        }
        self->ribbon.companion.driver =
            (gso_node_driver){{destroy_line}, .settle = settle, .face = gso_ribbon_face};
        GSO_TRY(gso_companion_attach(ctx, &place, &self->ribbon.companion,
                                     gso_ribbon_init(ctx, &self->ribbon, node.scene, &look, room)));
    }
    trace(self, desc);
    return settle(ctx, &self->ribbon.companion.driver);
}
