#include "scene/render/shadows/cascades.h"

#include "base/error.h"
#include "base/numbers.h"
#include "scene/render/renderer.h"

enum {
    USUAL_CASCADES = 3,
    CORNER_COUNT = 8
};

#define GRID_ANCHORS 1000.0f
/* As a share of a tile. shaders/scene/shadow.glsl has it too. */
#define WIDEST_PENUMBRA (1.0f / 24)
#define BLEND_START 0.85f /* a cascade gives way to the next from this share of its end on */

/* With the default count, a cascade ends no farther out than this, or than a multiple of the
 * nearest thing's depth. Its texels are then fine enough for walls and people. */
#define FOREGROUND_END 16.0f
#define FOREGROUND_DEPTHS 4.0f
/* The next two end evenly spaced in the logarithm of depth, but within these multiples of that. */
static const float most_growths[USUAL_CASCADES] = {1.0f, 3.5f, 24.0f};

/* With a given count, a view is vast when it reaches this many times as far as the nearest thing in
 * it, and wholly so at four times that. Its cascades then end at these multiples of that depth. */
#define VAST_RATIO 2048.0f
#define VAST_FIRST_END 32.0f
#define VAST_GROWTH 8.0f

typedef struct sphere {
    vec3s center; /* from the eye */
    float radius;
} sphere;

/* Between even steps and steps that grow in proportion to the depth. */
static float split_depth(const gso_camera_view *camera, gso_depth_range depths, float share)
{
    const float even = glm_lerp(depths.nearest, depths.farthest, share);
    if (!camera->perspective || depths.nearest <= 0.0f) {
        return even;
    }
    return glm_lerp(even, depths.nearest * powf(depths.farthest / depths.nearest, share), 0.7f);
}

/* The depth of the nearest thing in view, in steps, so that cascades hold still. */
static float foreground_depth(const gso_render_job *job, float farthest)
{
    const gso_sight sight = gso_camera_view_sight(&job->camera);
    const float nearest = glm_clamp(gso_sight_depths(&sight, job->graph).nearest, 1.0f, farthest);
    return exp2f(floorf(log2f(nearest)));
}

/* Split as usual, a vast view would give its foreground texels of a metre or more. */
static void favour_foreground(const gso_render_job *job, float farthest, float *ends, int count)
{
    if (!job->camera.perspective || farthest <= VAST_RATIO) {
        return;
    }
    const float foreground = foreground_depth(job, farthest);
    const float vastness = glm_clamp_zo(0.5f * log2f(farthest / foreground / VAST_RATIO));
    for (int cascade = 0; cascade + 1 < count; cascade++) {
        const float wanted = foreground * VAST_FIRST_END * powf(VAST_GROWTH, (float)cascade);
        ends[cascade] *= powf(fminf(wanted / ends[cascade], 1.0f), vastness);
    }
}

/* Puts one more cascade before the usual ones if the first of those is too coarse, and draws the
 * others toward it. Returns the new count. */
static int add_foreground(const gso_render_job *job, float *ends)
{
    static_assert((int)USUAL_CASCADES < (int)GSO_MAX_CASCADES, "there is room for one more");
    if (!job->camera.perspective || ends[0] <= FOREGROUND_END) {
        return USUAL_CASCADES;
    }
    const float farthest = ends[USUAL_CASCADES - 1];
    const float nearest = fmaxf(foreground_depth(job, farthest), job->camera.depths.nearest);
    const float first = fmaxf(FOREGROUND_END, FOREGROUND_DEPTHS * nearest);
    if (ends[0] <= first) {
        return USUAL_CASCADES;
    }
    ends[USUAL_CASCADES] = farthest;
    for (int cascade = USUAL_CASCADES - 1; cascade > 0; cascade--) {
        const float growth = powf(farthest / first, (float)cascade / USUAL_CASCADES);
        ends[cascade] = fminf(ends[cascade - 1], first * fminf(growth, most_growths[cascade]));
    }
    ends[0] = fminf(first, 0.5f * ends[1]);
    return USUAL_CASCADES + 1;
}

