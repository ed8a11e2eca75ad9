/* Which shadow views a render needs: the sun's cascades, and then the spot lights. */
#include "scene/render/lighting.h"

#include "base/error.h"
#include "base/numbers.h"

#include <gesso/capabilities.h>

enum {
    DEFAULT_RESOLUTION = 2048,
    DEFAULT_CASCADES = 3,
    BORDER_TEXELS = 4 /* room for the filter and the bias */
};

#define DEFAULT_BIAS 1.5f
#define GRID_ANCHORS 1000.0f
#define WIDEST_SPOT 1.45f /* from the axis; a tile cannot cover a whole hemisphere */

/* A view is vast when it reaches this many times as far as the nearest thing in it, and wholly so
 * at four times that. Its cascades then end at these multiples of that thing's depth. */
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

/* Split as usual, a vast view would give its foreground texels of a metre or more. */
static void favour_foreground(const gso_render_job *job, float farthest, float *ends, int count)
{
    if (!job->camera.perspective || farthest <= VAST_RATIO) {
        return;
    }
    const gso_sight sight = gso_camera_view_sight(&job->camera);
    const float nearest = glm_clamp(gso_sight_depths(&sight, job->graph).nearest, 1.0f, farthest);
    const float foreground = exp2f(floorf(log2f(nearest)));
    const float vastness = glm_clamp_zo(0.5f * log2f(farthest / foreground / VAST_RATIO));
    for (int cascade = 0; cascade + 1 < count; cascade++) {
        const float wanted = foreground * VAST_FIRST_END * powf(VAST_GROWTH, (float)cascade);
        ends[cascade] *= powf(fminf(wanted / ends[cascade], 1.0f), vastness);
    }
}

