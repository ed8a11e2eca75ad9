#include "framing.h"

#include "../paths.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#define FILLED_SHARE 0.945f
#define PROBE_WIDENING 1.25f
#define FAINTEST_ALPHA 0.001f
#define SETTLED_SHARE 0.01f /* of the picture's half */
#define DEFAULT_FOV 0.785398163f

enum {
    STILL_PROBE_SIZE = 512,
    TURNTABLE_PROBE_SIZE = 256,
    SMALLEST_PROBE_SIDE = 96,
    STRIPS_IN_PIXEL = 5, /* as fine as four samples, in a probe that is a quarter wider */
    LONGEST_STRIP = 8192,
    INNER_POINT_STEP = 61,
    CENTERING_STEPS = 4
};

static bool is_orthographic(const gso_camera *camera)
{
    return camera->orthographic_height > 0.0f;
}

/* How far the view reaches to the right and up. In perspective, at a depth of 1. */
static gso_vec2 reach_of(const render_options *options, const gso_camera *camera)
{
    const float up = is_orthographic(camera)
                         ? 0.5f * camera->orthographic_height
                         : tanf(0.5f * (camera->fov > 0.0f ? camera->fov : DEFAULT_FOV));
    return (gso_vec2){up * (float)options->width / (float)options->height, up};
}

static int probe_side(int longest, int own, int other)
{
    const int side = own >= other ? longest : (int)((int64_t)longest * own / other);
    return side > SMALLEST_PROBE_SIDE ? side : SMALLEST_PROBE_SIDE;
}

/* Only the outline limits the fit. A few points within it say how near the model is. */
static bool is_telling(const gso_image *depths, int column, int row)
{
    const int width = depths->width;
    const int index = row * width + column;
    const float *depth = (const float *)depths->pixels + index;
    return *depth != 0.0f &&
           (index % INNER_POINT_STEP == 0 || column == 0 || row == 0 || column == width - 1 ||
            row == depths->height - 1 || depth[-1] == 0.0f || depth[1] == 0.0f ||
            depth[-width] == 0.0f || depth[width] == 0.0f);
}

static void add_points(const gso_image *depths, gso_vec2 reach, bool perspective, silhouette *seen)
{
    const float *depth = depths->pixels;
    seen->points =
        resize_array(seen->points, seen->count + (size_t)depths->width * (size_t)depths->height,
                     sizeof *seen->points);
    for (int row = 0; row < depths->height; row++) {
        const float up = reach.y * (1.0f - (float)(2 * row + 1) / (float)depths->height);
        for (int column = 0; column < depths->width; column++, depth++) {
            if (is_telling(depths, column, row)) {
                const float right =
                    reach.x * ((float)(2 * column + 1) / (float)depths->width - 1.0f);
                const float scale = perspective ? *depth : 1.0f;
                seen->points[seen->count++] = (gso_vec3){right * scale, up * scale, *depth};
            }
        }
    }
}

static int strip_length(const studio *set, int side)
{
    const double limit = fmin(gso_context_capabilities(set->ctx)->max_texture_size, LONGEST_STRIP);
    return (int)fmin(fmax((double)STRIPS_IN_PIXEL * side, STILL_PROBE_SIZE), limit);
}

/* Two of the probes are fine along one axis only, which finds a wire at little cost. */
bool silhouette_add(const studio *set, gso_camera camera, int view_count, silhouette *seen)
{
    const render_options *options = set->options;
    const int longest = view_count > 1 ? TURNTABLE_PROBE_SIZE : STILL_PROBE_SIZE;
    const gso_image_desc probes[] = {
        {probe_side(longest, options->width, options->height),
         probe_side(longest, options->height, options->width), GSO_FORMAT_R32F},
        {strip_length(set, options->width), SMALLEST_PROBE_SIDE, GSO_FORMAT_R32F},
        {SMALLEST_PROBE_SIDE, strip_length(set, options->height), GSO_FORMAT_R32F},
    };
    const gso_vec2 size = {(float)options->width, (float)options->height};
    gso_render_desc render = {0};
    if (gso_camera_crop(set->ctx, set->shown.scene, &camera, size,
                        gso_vec2_scale(size, 0.5f - 0.5f * PROBE_WIDENING),
                        gso_vec2_scale(size, PROBE_WIDENING), &render.camera) != GSO_OK) {
        return false;
    }
    for (int i = 0; i < GSO_COUNT(probes); i++) {
        gso_image depths;
        if (!studio_read_data(set, render, (gso_optional_float){FAINTEST_ALPHA}, probes[i],
                              &depths)) {
            return false;
        }
        add_points(&depths, gso_vec2_scale(reach_of(options, &camera), PROBE_WIDENING),
                   !is_orthographic(&camera), seen);
        gso_image_free(&depths);
    }
    return true;
}