gso_cascade_splits gso_cascades_split(const gso_render_job *job)
{
    const gso_shadow_settings *settings = &job->desc->shadows;
    gso_depth_range depths = {job->camera.steady_nearest, job->camera.depths.farthest};
    if (settings->distance > fmaxf(job->camera.depths.nearest, 0.0f)) {
        depths.farthest = fminf(depths.farthest, settings->distance);
        depths.nearest =
            depths.nearest < settings->distance ? depths.nearest : job->camera.depths.nearest;
    }
    gso_cascade_splits splits = {settings->cascade_count ? settings->cascade_count
                                                         : USUAL_CASCADES};
    for (int cascade = 0; cascade < splits.count; cascade++) {
        splits.ends[cascade] =
            split_depth(&job->camera, depths, (float)(cascade + 1) / (float)splits.count);
    }
    if (settings->cascade_count) {
        favour_foreground(job, depths.farthest, splits.ends, splits.count);
    } else {
        splits.count = add_foreground(job, splits.ends);
    }
    return splits;
}

static vec3s corner_of_slice(const gso_camera_view *camera, gso_depth_range depths, int corner)
{
    return gso_camera_view_unproject(camera, corner & 1 ? 1.0f : -1.0f, corner & 2 ? 1.0f : -1.0f,
                                     corner & 4 ? depths.farthest : depths.nearest);
}

/* In the middle of one slice, and around another. */
static sphere sphere_around_slice(const gso_camera_view *camera, gso_depth_range middle,
                                  gso_depth_range whole)
{
    sphere around = {0};
    for (int i = 0; i < CORNER_COUNT; i++) {
        around.center = glms_vec3_muladds(corner_of_slice(camera, middle, i), 1.0f / CORNER_COUNT,
                                          around.center);
    }
    for (int i = 0; i < CORNER_COUNT; i++) {
        around.radius = fmaxf(around.radius,
                              glms_vec3_distance(corner_of_slice(camera, whole, i), around.center));
    }
    return around;
}

/* The point nearest to `start` plus `offset` of a grid with these steps along a view's axes. The
 * grid is fixed to the nearest whole kilometre, which keeps the numbers small. */
static gso_precise_point snap_to_grid(gso_precise_point start, vec3s offset, mat4s rotation,
                                      vec3s steps)
{
    vec3s anchor;
    for (int i = 0; i < 3; i++) {
        anchor.raw[i] =
            GRID_ANCHORS * roundf((start.position.raw[i] + offset.raw[i]) / GRID_ANCHORS);
    }
    offset = glms_vec3_add(offset, gso_offset_between((gso_precise_point){anchor}, start));
    offset = glms_mat4_mulv3(rotation, offset, 0.0f);
    for (int i = 0; i < 3; i++) {
        offset.raw[i] = roundf(offset.raw[i] / steps.raw[i]) * steps.raw[i];
    }
    offset = glms_mat4_mulv3(glms_mat4_transpose(rotation), offset, 0.0f);
    const vec3s position = glms_vec3_add(anchor, offset);
    return (gso_precise_point){position, glms_vec3_sub(offset, glms_vec3_sub(position, anchor))};
}

/* The view moves by whole texels and grows in steps, so edges hold still as the camera moves. It
 * covers its own slice, and the end of the one before, from `blend_start` on. */
static gso_shadow_view cascade_view(const gso_render_job *job, gso_depth_range own,
                                    float blend_start, float resolution)
{
    const gso_depth_range slice = {blend_start, own.farthest};
    const float penumbra = job->block.sun_spread > 0.0f ? WIDEST_PENUMBRA : 0.0f;
    const gso_bounds bounds = gso_scene_graph_bounds(job->graph);
    const float scene_radius = glms_vec3_norm(gso_bounds_extent(&bounds));
    sphere covered = sphere_around_slice(&job->camera, own, slice);
    gso_precise_point start = job->camera.eye;
    const bool holds_scene = !gso_bounds_is_empty(&bounds) && scene_radius < covered.radius;
    if (holds_scene) {
        covered = (sphere){.radius = scene_radius};
        start = (gso_precise_point){gso_bounds_center(&bounds)};
    }
    const float needed = fmaxf(covered.radius, 1e-9f) *
                         (1.0f + 2.0f * GSO_SHADOW_BORDER_TEXELS / resolution) /
                         (1.0f - 2.0f * penumbra);
    const float radius = exp2f(ceilf(4.0f * log2f(needed)) / 4.0f);
    const float texel = 2.0f * radius / resolution;
    const gso_vec4 to_sun = job->block.sun_directions[0];
    const vec3s axis = {{-to_sun.x, -to_sun.y, -to_sun.z}};
    gso_shadow_view view = {
        .origin = snap_to_grid(start, covered.center, gso_look_along(axis, GLMS_YUP),
                               (vec3s){{texel, texel, 0.5f * radius}}),
        .axis = axis,
        .half_width = radius,
        .reach = 1.25f * radius,
        .layers = job->sun_shadow_layers,
    };
    if (!holds_scene) {
        /* A pixel reads the tile up to this far from itself. */
        const float margin =
            (2 * GSO_SHADOW_BORDER_TEXELS + 2.0f * job->block.shadow_bias + penumbra * resolution) *
            texel;
        view.has_receivers = true;
        view.receivers =
            gso_receivers_create(&job->camera, slice, bounds, view.origin.position, radius, margin);
    }
    return view;
}

