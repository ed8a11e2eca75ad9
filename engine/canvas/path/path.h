/* A path's verbs and points, and adding to them. */
#ifndef GESSO_CANVAS_PATH_PATH_H
#define GESSO_CANVAS_PATH_PATH_H

#include "canvas/last_code.h"
#include "canvas/path/curve.h"

#include <gesso/extension.h>
#include <gesso/path.h>

/* Beside those of gso_path_verb: a cubic that continues an arc. */
#define GSO_PATH_ARC_CUBIC 4

#define GSO_MAX_KEPT_OUTLINES 16

/* What has been worked out from a path, and holds while its revision does. */
typedef struct gso_path_notes {
    uint64_t revision;
    gso_xy_box hull;   /* of its points; empty if it has none, or any is not finite */
    bool was_drawn[2]; /* filled, and stroked */
    struct gso_kept_outline *outlines[GSO_MAX_KEPT_OUTLINES]; /* each is one allocation */
    int outline_count;                                        /* those past it are spare memory */
    int next_replaced;
    struct gso_path_mark *marks; /* for finding a point by its distance */
    size_t mark_count;
    size_t mark_capacity;
} gso_path_notes;

/* Starts zeroed but for the allocator. A move and a line have one point, a cubic three, and a close
 * none. Every contour starts with a move. */
typedef struct gso_path_data {
    const gso_allocator *allocator;
    uint8_t *verbs;
    size_t verb_count;
    size_t verb_capacity;
    gso_vec2 *points;
    size_t point_count;
    size_t point_capacity;
    size_t contour_start; /* the point of the latest move */
    gso_fill_rule fill_rule;
    bool is_out_of_memory;
    uint64_t revision; /* rises with each change to the verbs or points */
    gso_path_notes notes;
} gso_path_data;

extern const gso_object_type gso_path_type;

/* NULL, with the error set, for a bad handle or a path for which memory ran out. */
gso_path_data *gso_path_get(gso_context *ctx, gso_path path);

/* What a call that has added to a path returns. */
gso_result gso_path_result(gso_context *ctx, const gso_path_data *path);

/* These do as their public namesakes, and set `is_out_of_memory` if they fail. */
void gso_path_data_move(gso_path_data *path, gso_vec2 point);
void gso_path_data_line(gso_path_data *path, gso_vec2 end);
void gso_path_data_quadratic(gso_path_data *path, gso_vec2 control, gso_vec2 end);
void gso_path_data_cubic(gso_path_data *path, const gso_vec2 points[3], bool continues_arc);
void gso_path_data_close(gso_path_data *path);
void gso_path_data_add_path(gso_path_data *path, const gso_path_data *source, gso_affine transform);
void gso_path_data_clear(gso_path_data *path);

/* Of a path that is not empty. */
gso_vec2 gso_path_data_present_point(const gso_path_data *path);

/* Its notes, emptied if it has changed since they were made. */
gso_path_notes *gso_path_data_notes(gso_path_data *path);

void gso_path_data_free(gso_path_data *path);

/* Goes through a path's commands. Start it zeroed but for the path. */
typedef struct gso_path_cursor {
    const gso_path_data *path;
    size_t next_verb;
    size_t next_point;
    gso_xy contour_start;
    gso_path_verb verb;
    gso_cubic segment; /* from the first point to the last. Only a cubic has those between */
} gso_path_cursor;

static inline bool gso_path_cursor_next(gso_path_cursor *cursor)
{
    if (cursor->next_verb == cursor->path->verb_count) {
        return false;
    }
    const int verb = cursor->path->verbs[cursor->next_verb++];
    const gso_vec2 *given = cursor->path->points;
    gso_xy *points = cursor->segment.points;
    cursor->verb = verb == GSO_PATH_ARC_CUBIC ? GSO_PATH_CUBIC : (gso_path_verb)verb;
    points[0] = points[3];
    if (cursor->verb == GSO_PATH_CUBIC) {
        points[1] = gso_xy_from(given[cursor->next_point++]);
        points[2] = gso_xy_from(given[cursor->next_point++]);
    }
    points[3] =
        verb == GSO_PATH_CLOSE ? cursor->contour_start : gso_xy_from(given[cursor->next_point++]);
    if (verb == GSO_PATH_MOVE) {
        cursor->contour_start = points[3];
    }
    return true;
}

/* measure.c */

/* Those of gso_path_measure(), without the work of finding its length. */
gso_box gso_path_data_bounds(gso_path_data *path);

/* arcs.c */

void gso_path_data_arc(gso_path_data *path, const gso_elliptical_arc *arc);

#endif
