#include "canvas/path/path.h"

#include "base/memory.h"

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

const gso_object_type gso_path_type = {
    .name = "path",
    .size = sizeof(gso_path_data),
    .destroy = destroy_path,
    .trim = trim_path,
};

gso_result gso_path_result(gso_context *ctx, const gso_path_data *path)
{
    return path->is_out_of_memory ? gso_object_fail(ctx, path, GSO_ERROR_OUT_OF_MEMORY,
                                                    "memory ran out while it was built")
                                  : GSO_OK;
}

gso_path_data *gso_path_get(gso_context *ctx, gso_path path)
{
    gso_path_data *data = gso_object_get(ctx, &gso_path_type, path.id);
    return data && gso_path_result(ctx, data) == GSO_OK ? data : NULL;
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
