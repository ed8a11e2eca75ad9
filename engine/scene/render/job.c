/* What the stages of a render ask of it while it runs. */
#include "scene/render/renderer.h"

#include "base/error.h"
#include "base/numbers.h"

void gso_render_job_aim(gso_render_job *job, const gso_camera_view *camera)
{
    job->camera = *camera;
    job->block.view_projection = gso_from_mat4s(camera->view_projection);
    job->steady_view_projection = job->block.view_projection;
    job->block.eye = gso_from_vec3s(camera->eye.position);
    job->block.perspective = camera->perspective ? 1.0f : 0.0f;
    job->block.forward = gso_from_vec3s(camera->forward);
    job->block.exposure = gso_float_or(job->desc->exposure, 1.0f);
    job->block.upside_down = job->plan.upside_down ? 1.0f : 0.0f;
    const vec3s up = gso_direction_of(glms_vec3(camera->to_offsets.col[1]));
    const int rows = job->plan.area.height ? job->plan.area.height : job->plan.buffer.height;
    job->block.right = gso_from_vec3s(gso_direction_of(glms_vec3(camera->to_offsets.col[0])));
    job->block.up = gso_from_vec3s(up);
    job->block.time = (float)job->graph->time;
    job->block.pixel_size = 2.0f / (fabsf(camera->projection.m11) * (float)rows);
}

gso_result gso_render_job_finish(const gso_render_job *job, gso_result result)
{
    gso_pool_end_round(job->ctx, &job->renderer->buffers);
    const gso_result advanced = gso_stream_advance(job->ctx, job->renderer->stream);
    return gso_first_failure(result, advanced);
}

gso_result gso_render_job_upload_block(gso_render_job *job)
{
    if (job->surroundings) {
        GSO_TRY(gso_stream_write(job->ctx, job->renderer->stream, &job->around, sizeof job->around,
                                 &job->around_range));
    }
    return gso_stream_write(job->ctx, job->renderer->stream, &job->block, sizeof job->block,
                            &job->block_range);
}

gso_output_features gso_render_job_output(const gso_render_job *job)
{
    gso_output_features output = job->plan.tone_maps_last
                                     ? (gso_output_features){.tone_map = GSO_TONE_MAP_NONE}
                                     : job->plan.target_output;
    output.straight = false;
    output.writes_light = job->renderer->writes_light && output.view == GSO_VIEW_LIT;
    return output;
}

static uint8_t edge_features(const gso_render_job *job)
{
    const gso_antialiasing *asked = job->desc->antialiasing;
    /* A backdrop that is drawn apart has one sample, and the programs of its render. */
    const int samples = job->plan.light_only ? job->plan.target.samples : job->plan.buffer.samples;
    const bool multisampled = samples > 1;
    const bool covers = multisampled && asked && asked->alpha_to_coverage;
    return (uint8_t)((multisampled ? GSO_EDGES_MULTISAMPLED : 0) |
                     (covers ? GSO_EDGES_MASK_COVERAGE : 0) |
                     (asked && asked->specular ? GSO_EDGES_SPECULAR : 0));
}

gso_pass_features gso_render_job_features(const gso_render_job *job, gso_pass_kind kind)
{
    gso_pass_features features = {
        .kind = (uint8_t)kind,
        .upside_down = kind != GSO_PASS_SHADOW && job->plan.upside_down,
        .output.view = GSO_VIEW_DEPTH,
    };
    if (kind == GSO_PASS_DATA) {
        const gso_texture *wanted = job->plan.data.textures;
        return (gso_pass_features){
            GSO_PASS_DATA, .output = {GSO_VIEW_DATA, .normals = wanted[GSO_DATA_NORMALS].id != 0,
                                      .motion = wanted[GSO_DATA_MOTION].id != 0}};
    }
    if (kind == GSO_PASS_MOTION) {
        features.output.view = GSO_VIEW_MOTION;
    } else if (kind == GSO_PASS_SILHOUETTE) {
        features.output.view = GSO_VIEW_SILHOUETTE;
    } else if (!gso_pass_kind_describe(kind)->depth_only) {
        features.lights = (uint8_t)job->renderer->light_features;
        /* The screen map is of the opaque nodes, and the backdrop comes after them. */
        const unsigned lacked =
            kind == GSO_PASS_OPAQUE ? GSO_SCREEN_REFLECTIONS : GSO_AMBIENT_OCCLUSION | GSO_DECALS;
        features.surroundings = (uint8_t)(job->surroundings & ~lacked);
        features.output = gso_render_job_output(job);
        features.edges = edge_features(job);
    }
    const bool jitters = job->plan.post.temporal || job->plan.post.accumulated_samples > 1;
    features.edges |= jitters && kind != GSO_PASS_SHADOW ? GSO_EDGES_JITTERED_MASK : 0;
    return features;
}

gso_result gso_render_job_end_pass(const gso_render_job *job, gso_result drawn)
{
    const gso_result ended = gso_pass_end(job->ctx);
    return gso_first_failure(drawn, ended);
}
