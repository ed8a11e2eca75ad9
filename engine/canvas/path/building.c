/* The public calls that create a path, add lines and curves to it, and read them back. */
#include "canvas/path/path.h"

#include "base/memory.h"
#include "canvas/geometry.h"

gso_path gso_path_create(gso_context *ctx, const gso_path_desc *desc)
{
    desc = GSO_DESC_OR_DEFAULTS(desc, gso_path_desc);
    gso_path path = {0};
    if (!GSO_DESC_IS_VALID(desc)) {
        gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                         "path: the desc's reserved space is not zero");
        return path;
    }
    gso_path_data *data =
        gso_object_create(ctx, &gso_path_type, desc->label, desc->internal, &path.id);
    if (!data) {
        return (gso_path){0};
    }
    data->allocator = gso_context_allocator(ctx);
    if (gso_path_set_fill_rule(ctx, path, desc->fill_rule) != GSO_OK ||
        (desc->svg && gso_path_add_svg(ctx, path, desc->svg) != GSO_OK)) {
        gso_path_destroy(ctx, path);
        return (gso_path){0};
    }
    return path;
}

gso_result gso_path_destroy(gso_context *ctx, gso_path path)
{
    return gso_object_destroy(ctx, &gso_path_type, path.id);
}

gso_result gso_path_clear(gso_context *ctx, gso_path path)
{
    gso_path_data *data = gso_object_get(ctx, &gso_path_type, path.id);
    if (!data) {
        return gso_canvas_last_code(ctx);
    }
    gso_path_data_clear(data);
    return GSO_OK;
}

gso_result gso_path_set_fill_rule(gso_context *ctx, gso_path path, gso_fill_rule rule)
{
    gso_path_data *data = gso_path_get(ctx, path);
    if (!data) {
        return gso_canvas_last_code(ctx);
    }
    if ((unsigned)rule > GSO_FILL_EVEN_ODD) {
        return gso_object_fail(ctx, data, GSO_ERROR_INVALID_ARGUMENT, "%d is not a gso_fill_rule",
                               (int)rule);
    }
    data->fill_rule = rule;
    return GSO_OK;
}

gso_result gso_path_move_to(gso_context *ctx, gso_path path, float x, float y)
{
    gso_path_data *data = gso_path_get(ctx, path);
    if (!data) {
        return gso_canvas_last_code(ctx);
    }
    gso_path_data_move(data, (gso_vec2){x, y});
    return gso_path_result(ctx, data);
}

gso_result gso_path_line_to(gso_context *ctx, gso_path path, float x, float y)
{
    gso_path_data *data = gso_path_get(ctx, path);
    if (!data) {
        return gso_canvas_last_code(ctx);
    }
    gso_path_data_line(data, (gso_vec2){x, y});
    return gso_path_result(ctx, data);
}

gso_result gso_path_quadratic_to(gso_context *ctx, gso_path path, gso_vec2 control, gso_vec2 end)
{
    gso_path_data *data = gso_path_get(ctx, path);
    if (!data) {
        return gso_canvas_last_code(ctx);
    }
    gso_path_data_quadratic(data, control, end);
    return gso_path_result(ctx, data);
}

gso_result gso_path_cubic_to(gso_context *ctx, gso_path path, gso_vec2 first_control,
                             gso_vec2 second_control, gso_vec2 end)
{
    gso_path_data *data = gso_path_get(ctx, path);
    if (!data) {
        return gso_canvas_last_code(ctx);
    }
    gso_path_data_cubic(data, (const gso_vec2[]){first_control, second_control, end}, false);
    return gso_path_result(ctx, data);
}

gso_result gso_path_close(gso_context *ctx, gso_path path)
{
    gso_path_data *data = gso_path_get(ctx, path);
    if (!data) {
        return gso_canvas_last_code(ctx);
    }
    gso_path_data_close(data);
    return gso_path_result(ctx, data);
}

gso_result gso_path_add_polyline(gso_context *ctx, gso_path path, const gso_vec2 *points,
                                 size_t point_count, bool closed)
{
    gso_path_data *data = gso_path_get(ctx, path);
    if (!data) {
        return gso_canvas_last_code(ctx);
    }
    if (point_count > 0 && !points) {
        return gso_object_fail(ctx, data, GSO_ERROR_INVALID_ARGUMENT,
                               "a polyline has a point_count of %zu but no points", point_count);
    }
    for (size_t index = 0; index < point_count; index++) {
        (index == 0 ? gso_path_data_move : gso_path_data_line)(data, points[index]);
    }
    if (closed && point_count > 0) {
        gso_path_data_close(data);
    }
    return gso_path_result(ctx, data);
}

gso_result gso_path_add_path(gso_context *ctx, gso_path path, gso_path source, gso_affine transform)
{
    gso_path_data *data = gso_path_get(ctx, path);
    const gso_path_data *added = data ? gso_path_get(ctx, source) : NULL;
    if (!added) {
        return gso_canvas_last_code(ctx);
    }
    gso_path_data_add_path(data, added, gso_affine_or_identity(transform));
    return gso_path_result(ctx, data);
}

gso_result gso_path_get_commands(gso_context *ctx, gso_path path, gso_path_command *commands,
                                 size_t capacity, size_t *count)
{
    const gso_path_data *data = gso_path_get(ctx, path);
    if (!data) {
        return gso_canvas_last_code(ctx);
    }
    if (!count || (capacity > 0 && !commands)) {
        return gso_object_fail(ctx, data, GSO_ERROR_INVALID_ARGUMENT,
                               "`commands` or `count` is NULL");
    }
    *count = data->verb_count;
    gso_path_cursor cursor = {data};
    for (size_t index = 0; index < capacity && gso_path_cursor_next(&cursor); index++) {
        const gso_xy *points = cursor.segment.points;
        commands[index] =
            (gso_path_command){cursor.verb, .end = gso_xy_narrow(points[3]),
                               .continues_arc = data->verbs[index] == GSO_PATH_ARC_CUBIC};
        if (cursor.verb == GSO_PATH_CUBIC) {
            commands[index].controls[0] = gso_xy_narrow(points[1]);
            commands[index].controls[1] = gso_xy_narrow(points[2]);
        }
    }
    return GSO_OK;
}
