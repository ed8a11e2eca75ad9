/* Shadow maps: the sun's cascades, and then the spot lights, as layers of one texture. */
#include "scene/lighting.h"

#include "base/error.h"
#include "base/numbers.h"
#include "scene/runs.h"

#include <gesso/capabilities.h>

enum {
    DEFAULT_RESOLUTION = 2048,
    DEFAULT_CASCADES = 3,
    BORDER_TEXELS = 4 /* room for the filter and the bias */
};

#define DEFAULT_BIAS 1.5f
#define WIDEST_SPOT 1.45f /* from the axis; a map cannot cover a whole hemisphere */

typedef struct sphere {
    vec3s center;
    float radius;
} sphere;

/* Between even steps and steps that grow in proportion to the depth. */
static float cascade_end(const gso_view *view, gso_depth_range depths, float share)
{
    const float even = glm_lerp(depths.nearest, depths.farthest, share);
    if (!view->perspective || depths.nearest <= 0.0f) {
        return even;
    }
    return glm_lerp(even, depths.nearest * powf(depths.farthest / depths.nearest, share), 0.7f);
}

static sphere sphere_around_slice(const gso_view *view, gso_depth_range depths)
{
    vec3s corners[8];
    sphere around = {0};
    for (int i = 0; i < GSO_COUNT(corners); i++) {
        corners[i] = gso_view_unproject(view, i & 1 ? 1.0f : -1.0f, i & 2 ? 1.0f : -1.0f,
                                        i & 4 ? depths.farthest : depths.nearest);
        around.center = glms_vec3_muladds(corners[i], 1.0f / GSO_COUNT(corners), around.center);
    }
    for (int i = 0; i < GSO_COUNT(corners); i++) {
        around.radius = fmaxf(around.radius, glms_vec3_distance(corners[i], around.center));
    }
    return around;
}

/* The map moves by whole texels and grows in steps, so edges hold still as the camera moves. */
static void fit_cascade(gso_render_job *job, int cascade, gso_depth_range slice, float resolution)
{
    const gso_bounds *bounds = &job->graph->bounds;
    sphere covered = sphere_around_slice(&job->view, slice);
    const float scene_radius = glms_vec3_norm(gso_bounds_extent(bounds));
    if (!gso_bounds_is_empty(bounds) && scene_radius < covered.radius) {
        covered = (sphere){gso_bounds_center(bounds), scene_radius};
    }
    const float needed = fmaxf(covered.radius, 1e-9f) * (1.0f + 2.0f * BORDER_TEXELS / resolution);
    const float radius = exp2f(ceilf(4.0f * log2f(needed)) / 4.0f);
    const float texel = 2.0f * radius / resolution;

    const gso_vec4 to_sun = job->block.sun_directions[0];
    const vec3s axis = {{-to_sun.x, -to_sun.y, -to_sun.z}};
    const mat4s turn = gso_look_along(GLMS_VEC3_ZERO, axis, GLMS_YUP);
    const vec3s center = glms_mat4_mulv3(turn, covered.center, 1.0f);
    const float x = roundf(center.x / texel) * texel;
    const float y = roundf(center.y / texel) * texel;
    const gso_depth_range depths = gso_bounds_depths(bounds, GLMS_VEC3_ZERO, axis);
    const float front = depths.nearest - texel;
    const float back = fmaxf(fminf(depths.farthest, radius - center.z), front + radius);
    const mat4s projection =
        glms_ortho(x - radius, x + radius, y - radius, y + radius, front, back);
    job->block.shadow_matrices[cascade] = gso_from_mat4s(glms_mat4_mul(projection, turn));
    job->block.cascade_texels[cascade] = texel;
}

static void fit_cascades(gso_render_job *job, int count, float resolution)
{
    gso_depth_range depths = job->view.depths;
    const float distance = job->desc->shadows.distance;
    job->block.shadow_distance = distance > 0.0f ? distance : FLT_MAX;
    if (distance > depths.nearest) {
        depths.farthest = fminf(depths.farthest, distance);
    }
    float start = depths.nearest;
    for (int cascade = 0; cascade < GSO_MAX_CASCADES; cascade++) {
        job->block.cascade_ends[cascade] = FLT_MAX;
    }
    for (int cascade = 0; cascade < count; cascade++) {
        const float end = cascade_end(&job->view, depths, (float)(cascade + 1) / (float)count);
        fit_cascade(job, cascade, (gso_depth_range){start, end}, resolution);
        job->block.cascade_ends[cascade] = cascade + 1 < count ? end : FLT_MAX;
        start = end;
    }
}

