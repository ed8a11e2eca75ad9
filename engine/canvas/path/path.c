/* Path objects, and their lines and curves. */
#include "canvas/path/path.h"

#include "base/memory.h"
#include "canvas/geometry.h"

#include <gesso/context.h>
#include <gesso/extension.h>

static void free_notes(gso_path_data *path)
{
    for (int index = 0; index < GSO_MAX_KEPT_OUTLINES; index++) {
        gso_deallocate(path->allocator, path->notes.outlines[index]);
    }
    gso_deallocate(path->allocator, path->notes.marks);
    path->notes = (gso_path_notes){0};
}

void gso_path_data_free(gso_path_data *path)
{
    free_notes(path);
    gso_deallocate(path->allocator, path->verbs);
    gso_deallocate(path->allocator, path->points);
    *path = (gso_path_data){path->allocator};
}

static void destroy_path(gso_context *ctx, void *data)
{
    (void)ctx;
    gso_path_data_free(data);
}

static void trim_path(gso_context *ctx, void *data)
{
    (void)ctx;
    free_notes(data);
}

static const gso_object_type path_type = {
    .name = "path",
    .size = sizeof(gso_path_data),
    .destroy = destroy_path,
    .trim = trim_path,
};

gso_result gso_path_last_code(gso_context *ctx)
{
    return ctx ? gso_last_error(ctx)->code : GSO_ERROR_INVALID_ARGUMENT;
}

gso_result gso_path_result(gso_context *ctx, const gso_path_data *path)
{
    return path->is_out_of_memory ? gso_object_fail(ctx, path, GSO_ERROR_OUT_OF_MEMORY,
                                                    "memory ran out while it was built")
                                  : GSO_OK;
}

gso_path_data *gso_path_get(gso_context *ctx, gso_path path)
{
    gso_path_data *data = gso_object_get(ctx, &path_type, path.id);
    return data && gso_path_result(ctx, data) == GSO_OK ? data : NULL;
}

gso_path gso_path_create(gso_context *ctx, const gso_path_desc *desc)
{
    desc = GSO_DESC_OR_DEFAULTS(desc, gso_path_desc);
    gso_path path = {0};
    if (!GSO_DESC_IS_VALID(desc)) {
        gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                         "path: the desc's reserved space is not zero");
        return path;
    }
    gso_path_data *data = gso_object_create(ctx, &path_type, desc->label, desc->internal, &path.id);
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
    return gso_object_destroy(ctx, &path_type, path.id);
}

void gso_path_data_clear(gso_path_data *path)
{
    path->verb_count = 0;
    path->point_count = 0;
    path->is_out_of_memory = false;
    path->revision++;
}

static gso_xy_box find_hull(const gso_path_data *path)
{
    gso_xy_box hull = GSO_XY_BOX_EMPTY;
    double sum = 0.0;
    for (size_t index = 0; index < path->point_count; index++) {
        const gso_xy point = gso_xy_from(path->points[index]);
        hull = gso_xy_box_add(hull, point);
        sum += point.x + point.y;
    }
    return isfinite(sum) ? hull : GSO_XY_BOX_EMPTY;
}

gso_path_notes *gso_path_data_notes(gso_path_data *path)
{
    gso_path_notes *notes = &path->notes;
    if (notes->revision != path->revision || notes->revision == 0) {
        notes->revision = path->revision;
        notes->hull = find_hull(path);
        notes->was_drawn[0] = false;
        notes->was_drawn[1] = false;
        notes->outline_count = 0;
        notes->mark_count = 0;
    }
    return notes;
}

gso_result gso_path_clear(gso_context *ctx, gso_path path)
{
    gso_path_data *data = gso_object_get(ctx, &path_type, path.id);
    if (!data) {
        return gso_path_last_code(ctx);
    }
    gso_path_data_clear(data);
    return GSO_OK;
}

gso_result gso_path_set_fill_rule(gso_context *ctx, gso_path path, gso_fill_rule rule)
{
    gso_path_data *data = gso_path_get(ctx, path);
    if (!data) {
        return gso_path_last_code(ctx);
    }
    if ((unsigned)rule > GSO_FILL_EVEN_ODD) {
        return gso_object_fail(ctx, data, GSO_ERROR_INVALID_ARGUMENT, "%d is not a gso_fill_rule",
                               (int)rule);
    }
    data->fill_rule = rule;
    return GSO_OK;
}

