#include "scene/render/pass.h"

/* The columns of the matrix sky_rays. An orthographic view borrows the default lens. */
static void write_rays(gso_camera_view view, vec3s rays[3])
{
    if (!view.perspective) {
        const float stretch = view.projection.m11 / view.projection.m00;
        view.projection = glms_perspective(GLM_PI_4f, fabsf(stretch), 1.0f, 2.0f);
        view.projection.m11 = copysignf(view.projection.m11, stretch);
    }
    view.to_offsets.col[3] = GLMS_VEC4_BLACK;
    rays[2] = gso_camera_view_unproject(&view, 0.0f, 0.0f, 1.0f);
    rays[0] = glms_vec3_sub(gso_camera_view_unproject(&view, 1.0f, 0.0f, 1.0f), rays[2]);
    rays[1] = glms_vec3_sub(gso_camera_view_unproject(&view, 0.0f, 1.0f, 1.0f), rays[2]);
}

gso_utility_variant gso_sky_utility(const gso_render_job *job)
{
    static const gso_utility sky = {"scene sky", "#include <gesso/scene/sky.frag>",
                                    "#include <gesso/scene/sky.vert>", .options = {GSO_SKY_OPTIONS},
                                    .depth_test = true};
    const unsigned both_options = 3;
    return gso_utility_variant_of(&sky, job->surroundings & GSO_FOG ? both_options : 0,
                                  gso_render_job_output(job));
}

/* A disc that is smaller than a pixel is widened, and keeps its light. */
static gso_sun_disc disc_to_draw(const gso_render_job *job, float pixel_angle, float *gain)
{
    gso_sun_disc disc = job->environment->sun;
    const bool shown =
        disc.radius > 0.0f && !job->desc->no_sun_disc && job->desc->background_blur == 0.0f;
    disc.radius = fmaxf(disc.radius, 0.7f * pixel_angle);
    *gain = shown ? 1.0f / (GLM_PIf * disc.radius * disc.radius * job->environment->gain) : 0.0f;
    return disc;
}

void gso_sky_bind(const gso_render_job *job, gso_sky_bindings *sky)
{
    const gso_environment_data *environment = job->environment;
    vec3s *rays = sky->rays;
    write_rays(job->camera, rays);
    const float pixel_angle =
        2.0f * atanf(glms_vec3_norm(rays[1])) / (float)job->plan.buffer.height;
    const float texels_in_pixel = pixel_angle * (float)environment->panorama_height / GLM_PIf;
    const float blur = glm_clamp(job->desc->background_blur, 0.0f, 1.0f);
    const float cube_level = blur * (2.0f - blur) * (float)environment->last_level;
    float gain = 0.0f;
    const gso_sun_disc sun = disc_to_draw(job, pixel_angle, &gain);
    const gso_binding bindings[] = {
        gso_bind_vec4("sun_disc", sun.direction.x, sun.direction.y, sun.direction.z, sun.radius),
        gso_bind_vec4("sun_radiance", sun.illuminance.x * gain, sun.illuminance.y * gain,
                      sun.illuminance.z * gain, sun.horizon_sine),
        gso_bind_float("sun_edge", gain > 0.0f ? pixel_angle : 0.0f),
        gso_bind_range("gso_frame_block", job->block_range, GSO_ACCESS_READ),
        gso_bind_texture("gso_panorama", environment->panorama, environment->panorama_sampler),
        gso_bind_texture("gso_lighting_atlas", job->lighting_atlas, (gso_sampler){0}),
        gso_bind_values("sky_rays", GSO_VALUE_MAT3, rays, 1),
        gso_bind_vec3("sky_levels", log2f(fmaxf(texels_in_pixel, 1.0f)), cube_level,
                      fminf(cube_level, 1.0f)),
        gso_bind_range("gso_surroundings_block", job->around_range, GSO_ACCESS_READ),
    };
    memcpy(sky->items, bindings, sizeof bindings);
    sky->count = GSO_COUNT(bindings) - !job->surroundings;
}

gso_result gso_sky_draw(const gso_render_job *job)
{
    gso_sky_bindings sky;
    gso_sky_bind(job, &sky);
    return gso_utility_draw(job->ctx, gso_sky_utility(job), sky.items, sky.count);
}
