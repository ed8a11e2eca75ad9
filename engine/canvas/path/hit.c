/* Hit tests. A path is flattened as if hugely magnified, and only about the point. */
#include "canvas/path/workspace.h"

#include <gesso/extension.h>

/* How many pixels the path spans for this, which makes the flatness a millionth of its size. */
#define MAGNIFIED_SIZE 65536.0

static int32_t winding_at(const gso_polygons *polygons, gso_xy point)
{
    int32_t winding = 0;
    size_t start = 0;
    for (size_t polygon = 0; polygon < polygons->end_count; polygon++) {
        const size_t end = polygons->ends[polygon];
        gso_xy previous = gso_xy_subtract(polygons->points[end - 1], point);
        for (size_t index = start; index < end; index++) {
            const gso_xy next = gso_xy_subtract(polygons->points[index], point);
            const int direction = (next.y > 0.0) - (previous.y > 0.0);
            winding += gso_xy_cross(previous, next) * direction <= 0.0 ? direction : 0;
            previous = next;
        }
        start = end;
    }
    return winding;
}

static bool is_hit(gso_context *ctx, gso_path_data *path, const gso_pen *pen, gso_xy point)
{
    const gso_xy_box hull = gso_path_data_notes(path)->hull;
    const gso_xy_box reach = gso_xy_box_grow(hull, pen ? gso_pen_reach(pen, INFINITY) : 0.0);
    const double size =
        gso_xy_length(gso_xy_subtract(hull.high, hull.low)) + (pen ? 2.0 * pen->radius : 0.0);
    if (!gso_xy_boxes_meet(reach, (gso_xy_box){point, point}) || !isnormal(size)) {
        return false;
    }
    gso_path_workspace *work = gso_path_workspace_get(ctx);
    if (!work) {
        return false;
    }
    const double scale = MAGNIFIED_SIZE / size;
    const gso_path_view view = {
        {scale, 0.0, 0.0, scale, -scale * point.x, -scale * point.y}, scale, {{-1, -1}, {1, 1}}};
    const gso_region_rule rule = gso_region_rule_of(path, pen);
    gso_polygons *polygons = &work->polygons;
    gso_winding winding = {0};
    gso_polygons_clear(polygons);
    if (!pen || pen->align != GSO_STROKE_CENTER) {
        gso_flatten_fill(path, &view, polygons);
        winding.fill = winding_at(polygons, point);
    }
    if (pen && polygons->failure == GSO_OK) {
        gso_polygons_clear(polygons);
        gso_flatten_stroke(&work->stroker, path, pen, &view, polygons);
        winding.stroke = winding_at(polygons, point);
    }
    if (polygons->failure != GSO_OK) {
        gso_path_work_fail(ctx, polygons->failure);
        return false;
    }
    return gso_region_holds(rule, winding);
}

bool gso_path_contains(gso_context *ctx, gso_path path, gso_vec2 point)
{
    gso_path_data *data = gso_path_get(ctx, path);
    return data && is_hit(ctx, data, NULL, gso_xy_from(point));
}

bool gso_path_stroke_contains(gso_context *ctx, gso_path path, const gso_stroke *stroke,
                              gso_vec2 point)
{
    gso_path_data *data = gso_path_get(ctx, path);
    gso_pen pen;
    const char *fault = gso_pen_from(stroke, &pen);
    if (data && fault) {
        gso_object_fail(ctx, data, GSO_ERROR_INVALID_ARGUMENT, "%s", fault);
    }
    return data && !fault && pen.radius > 0.0 && is_hit(ctx, data, &pen, gso_xy_from(point));
}
