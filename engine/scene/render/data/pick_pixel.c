/* Picking on the GPU: the data outputs of a view that is one pixel. */
#include "base/error.h"
#include "scene/geometry.h"
#include "scene/storage.h"

#include <gesso/render.h>

static gso_result create_pixel(gso_context *ctx, gso_format format, gso_texture *texture)
{
    *texture = gso_texture_create(
        ctx,
        &(gso_texture_desc){
            .format = format, .width = 1, .height = 1, .label = "scene pick", .internal = true});
    return gso_scene_created(ctx, texture->id);
}

static gso_result read_pixel(gso_context *ctx, gso_scene scene, const gso_camera *camera,
                             gso_data_outputs *outputs, gso_pick *pick)
{
    GSO_TRY(create_pixel(ctx, GSO_FORMAT_R32F, &outputs->depth));
    GSO_TRY(create_pixel(ctx, GSO_FORMAT_R32UI, &outputs->ids));
    GSO_TRY(create_pixel(ctx, GSO_FORMAT_RGBA32F, &outputs->normals));
    GSO_TRY(gso_scene_render(ctx, scene,
                             &(gso_render_desc){.camera = *camera, .data_outputs = outputs}));
    uint32_t id = 0;
    gso_vec4 normal;
    GSO_TRY(gso_texture_read(ctx, outputs->ids, &id, sizeof id));
    GSO_TRY(gso_texture_read(ctx, outputs->depth, &pick->distance, sizeof pick->distance));
    GSO_TRY(gso_texture_read(ctx, outputs->normals, &normal, sizeof normal));
    pick->node = gso_scene_find_data_id(ctx, scene, id);
    pick->normal = (gso_vec3){normal.x, normal.y, normal.z};
    return GSO_OK;
}

/* Turns the pick's distance from one along the view's axis into one along the ray. */
static gso_result place_on_ray(gso_context *ctx, gso_scene scene, const gso_camera *camera,
                               gso_pick *pick)
{
    const gso_vec2 size = {1.0f, 1.0f};
    gso_ray ray;
    gso_camera_matrices view;
    GSO_TRY(gso_camera_ray(ctx, scene, camera, size, (gso_vec2){0.5f, 0.5f}, &ray));
    GSO_TRY(gso_camera_get_matrices(ctx, scene, camera, size, &view));
    const vec3s direction = gso_vec3s(ray.direction);
    pick->distance /= glms_vec3_dot(direction, gso_vec3s(view.forward));
    pick->position =
        gso_from_vec3s(glms_vec3_muladds(direction, pick->distance, gso_vec3s(ray.origin)));
    return GSO_OK;
}

gso_result gso_scene_pick_pixel(gso_context *ctx, gso_scene scene, const gso_camera *camera,
                                gso_vec2 size, gso_vec2 point, gso_pick *pick)
{
    gso_camera narrow;
    GSO_TRY(gso_camera_crop(ctx, scene, camera, size, (gso_vec2){point.x - 0.5f, point.y - 0.5f},
                            (gso_vec2){1.0f, 1.0f}, &narrow));
    if (!pick) {
        return GSO_BAD_ARGUMENT(ctx, pick);
    }
    gso_data_outputs outputs = {0};
    gso_pick found = {.triangle = -1};
    const gso_result result = read_pixel(ctx, scene, &narrow, &outputs, &found);
    gso_texture_destroy(ctx, outputs.depth);
    gso_texture_destroy(ctx, outputs.ids);
    gso_texture_destroy(ctx, outputs.normals);
    GSO_TRY(result);
    GSO_TRY(found.node.id ? place_on_ray(ctx, scene, &narrow, &found) : GSO_OK);
    *pick = found;
    return GSO_OK;
}