static sphere sphere_around_slice(const gso_camera_view *camera, gso_depth_range depths)
{
    vec3s corners[8];
    sphere around = {0};
    for (int i = 0; i < GSO_COUNT(corners); i++) {
        corners[i] = gso_camera_view_unproject(camera, i & 1 ? 1.0f : -1.0f, i & 2 ? 1.0f : -1.0f,
                                               i & 4 ? depths.farthest : depths.nearest);
        around.center = glms_vec3_muladds(corners[i], 1.0f / GSO_COUNT(corners), around.center);
    }
    for (int i = 0; i < GSO_COUNT(corners); i++) {
        around.radius = fmaxf(around.radius, glms_vec3_distance(corners[i], around.center));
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

/* The view moves by whole texels and grows in steps, so edges hold still as the camera moves. */
static gso_shadow_view cascade_view(const gso_render_job *job, gso_depth_range slice,
                                    float resolution)
{
    const gso_bounds bounds = gso_scene_graph_bounds(job->graph);
    const float scene_radius = glms_vec3_norm(gso_bounds_extent(&bounds));
    sphere covered = sphere_around_slice(&job->camera, slice);
    gso_precise_point start = job->camera.eye;
    const bool holds_scene = !gso_bounds_is_empty(&bounds) && scene_radius < covered.radius;
    if (holds_scene) {
        covered = (sphere){.radius = scene_radius};
        start = (gso_precise_point){gso_bounds_center(&bounds)};
    }
    const float needed = fmaxf(covered.radius, 1e-9f) * (1.0f + 2.0f * BORDER_TEXELS / resolution);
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
        .layers = job->camera.layers,
    };
    if (!holds_scene) {
        /* A pixel reads the tile up to this far from itself. */
        const float margin = (2 * BORDER_TEXELS + 2.0f * job->block.shadow_bias) * texel;
        view.has_receivers = true;
        view.receivers =
            gso_receivers_create(&job->camera, slice, bounds, view.origin.position, radius, margin);
    }
    return view;
}

static void fit_cascades(gso_render_job *job, int count, float resolution, gso_shadow_view *views)
{
    gso_depth_range depths = {job->camera.steady_nearest, job->camera.depths.farthest};
    const float distance = job->desc->shadows.distance;
    job->block.shadow_distance = distance > 0.0f ? distance : FLT_MAX;
    if (distance > job->camera.depths.nearest) {
        depths.farthest = fminf(depths.farthest, distance);
        depths.nearest = depths.nearest < distance ? depths.nearest : job->camera.depths.nearest;
    }
    float ends[GSO_MAX_CASCADES] = {0};
    for (int cascade = 0; cascade < count; cascade++) {
        ends[cascade] = split_depth(&job->camera, depths, (float)(cascade + 1) / (float)count);
    }
    favour_foreground(job, depths.farthest, ends, count);
    for (int cascade = 0; cascade < GSO_MAX_CASCADES; cascade++) {
        job->block.cascade_ends[cascade] = cascade + 1 < count ? ends[cascade] : FLT_MAX;
    }
    for (int cascade = 0; cascade < count; cascade++) {
        const float start = cascade > 0 ? ends[cascade - 1] : job->camera.depths.nearest;
        views[cascade] = cascade_view(job, (gso_depth_range){start, ends[cascade]}, resolution);
        job->block.cascade_texels[cascade] = 2.0f * views[cascade].half_width / resolution;
    }
}

static gso_shadow_view spot_view(const gso_render_job *job, gso_local_light *light,
                                 float resolution)
{
    const float slope = tanf(fminf(light->record.outer_angle, WIDEST_SPOT)) *
                        (1.0f + 2.0f * BORDER_TEXELS / resolution);
    light->record.shadow_texel = 2.0f * slope / resolution;
    return (gso_shadow_view){
        .origin = light->origin,
        .axis = gso_vec3s(light->record.axis),
        .half_width = slope,
        .reach = light->shadow_reach,
        .perspective = true,
        .layers = job->camera.layers,
    };
}

/* The nearest light that still wants a shadow, which it then no longer does; or NULL. */
static gso_local_light *take_nearest_spot(const gso_scene_renderer *renderer)
{
    gso_local_light *nearest = NULL;
    float least = FLT_MAX;
    for (size_t i = 0; i < renderer->light_count; i++) {
        gso_local_light *light = &renderer->lights[i];
        const float distance = glms_vec3_norm2(gso_vec3s(light->record.position));
        if (light->wants_shadow && distance < least) {
            nearest = light;
            least = distance;
        }
    }
    if (nearest) {
        nearest->wants_shadow = false;
    }
    return nearest;
}

gso_result gso_shadows_draw(gso_render_job *job)
{
    const gso_shadow_settings *settings = &job->desc->shadows;
    const int limit = gso_context_capabilities(job->ctx)->max_texture_size;
    const int resolution =
        settings->resolution ? settings->resolution : gso_min_int(DEFAULT_RESOLUTION, limit);
    const int wanted_cascades =
        settings->cascade_count ? settings->cascade_count : DEFAULT_CASCADES;
    const int cascade_count = job->lights & GSO_SUN_SHADOWS ? wanted_cascades : 0;
    const int most = cascade_count + gso_min_int(job->spot_shadow_count, GSO_MAX_SPOT_SHADOWS);
    GSO_TRY(gso_shadow_atlas_fit(job, resolution, most));
    job->block.shadow_texel = 1.0f / (float)resolution;
    job->block.shadow_bias = gso_float_or(settings->bias, DEFAULT_BIAS);

    gso_shadow_view views[GSO_MAX_SHADOW_TILES];
    gso_local_light *spots[GSO_MAX_SHADOW_TILES];
    int tiles[GSO_MAX_SHADOW_TILES];
    int count = cascade_count;
    if (cascade_count > 0) {
        fit_cascades(job, cascade_count, (float)resolution, views);
    }
    for (; count < most && (spots[count] = take_nearest_spot(job->renderer)); count++) {
        views[count] = spot_view(job, spots[count], (float)resolution);
    }
    GSO_TRY(gso_shadow_atlas_provide(job, views, count, tiles));
    for (int i = 0; i < count; i++) {
        *(i < cascade_count ? &job->block.cascade_tiles[i] : &spots[i]->record.shadow_tile) =
            (float)tiles[i];
    }
    return GSO_OK;
}