static bool reserve(gso_path_data *path, size_t verb_count, size_t point_count)
{
    const size_t verbs = path->verb_count + verb_count;
    const size_t points = path->point_count + point_count;
    if (verbs > path->verb_capacity || points > path->point_capacity) {
        path->is_out_of_memory |=
            !GSO_RESERVE(path->allocator, path->verbs, path->verb_capacity, verbs) ||
            !GSO_RESERVE(path->allocator, path->points, path->point_capacity, points);
    }
    return !path->is_out_of_memory;
}

static void append(gso_path_data *path, int verb, const gso_vec2 *points, size_t count)
{
    if (!reserve(path, 1, count)) {
        return;
    }
    path->contour_start = verb == GSO_PATH_MOVE ? path->point_count : path->contour_start;
    path->verbs[path->verb_count++] = (uint8_t)verb;
    for (size_t index = 0; index < count; index++) {
        path->points[path->point_count++] = points[index];
    }
    path->revision++;
}

static bool is_closed(const gso_path_data *path)
{
    return path->verbs[path->verb_count - 1] == GSO_PATH_CLOSE;
}

gso_vec2 gso_path_data_present_point(const gso_path_data *path)
{
    return path->points[is_closed(path) ? path->contour_start : path->point_count - 1];
}

void gso_path_data_move(gso_path_data *path, gso_vec2 point)
{
    append(path, GSO_PATH_MOVE, &point, 1);
}

static void open_contour(gso_path_data *path, gso_vec2 first_given)
{
    if (path->verb_count == 0) {
        gso_path_data_move(path, first_given);
    } else if (is_closed(path)) {
        gso_path_data_move(path, path->points[path->contour_start]);
    }
}

void gso_path_data_line(gso_path_data *path, gso_vec2 end)
{
    const bool only_starts = path->verb_count == 0;
    open_contour(path, end);
    if (!only_starts) {
        append(path, GSO_PATH_LINE, &end, 1);
    }
}

void gso_path_data_cubic(gso_path_data *path, const gso_vec2 points[3], bool continues_arc)
{
    open_contour(path, points[0]);
    append(path, continues_arc ? GSO_PATH_ARC_CUBIC : GSO_PATH_CUBIC, points, 3);
}

void gso_path_data_quadratic(gso_path_data *path, gso_vec2 control, gso_vec2 end)
{
    const gso_vec2 start = path->verb_count > 0 ? gso_path_data_present_point(path) : control;
    const gso_xy middle = gso_xy_from(control);
    const gso_vec2 points[] = {gso_xy_narrow(gso_xy_mix(middle, gso_xy_from(start), 1.0 / 3.0)),
                               gso_xy_narrow(gso_xy_mix(middle, gso_xy_from(end), 1.0 / 3.0)), end};
    gso_path_data_cubic(path, points, false);
}

void gso_path_data_close(gso_path_data *path)
{
    if (path->verb_count > 0 && !is_closed(path)) {
        append(path, GSO_PATH_CLOSE, NULL, 0);
    }
}

gso_result gso_path_move_to(gso_context *ctx, gso_path path, float x, float y)
{
    gso_path_data *data = gso_path_get(ctx, path);
    if (!data) {
        return gso_path_last_code(ctx);
    }
    gso_path_data_move(data, (gso_vec2){x, y});
    return gso_path_result(ctx, data);
}

gso_result gso_path_line_to(gso_context *ctx, gso_path path, float x, float y)
{
    gso_path_data *data = gso_path_get(ctx, path);
    if (!data) {
        return gso_path_last_code(ctx);
    }
    gso_path_data_line(data, (gso_vec2){x, y});
    return gso_path_result(ctx, data);
}

gso_result gso_path_quadratic_to(gso_context *ctx, gso_path path, gso_vec2 control, gso_vec2 end)
{
    gso_path_data *data = gso_path_get(ctx, path);
    if (!data) {
        return gso_path_last_code(ctx);
    }
    gso_path_data_quadratic(data, control, end);
    return gso_path_result(ctx, data);
}

