#include "scene/render/lighting.h"

#include "base/error.h"
#include "base/numbers.h"
#include "scene/render/shadows/lamp_shadows.h"

/* In lux at an exposure of 1: about one step of an 8-bit sRGB picture, on a white surface. */
#define DIMMEST_VISIBLE 1e-3f
/* Likewise: about a seventh of the way from black to white. */
#define DIMMEST_NOTABLE 0.05f

static float outer_angle_of(const gso_light *light)
{
    return light->outer_angle > 0.0f ? light->outer_angle : GLM_PI_4f;
}

static gso_light_record record_of(const gso_light *light, const gso_mat3x4 *world)
{
    const gso_color color = gso_color_or(light->color, (gso_color){1.0f, 1.0f, 1.0f, 1.0f});
    const float intensity = gso_float_or(light->intensity, GLM_PIf);
    const vec3s axis =
        gso_vec3_is_zero(light->direction) ? GSO_FORWARD : gso_vec3s(light->direction);
    gso_light_record record = {
        .position = gso_from_vec3s(gso_mat3x4_position(world)),
        .color = {color.r * intensity, color.g * intensity, color.b * intensity},
        .shadow = -1.0f,
        .source_radius = 0.5f * light->size,
        .axis = gso_from_vec3s(gso_direction_of(gso_mat3x4_apply(world, axis, 0.0f))),
    };
    if (light->type == GSO_LIGHT_SPOT) {
        const float outer_cosine = cosf(outer_angle_of(light));
        record.cone_scale = 1.0f / fmaxf(cosf(light->inner_angle) - outer_cosine, 1e-3f);
        record.cone_offset = -outer_cosine * record.cone_scale;
    }
    return record;
}

static float range_of(const gso_light *light, const gso_light_record *record, float exposure)
{
    const float peak = glms_vec3_max(gso_vec3s(record->color)) * exposure;
    return glm_clamp(light->range > 0.0f ? light->range : sqrtf(peak / DIMMEST_VISIBLE), 1e-9f,
                     1e15f);
}

/* In steps of 16, so that a range that follows the exposure seldom has its shadow drawn again. */
static float exposure_ceiling(float exposure)
{
    return 4.0f * powf(16.0f, ceilf(0.25f * log2f(0.25f * exposure)));
}

static uint32_t shadow_layers_of(const gso_render_job *job, const gso_light *light)
{
    return job->camera.layers & (light->shadow_layers ? light->shadow_layers : UINT32_MAX);
}

static gso_local_light bound_light(const gso_render_job *job, const gso_light *light,
                                   gso_light_record record)
{
    gso_local_light local = {
        .record = record, .center = gso_vec3s(record.position), .radius = FLT_MAX};
    if (light->type == GSO_LIGHT_DIRECTIONAL) {
        local.record.position = gso_from_vec3s(glms_vec3_negate(gso_vec3s(record.axis)));
        return local;
    }
    const float range = range_of(light, &record, job->block.exposure);
    local.record.inverse_range_square = 1.0f / (range * range);
    local.radius = range;
    local.outer_angle = outer_angle_of(light);
    if (light->shadows && !job->desc->shadows.disabled) {
        const float peak = glms_vec3_max(gso_vec3s(record.color)) * job->block.exposure;
        local.shadow_faces = gso_lamp_shadow_faces(light);
        local.shadow_layers = shadow_layers_of(job, light);
        local.shadow_reach = range_of(light, &record, exposure_ceiling(job->block.exposure));
        local.bright_radius = glm_clamp(sqrtf(peak / DIMMEST_NOTABLE), 1e-9f, range);
    }
    const float cosine = light->type == GSO_LIGHT_SPOT ? cosf(local.outer_angle) : 0.0f;
    if (cosine > 0.5f) {
        local.radius = 0.5f * range / cosine;
        local.center = glms_vec3_muladds(gso_vec3s(record.axis), local.radius, local.center);
    }
    return local;
}

static gso_result add_local_light(gso_render_job *job, const gso_frustum *frustum,
                                  const gso_light *light, gso_local_light local)
{
    job->lights |= GSO_LIT_BY_CLUSTERS;
    job->lights |= ++job->lamp_count > GSO_BLOCK_LAMPS ? GSO_LIT_BY_MANY_LAMPS : 0U;
    if (local.shadow_faces > 0) {
        job->lights |= GSO_LAMP_SHADOWS | (light->size > 0.0f ? GSO_SOFT_SHADOWS : 0U);
        job->spot_shadow_count += local.shadow_faces == 1;
        job->cube_shadow_count += local.shadow_faces > 1;
    }
    const gso_bounds box = {gso_from_vec3s(glms_vec3_subs(local.center, local.radius)),
                            gso_from_vec3s(glms_vec3_adds(local.center, local.radius))};
    if (light->type != GSO_LIGHT_DIRECTIONAL && gso_frustum_test(frustum, &box) == GSO_OUTSIDE) {
        return GSO_OK;
    }
    gso_scene_renderer *renderer = job->renderer;
    GSO_TRY(
        GSO_GROW(job->ctx, renderer->lights, renderer->light_capacity, renderer->light_count + 1));
    renderer->lights[renderer->light_count++] = local;
    return GSO_OK;
}