static float across(gso_vec3 point, int axis)
{
    return axis == 0 ? point.x : point.y;
}

/* The two planes of this slope that touch the points from either side, where they cross depth 0. */
static gso_vec2 touching_planes(const silhouette *seen, int axis, float slope)
{
    gso_vec2 planes = {FLT_MAX, -FLT_MAX};
    for (const gso_vec3 *point = seen->points; point < seen->points + seen->count; point++) {
        const float low = across(*point, axis) + slope * point->z;
        const float high = across(*point, axis) - slope * point->z;
        planes = (gso_vec2){low < planes.x ? low : planes.x, high > planes.y ? high : planes.y};
    }
    return planes;
}

/* The place on an axis from which, at a depth, the points reach as far to one side as the other. */
static float center_from(const silhouette *seen, int axis, float place, float depth)
{
    for (int step = 0; step < CENTERING_STEPS; step++) {
        gso_vec2 low = {FLT_MAX}; /* a slope, and how fast it changes with the place */
        gso_vec2 high = {-FLT_MAX};
        for (const gso_vec3 *point = seen->points; point < seen->points + seen->count; point++) {
            const float rate = 1.0f / (point->z - depth);
            const gso_vec2 own = {(across(*point, axis) - place) * rate, rate};
            low = own.x < low.x ? own : low;
            high = own.x > high.x ? own : high;
        }
        place += (low.x + high.x) / (low.y + high.y);
    }
    return place;
}

static gso_vec2 depths_of(const silhouette *seen)
{
    gso_vec2 range = {FLT_MAX, -FLT_MAX};
    for (const gso_vec3 *point = seen->points; point < seen->points + seen->count; point++) {
        range = (gso_vec2){fminf(range.x, point->z), fmaxf(range.y, point->z)};
    }
    return range;
}

/* These two give the eye's move, and how much larger that makes things. A silhouette that was a
 * few pixels says little of its size, so one step enlarges it only so much. */
#define MOST_ENLARGING 8.0f

static float fit_perspective(const silhouette *seen, gso_vec2 reach, gso_vec3 *move)
{
    const float slopes[] = {FILLED_SHARE * reach.x, FILLED_SHARE * reach.y};
    const float nearest = depths_of(seen).x;
    float middles[2];
    move->z = nearest * (1.0f - 1.0f / MOST_ENLARGING);
    for (int axis = 0; axis < 2; axis++) {
        const gso_vec2 planes = touching_planes(seen, axis, slopes[axis]);
        move->z = fminf(move->z, (planes.x - planes.y) / (2.0f * slopes[axis]));
        middles[axis] = 0.5f * (planes.x + planes.y);
    }
    move->x = center_from(seen, 0, middles[0], move->z);
    move->y = center_from(seen, 1, middles[1], move->z);
    return nearest / (nearest - move->z);
}

static float fit_orthographic(const silhouette *seen, gso_vec2 reach, gso_vec3 *move)
{
    const gso_vec2 level = touching_planes(seen, 0, 0.0f);
    const gso_vec2 upright = touching_planes(seen, 1, 0.0f);
    *move = (gso_vec3){0.5f * (level.x + level.y), 0.5f * (upright.x + upright.y)};
    const float filled =
        0.5f * fmaxf((level.y - level.x) / reach.x, (upright.y - upright.x) / reach.y);
    return FILLED_SHARE / fmaxf(filled, 1.0f / MOST_ENLARGING);
}

bool silhouette_fit(const render_options *options, const silhouette *seen, gso_camera *camera)
{
    if (seen->count == 0) {
        return true;
    }
    const gso_vec2 reach = reach_of(options, camera);
    const bool orthographic = is_orthographic(camera);
    gso_vec3 move;
    const float enlarging =
        orthographic ? fit_orthographic(seen, reach, &move) : fit_perspective(seen, reach, &move);
    const gso_vec3 sight = gso_vec3_subtract(camera->look_at, camera->eye);
    const gso_mat4 to_world =
        gso_mat4_transpose(gso_mat4_look_at((gso_vec3){0}, sight, camera->up));
    const gso_vec2 depths = depths_of(seen);
    const float middle = 0.5f * (depths.x + depths.y);
    camera->look_at = gso_vec3_add(
        camera->eye, gso_mat4_transform_direction(to_world, (gso_vec3){move.x, move.y, -middle}));
    camera->eye = gso_vec3_add(
        camera->eye, gso_mat4_transform_direction(to_world, (gso_vec3){move.x, move.y, -move.z}));
    camera->orthographic_height /= enlarging;
    const float slid = fmaxf(fabsf(move.x) / reach.x, fabsf(move.y) / reach.y);
    return fabsf(enlarging - 1.0f) < SETTLED_SHARE &&
           slid < SETTLED_SHARE * (orthographic ? 1.0f : depths.x);
}

void silhouette_free(silhouette *seen)
{
    free(seen->points);
}