static void fit_spot(gso_render_job *job, gso_light_record *light, int layer, float resolution)
{
    const vec3s position = gso_vec3s(light->position);
    const vec3s axis = gso_vec3s(light->axis);
    const gso_depth_range depths = gso_bounds_depths(&job->graph->bounds, position, axis);
    const float range = 1.0f / sqrtf(light->inverse_range_square);
    const float back = depths.farthest > 0.0f ? fminf(range, depths.farthest) : range;
    const float front = glm_clamp(depths.nearest, 1e-3f * back, 0.5f * back);
    const float slope =
        tanf(fminf(light->outer_angle, WIDEST_SPOT)) * (1.0f + 2.0f * BORDER_TEXELS / resolution);
    const mat4s projection = glms_perspective(2.0f * atanf(slope), 1.0f, front, back);
    job->block.shadow_matrices[layer] =
        gso_from_mat4s(glms_mat4_mul(projection, gso_look_along(position, axis, GLMS_YUP)));
    light->shadow_layer = (float)layer;
    light->shadow_texel = 2.0f * slope / resolution;
}

/* The nearest light that wants a shadow and has no layer yet, or NULL. */
static gso_light_record *next_spot(const gso_render_job *job)
{
    gso_light_record *nearest = NULL;
    float least = FLT_MAX;
    for (size_t i = 0; i < job->renderer->light_count; i++) {
        gso_local_light *light = &job->renderer->lights[i];
        const float distance = glms_vec3_distance(gso_vec3s(light->record.position), job->view.eye);
        if (light->shadows && light->record.shadow_layer < 0.0f && distance < least) {
            nearest = &light->record;
            least = distance;
        }
    }
    return nearest;
}

static gso_result draw_layer(const gso_render_job *job, int layer)
{
    gso_renderer *renderer = job->renderer;
    const gso_mat4 *matrix = &job->block.shadow_matrices[layer];
    GSO_TRY(gso_runs_collect(job, GSO_RUNS_CASTERS, gso_mat4s(matrix), &renderer->opaque));
    GSO_TRY(gso_pass_begin(job->ctx, &(gso_pass_desc){.target = renderer->shadow_map.layers[layer],
                                                      .label = "scene shadows"}));
    const gso_output_features output = {.view = GSO_VIEW_DEPTH};
    return gso_render_job_end_pass(job, gso_runs_draw(job, &renderer->opaque, output, matrix));
}

gso_result gso_shadows_draw(gso_render_job *job)
{
    const gso_shadow_settings *settings = &job->desc->shadows;
    const int limit = gso_context_capabilities(job->ctx)->max_texture_size;
    const int resolution =
        settings->resolution ? settings->resolution : gso_min_int(DEFAULT_RESOLUTION, limit);
    const int wanted_cascades =
        settings->cascade_count ? settings->cascade_count : DEFAULT_CASCADES;
    const int cascade_count = job->lights.sun_shadow ? wanted_cascades : 0;
    const int most_layers =
        cascade_count + gso_min_int(job->spot_shadow_count, GSO_MAX_SPOT_SHADOWS);
    GSO_TRY(gso_renderer_fit_shadow_map(job->ctx, job->renderer, resolution, most_layers));
    job->block.shadow_texel = 1.0f / (float)resolution;
    job->block.shadow_bias = gso_float_or(settings->bias, DEFAULT_BIAS);

    fit_cascades(job, cascade_count, (float)resolution);
    int layer_count = cascade_count;
    for (gso_light_record *spot = next_spot(job); spot && layer_count < most_layers;
         spot = next_spot(job)) {
        fit_spot(job, spot, layer_count++, (float)resolution);
    }
    GSO_TRY(gso_render_job_upload_block(job));
    for (int layer = 0; layer < layer_count; layer++) {
        GSO_TRY(draw_layer(job, layer));
    }
    return GSO_OK;
}
