/* A path's verbs and points, and adding to them. */
#ifndef GESSO_CANVAS_PATH_PATH_H
#define GESSO_CANVAS_PATH_PATH_H

#include "canvas/path/curve.h"

#include <gesso/path.h>

/* Beside those of gso_path_verb: a cubic that continues an arc. */
#define GSO_PATH_ARC_CUBIC 4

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
} gso_path_data;

/* NULL, with the error set, for a bad handle or a path for which memory ran out. */
gso_path_data *gso_path_get(gso_context *ctx, gso_path path);

/* What a call that has added to a path returns. */
gso_result gso_path_result(gso_context *ctx, const gso_path_data *path);

/* The code of the error that was just set, for a context that may be NULL. */
gso_result gso_path_last_code(gso_context *ctx);

/* These do as their public namesakes, and set `is_out_of_memory` if they fail. */
void gso_path_data_move(gso_path_data *path, gso_vec2 point);
void gso_path_data_line(gso_path_data *path, gso_vec2 end);
void gso_path_data_quadratic(gso_path_data *path, gso_vec2 control, gso_vec2 end);
void gso_path_data_cubic(gso_path_data *path, const gso_vec2 points[3], bool continues_arc);
void gso_path_data_close(gso_path_data *path);

/* Of a path that is not empty. */
gso_vec2 gso_path_data_present_point(const gso_path_data *path);

/* arcs.c */

void gso_path_data_arc(gso_path_data *path, const gso_elliptical_arc *arc);

#endif
