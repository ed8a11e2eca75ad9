#include "scene/render/indirect/planar_mirror.h"

#include "base/error.h"
#include "base/numbers.h"
#include "scene/render/indirect/settings.h"

#define DEFAULT_TOLERANCE 0.02f

/* What is this share of the eye's height above the plane is cut off too, with the mirror itself. */
#define CUT_HEIGHT 2e-4f

static float scale_of(const gso_planar_mirror *mirror)
{
    return mirror->render_scale > 0.0f ? mirror->render_scale : 1.0f;
}

gso_result gso_planar_mirror_start(gso_render_job *job, gso_mirror_render *mirror)
{
    const float scale = scale_of(job->desc->reflections->mirror);
    const gso_pool_target_key key = {
        .width = gso_max_int((int)(scale * (float)job->plan.buffer.width), 1),
        .height = gso_max_int((int)(scale * (float)job->plan.buffer.height), 1),
        .samples = 1,
        .colors = {GSO_FORMAT_RGBA16F},
        .level_count = GSO_ALL_LEVELS,
        .depth = GSO_FORMAT_DEPTH24,
    };
    gso_pooled_target picture;
    GSO_TRY(gso_pool_acquire_target(job->ctx, &job->renderer->buffers, key, &picture));
    job->mirror_picture = picture.colors[0];
    mirror->desc = gso_lighting_of(job->desc, &mirror->reflections);
    mirror->desc.target = picture.target;
    mirror->desc.samples = gso_samples_of_light(job->ctx, job->plan.buffer.samples);
    mirror->desc.fog = job->desc->fog;
    mirror->desc.shadows.disabled |= job->desc->reflections->mirror->no_shadows;
    GSO_TRY(gso_render_job_start(job->ctx, job->graph->handle, &mirror->desc, &mirror->job));
    return gso_render_job_attach(&mirror->job);
}

/* Left and right are swapped as well, so that faces keep their winding. */
static gso_camera_view reflect_camera(gso_camera_view view, vec3s normal, float eye_height)
{
    mat4s reflection = GLMS_MAT4_IDENTITY;
    for (int axis = 0; axis < 3; axis++) {
        reflection.col[axis] = glms_vec4(
            glms_vec3_muladds(normal, -2.0f * normal.raw[axis], glms_vec3(reflection.col[axis])),
            0.0f);
    }
    const mat4s swap = glms_scale_make((vec3s){{-1.0f, 1.0f, 1.0f}});
    view.from_offsets = glms_mat4_mul(swap, glms_mat4_mul(view.from_offsets, reflection));
    view.to_offsets = glms_mat4_inv(view.from_offsets);
    view.projection = glms_mat4_mul(swap, glms_mat4_mul(view.projection, swap));
    view.view_projection = glms_mat4_mul(view.projection, view.from_offsets);
    view.forward = glms_mat4_mulv3(reflection, view.forward, 0.0f);
    const vec3s step = glms_vec3_muladds(normal, -2.0f * eye_height, view.eye.remainder);
    const vec3s position = glms_vec3_add(view.eye.position, step);
    view.eye = (gso_precise_point){position,
                                   glms_vec3_sub(step, glms_vec3_sub(position, view.eye.position))};
    return view;
}

/* The most that anything in view can be in front of a plane, for each unit of clip space's w. */
static float reach_from_plane(const gso_camera_view *view, const gso_bounds *scene, vec4s plane)
{
    const vec3s normal = glms_vec3(plane);
    if (!view->perspective) {
        const bool faces_it = glms_vec3_dot(view->forward, normal) > 0.0f;
        return faces_it ? gso_bounds_depths(scene, view->eye.position, normal).farthest + plane.w
                        : 0.0f;
    }
    float most = 0.0f;
    for (int corner = 0; corner < 4 && plane.w < 0.0f; corner++) {
        const vec3s ray = gso_camera_view_unproject(view, corner & 1 ? 1.0f : -1.0f,
                                                    corner & 2 ? 1.0f : -1.0f, 1.0f);
        const float w = glms_mat4_mulv(view->view_projection, glms_vec4(ray, 1.0f)).w;
        most = fmaxf(most, glms_vec3_dot(ray, normal) / w);
    }
    return most;
}

/* Makes the plane the near one, after Lengyel, "Oblique View Frustum Depth Projection and
 * Clipping". Only `view_projection` has it. */
static void cut_at_plane(gso_camera_view *view, const gso_bounds *scene, vec4s plane, float reach)
{
    for (int column = 0; column < 4; column++) {
        vec4s *terms = &view->view_projection.col[column];
        terms->z = plane.raw[column] * (1.99f / reach) - terms->w;
    }
    const gso_depth_range depths = gso_bounds_depths(scene, view->eye.position, view->forward);
    const float nearest = view->depths.nearest;
    view->depths.farthest = fmaxf(1.01f * depths.farthest, nearest + fabsf(nearest) + 1e-6f);
}

bool gso_planar_mirror_aim(gso_render_job *job, gso_mirror_render *mirror)
{
    const gso_planar_mirror *settings = job->desc->reflections->mirror;
    const vec3s normal = gso_vec3_is_zero(settings->normal)
                             ? GLMS_YUP
                             : gso_direction_of(gso_vec3s(settings->normal));
    const float height =
        glms_vec3_dot(normal, gso_offset_between((gso_precise_point){gso_vec3s(settings->point)},
                                                 job->camera.eye));
    gso_surroundings_block *around = &job->around;
    around->mirror_tolerance = settings->tolerance > 0.0f ? settings->tolerance : DEFAULT_TOLERANCE;
    const vec4s cut =
        glms_vec4(normal, -height - fminf(CUT_HEIGHT * fabsf(height), around->mirror_tolerance));
    gso_camera_view view = reflect_camera(job->camera, normal, height);
    view.layers = settings->layers ? settings->layers : view.layers;
    const gso_bounds scene = gso_scene_graph_bounds(job->graph);
    const float reach = gso_bounds_is_empty(&scene) ? 0.0f : reach_from_plane(&view, &scene, cut);
    if (!(reach > 0.0f)) {
        return false;
    }
    if (job->plan.upside_down) {
        gso_camera_view_flip(&view);
    }
    cut_at_plane(&view, &scene, cut, reach);
    around->mirror_view_projection = gso_from_mat4s(
        glms_translate(view.view_projection, gso_offset_between(view.eye, job->camera.eye)));
    around->mirror_plane = gso_extend(gso_from_vec3s(normal), height);
    around->mirror_gain = 1.0f / fmaxf(job->block.exposure, 1e-9f);
    around->mirror_scale = scale_of(settings);
    if (mirror->job.plan.upside_down) {
        gso_camera_view_flip(&view);
    }
    gso_render_job_aim(&mirror->job, &view);
    mirror->job.around.fog_plane = gso_extend(gso_from_vec3s(normal), -height);
    return true;
}