/* The tile that holds this view, or -1. */
static int find_tile(const gso_render_job *job, const gso_shadow_view *view)
{
    const gso_shadow_atlas *atlas = &job->renderer->shadows;
    for (int i = 0; i < atlas->size.cascade_layers; i++) {
        if (gso_shadow_tile_holds(job, &atlas->cascades[i].tile, view)) {
            return i;
        }
    }
    return -1;
}

static int least_useful_tile(const gso_shadow_atlas *atlas)
{
    int chosen = -1;
    uint64_t least = atlas->now;
    for (int i = 0; i < atlas->size.cascade_layers; i++) {
        const gso_cascade *cascade = &atlas->cascades[i];
        const uint64_t worth =
            cascade->tile.valid || cascade->last_use == atlas->now ? cascade->last_use : 0;
        chosen = worth < least ? i : chosen;
        least = worth < least ? worth : least;
    }
    assert(chosen >= 0);
    return chosen;
}

/* Finds or draws a tile for each view, and puts its layer and its matrix in the job's block. */
static gso_result provide_tiles(gso_render_job *job, const gso_shadow_view *views, int count)
{
    gso_shadow_atlas *atlas = &job->renderer->shadows;
    int layers[GSO_MAX_CASCADES];
    for (int i = 0; i < count; i++) {
        layers[i] = find_tile(job, &views[i]);
        if (layers[i] >= 0) {
            atlas->cascades[layers[i]].last_use = atlas->now;
        }
    }
    for (int i = 0; i < count; i++) {
        /* Cascades that hold the whole scene have the same view. */
        int layer = layers[i] >= 0 ? layers[i] : find_tile(job, &views[i]);
        if (layer < 0) {
            layer = least_useful_tile(atlas);
            gso_cascade *cascade = &atlas->cascades[layer];
            cascade->last_use = atlas->now;
            cascade->tile.square = (gso_shadow_square){layer, .size = atlas->size.resolution};
            GSO_TRY(gso_shadow_tile_draw(job, &cascade->tile, &views[i]));
        }
        job->block.cascade_tiles[i] = (float)layer;
        job->block.cascade_matrices[i] =
            gso_from_mat4s(glms_translate(gso_shadow_tile_matrix(&atlas->cascades[layer].tile),
                                          gso_offset_between(views[i].origin, job->camera.eye)));
    }
    return GSO_OK;
}

gso_result gso_cascades_draw(gso_render_job *job, const gso_cascade_splits *splits)
{
    gso_frame_block *block = &job->block;
    const float resolution = (float)job->renderer->shadows.size.resolution;
    const float distance = job->desc->shadows.distance;
    block->shadow_distance = distance > 0.0f ? distance : FLT_MAX;
    for (int i = 0; i < GSO_MAX_CASCADES; i++) {
        block->cascade_ends[i] = block->cascade_blends[i] = FLT_MAX;
    }
    gso_shadow_view views[GSO_MAX_CASCADES];
    float start = job->camera.depths.nearest;
    float blend_start = start;
    for (int i = 0; i < splits->count; i++) {
        const float end = splits->ends[i];
        views[i] = cascade_view(job, (gso_depth_range){start, end}, blend_start, resolution);
        block->cascade_texels[i] = 2.0f * views[i].half_width / resolution;
        /* An orthographic view's cascades all have texels of one size, and so no seams. */
        blend_start = job->camera.perspective ? fmaxf(BLEND_START * end, start) : end;
        start = end;
        if (i + 1 < splits->count) {
            block->cascade_ends[i] = end;
            block->cascade_blends[i] = blend_start;
        }
    }
    return provide_tiles(job, views, splits->count);
}