gso_result gso_path_cubic_to(gso_context *ctx, gso_path path, gso_vec2 first_control,
                             gso_vec2 second_control, gso_vec2 end)
{
    gso_path_data *data = gso_path_get(ctx, path);
    if (!data) {
        return gso_path_last_code(ctx);
    }
    gso_path_data_cubic(data, (const gso_vec2[]){first_control, second_control, end}, false);
    return gso_path_result(ctx, data);
}

gso_result gso_path_close(gso_context *ctx, gso_path path)
{
    gso_path_data *data = gso_path_get(ctx, path);
    if (!data) {
        return gso_path_last_code(ctx);
    }
    gso_path_data_close(data);
    return gso_path_result(ctx, data);
}

gso_result gso_path_add_polyline(gso_context *ctx, gso_path path, const gso_vec2 *points,
                                 size_t point_count, bool closed)
{
    gso_path_data *data = gso_path_get(ctx, path);
    if (!data) {
        return gso_path_last_code(ctx);
    }
    if (point_count > 0 && !points) {
        return gso_object_fail(ctx, data, GSO_ERROR_INVALID_ARGUMENT,
                               "a polyline has a point_count of %zu but no points", point_count);
    }
    for (size_t index = 0; index < point_count; index++) {
        append(data, index == 0 ? GSO_PATH_MOVE : GSO_PATH_LINE, &points[index], 1);
    }
    if (closed && point_count > 0) {
        gso_path_data_close(data);
    }
    return gso_path_result(ctx, data);
}

static size_t point_count_of(int verb)
{
    static const size_t counts[] = {1, 1, 3, 0, 3};
    return counts[verb];
}

void gso_path_data_add_path(gso_path_data *path, const gso_path_data *source, gso_affine transform)
{
    const gso_xy_transform wide = gso_xy_transform_from(transform);
    const size_t verb_count = source->verb_count;
    size_t next_point = 0;
    for (size_t verb = 0; verb < verb_count; verb++) {
        gso_vec2 points[3];
        const size_t count = point_count_of(source->verbs[verb]);
        for (size_t index = 0; index < count; index++) {
            const gso_xy point = gso_xy_from(source->points[next_point++]);
            points[index] = gso_xy_narrow(gso_xy_apply(&wide, point));
        }
        append(path, source->verbs[verb], points, count);
    }
}

gso_result gso_path_add_path(gso_context *ctx, gso_path path, gso_path source, gso_affine transform)
{
    gso_path_data *data = gso_path_get(ctx, path);
    const gso_path_data *added = data ? gso_path_get(ctx, source) : NULL;
    if (!added) {
        return gso_path_last_code(ctx);
    }
    gso_path_data_add_path(data, added, gso_affine_or_identity(transform));
    return gso_path_result(ctx, data);
}

gso_result gso_path_get_commands(gso_context *ctx, gso_path path, gso_path_command *commands,
                                 size_t capacity, size_t *count)
{
    const gso_path_data *data = gso_path_get(ctx, path);
    if (!data) {
        return gso_path_last_code(ctx);
    }
    if (!count || (capacity > 0 && !commands)) {
        return gso_object_fail(ctx, data, GSO_ERROR_INVALID_ARGUMENT,
                               "`commands` or `count` is NULL");
    }
    *count = data->verb_count;
    const gso_vec2 *next = data->points;
    gso_vec2 start = {0};
    for (size_t index = 0; index < capacity && index < data->verb_count; index++) {
        const int verb = data->verbs[index];
        const size_t point_count = point_count_of(verb);
        start = verb == GSO_PATH_MOVE ? next[0] : start;
        commands[index] = (gso_path_command){
            .verb = point_count == 3 ? GSO_PATH_CUBIC : (gso_path_verb)verb,
            .end = point_count > 0 ? next[point_count - 1] : start,
            .continues_arc = verb == GSO_PATH_ARC_CUBIC,
        };
        if (point_count == 3) {
            commands[index].controls[0] = next[0];
            commands[index].controls[1] = next[1];
        }
        next += point_count;
    }
    return GSO_OK;
}