static void add_sun(gso_render_job *job, gso_light_record record)
{
    const int index = job->block.sun_count++;
    job->lights |= index == 0 ? GSO_LIT_BY_SUN : GSO_LIT_BY_MORE_SUNS;
    job->block.sun_directions[index] = (gso_vec4){-record.axis.x, -record.axis.y, -record.axis.z};
    job->block.sun_colors[index] = gso_extend(record.color, 0.0f);
}

/* The node that has this link, or NULL if the camera does not see its light. */
static const gso_node_data *seen_node(const gso_render_job *job, gso_link *link)
{
    const gso_node_data *node =
        &job->graph->nodes[GSO_LIST_ITEM(link, gso_node_extras, in_lights)->slot];
    return (node->layers & job->camera.layers) && !(node->flags & GSO_NODE_UNSEEN) ? node : NULL;
}

static gso_result add_light(gso_render_job *job, const gso_frustum *frustum,
                            const gso_node_data *node)
{
    const gso_light *light = &node->extras->light;
    const gso_world *world = gso_node_world(job->graph, node);
    const gso_mat3x4 placed = gso_world_relative(world, job->camera.eye);
    const gso_light_record record = record_of(light, &placed);
    if (light->type == GSO_LIGHT_DIRECTIONAL && job->block.sun_count < GSO_MAX_SUNS) {
        add_sun(job, record);
        return GSO_OK;
    }
    gso_local_light local = bound_light(job, light, record);
    local.origin = gso_world_point(world);
    local.slot = node->extras->slot;
    return add_local_light(job, frustum, light, local);
}

static const gso_node_data *find_shadowing_sun(const gso_render_job *job)
{
    for (gso_link *link = job->graph->lights.first; link && !job->desc->shadows.disabled;
         link = link->next) {
        const gso_node_data *node = seen_node(job, link);
        if (node && node->extras->light.type == GSO_LIGHT_DIRECTIONAL &&
            node->extras->light.shadows) {
            return node;
        }
    }
    return NULL;
}

gso_result gso_lights_gather(gso_render_job *job)
{
    job->renderer->light_count = 0;
    job->renderer->lamp_shadow_count = 0;
    job->graph->shadowed_lamps = job->graph->lamps_past_budget = 0;
    if (job->desc->view != GSO_VIEW_LIT) {
        return GSO_OK;
    }
    const gso_frustum frustum =
        gso_frustum_from_matrix(job->camera.view_projection, GLMS_VEC3_ZERO);
    const gso_node_data *first_sun = find_shadowing_sun(job);
    if (first_sun) {
        GSO_TRY(add_light(job, &frustum, first_sun));
        job->sun_shadow_layers = shadow_layers_of(job, &first_sun->extras->light);
        job->block.sun_spread = tanf(0.5f * first_sun->extras->light.size);
        job->lights |= GSO_SUN_SHADOWS | (job->block.sun_spread > 0.0f ? GSO_SOFT_SHADOWS : 0U);
    }
    for (gso_link *link = job->graph->lights.first; link; link = link->next) {
        const gso_node_data *node = seen_node(job, link);
        if (node && node != first_sun) {
            GSO_TRY(add_light(job, &frustum, node));
        }
    }
    if ((job->lights & (GSO_SUN_SHADOWS | GSO_LAMP_SHADOWS)) && job->desc->shadows.fading) {
        job->lights |= GSO_SOFT_SHADOWS;
    }
    job->renderer->light_features |= job->lights;
    return GSO_OK;
}

unsigned gso_lights_foresee(const gso_render_job *job)
{
    bool soft = job->desc->shadows.fading;
    for (gso_link *link = job->graph->lights.first; link; link = link->next) {
        soft |= GSO_LIST_ITEM(link, gso_node_extras, in_lights)->light.size > 0.0f;
    }
    return GSO_ALL_LIGHT_FEATURES & ~(soft ? 0U : GSO_SOFT_SHADOWS);
}

gso_result gso_lights_fill_units(gso_render_job *job)
{
    gso_scene_renderer *renderer = job->renderer;
    if ((renderer->light_features & (GSO_SUN_SHADOWS | GSO_LAMP_SHADOWS)) &&
        renderer->shadows.size.resolution == 0) {
        GSO_TRY(gso_shadow_atlas_fit(job, (gso_shadow_atlas_size){1, 1}));
    }
    return GSO_OK;
}
