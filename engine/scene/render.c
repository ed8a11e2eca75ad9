/* One render, pass by pass: shadows, what shows through glass, the scene, and the copy out. */
#include "scene/lighting.h"
#include "scene/overlays.h"
#include "scene/route.h"
#include "scene/runs.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <gesso/capabilities.h>

/* The light that an 8-bit backdrop can hold, at an exposure of 1. */
#define BACKDROP_HEADROOM 4.0f

static const gso_output_features linear_output = {.tone_map = GSO_TONE_MAP_NONE};

static gso_result draw_opaque(const gso_render_job *job, gso_output_features output, int height)
{
    GSO_TRY(gso_runs_draw(job, &job->renderer->opaque, output, NULL));
    return job->desc->background == GSO_BACKGROUND_ENVIRONMENT ? gso_sky_draw(job, output, height)
                                                               : GSO_OK;
}

/* Where there is no background, glass shows a half-transparent white, as it does in three.js. */
static gso_color backdrop_color(const gso_render_job *job)
{
    const bool has_color = job->desc->background == GSO_BACKGROUND_COLOR;
    const gso_color color =
        has_color ? gso_output_color(job->desc->background_color, GSO_ENCODE_NOT) : (gso_color){0};
    const float white = 0.5f * (1.0f - color.a);
    const float scale =
        1.0f / (job->block.backdrop_gain * fmaxf(gso_float_or(job->desc->exposure, 1.0f), 1e-9f));
    return (gso_color){(color.r + white) * scale, (color.g + white) * scale,
                       (color.b + white) * scale, color.a + white};
}

static gso_result draw_backdrop(gso_render_job *job, const gso_route *route)
{
    gso_context *ctx = job->ctx;
    const bool floats = gso_context_capabilities(ctx)->half_float_targets;
    const gso_color_buffer_key key = {
        .width = route->buffer.width,
        .height = route->buffer.height,
        .samples = 1,
        .level_count = GSO_ALL_LEVELS,
        .format = floats ? GSO_FORMAT_RGBA16F : GSO_FORMAT_RGBA8_SRGB,
    };
    gso_color_buffer buffer;
    GSO_TRY(gso_renderer_color_buffer(ctx, job->renderer, key, &buffer));
    const float exposure = job->block.exposure;
    job->block.exposure = fmaxf(exposure, 1e-9f) / (floats ? 1.0f : BACKDROP_HEADROOM);
    job->block.backdrop_gain = 1.0f / job->block.exposure;
    job->block.backdrop_levels = log2f((float)gso_max_int(key.width, key.height));
    GSO_TRY(gso_render_job_upload_block(job));
    job->block.exposure = exposure;

    const gso_pass_desc pass = {
        .target = buffer.target,
        .colors[0].clear = backdrop_color(job),
        .depth.store = GSO_STORE_DISCARD,
        .label = "scene backdrop",
    };
    GSO_TRY(gso_pass_begin(ctx, &pass));
    GSO_TRY(gso_render_job_end_pass(job, draw_opaque(job, linear_output, key.height)));
    job->backdrop = buffer.texture;
    return gso_texture_generate_mipmaps(ctx, buffer.texture);
}

static gso_result draw_everything(const gso_render_job *job, gso_output_features output, int height)
{
    GSO_TRY(draw_opaque(job, output, height));
    GSO_TRY(gso_runs_draw(job, &job->renderer->transmissive, output, NULL));
    GSO_TRY(gso_runs_draw(job, &job->renderer->blended, output, NULL));
    return gso_lines_draw(job, output);
}

static gso_pass_desc target_pass(const gso_render_desc *desc, const gso_route *route)
{
    return (gso_pass_desc){
        .target = desc->target,
        .area = route->area,
        .colors[0].load = desc->background == GSO_BACKGROUND_KEEP ? GSO_LOAD_KEEP : GSO_LOAD_CLEAR,
        .colors[0].clear = gso_output_color(desc->background_color, route->output.encoding),
        .depth.load = desc->keep_depth ? GSO_LOAD_KEEP : GSO_LOAD_CLEAR,
        .label = "scene",
    };
}

static gso_result draw_directly(const gso_render_job *job, const gso_route *route)
{
    const gso_pass_desc pass = target_pass(job->desc, route);
    GSO_TRY(gso_pass_begin(job->ctx, &pass));
    return gso_render_job_end_pass(job, draw_everything(job, route->output, route->area.height));
}

/* The background colour goes under the buffer here, so that it is not tone mapped. */
static gso_result present(const gso_render_job *job, const gso_route *route, gso_texture picture)
{
    const bool keeps = job->desc->background == GSO_BACKGROUND_KEEP;
    gso_pass_desc pass = target_pass(job->desc, route);
    const gso_color under = keeps ? (gso_color){0} : pass.colors[0].clear;
    pass.colors[0].load = keeps ? GSO_LOAD_KEEP : GSO_LOAD_DISCARD;
    pass.label = "scene copy";
    const gso_binding bindings[] = {
        gso_bind_texture("picture", picture, (gso_sampler){0}),
        gso_bind_vec4("background", under.r, under.g, under.b, under.a),
        gso_bind_int("upside_down", route->upside_down),
    };
    gso_output_features output = route->output;
    output.blended = keeps;
    gso_draw_desc draw = {.count = 3, .bindings = bindings, .binding_count = GSO_COUNT(bindings)};
    GSO_TRY(gso_variants_utility(job->ctx, route->develops ? GSO_UTILITY_DEVELOP : GSO_UTILITY_COPY,
                                 output, &draw.pipeline));
    GSO_TRY(gso_pass_begin(job->ctx, &pass));
    return gso_render_job_end_pass(job, gso_draw(job->ctx, &draw));
}

static gso_result draw_through_buffer(const gso_render_job *job, const gso_route *route)
{
    gso_color_buffer buffer;
    GSO_TRY(gso_renderer_color_buffer(job->ctx, job->renderer, route->buffer, &buffer));
    const gso_pass_desc pass = {
        .target = buffer.target,
        .colors[0].store = GSO_STORE_RESOLVE,
        .depth.store = GSO_STORE_DISCARD,
        .label = "scene",
    };
    gso_output_features output = route->develops ? linear_output : route->output;
    output.straight = false;
    GSO_TRY(gso_pass_begin(job->ctx, &pass));
    GSO_TRY(gso_render_job_end_pass(job, draw_everything(job, output, route->buffer.height)));
    return present(job, route, buffer.texture);
}

static gso_result collect(const gso_render_job *job, gso_run_kind kind, gso_run_list *list)
{
    GSO_TRY(gso_runs_collect(job, kind, job->view.view_projection, list));
    for (size_t i = 0; i < list->count; i++) {
        const gso_run run = list->runs[i];
        job->graph->drawn_nodes += run.count;
        job->graph->drawn_triangles +=
            (uint64_t)run.count * gso_mesh_triangle_count(&run.batch->key.mesh->layout);
    }
    return GSO_OK;
}

static gso_result run_job(gso_render_job *job, const gso_route *route)
{
    gso_renderer *renderer = job->renderer;
    GSO_TRY(gso_lights_gather(job));
    GSO_TRY(gso_runs_prepare(job));
    if (job->lights.sun_shadow || job->lights.spot_shadows) {
        GSO_TRY(gso_shadows_draw(job));
    }
    if (job->lights.clustered) {
        GSO_TRY(gso_clusters_upload(job));
    }
    job->graph->drawn_nodes = 0;
    job->graph->drawn_triangles = 0;
    GSO_TRY(collect(job, GSO_RUNS_OPAQUE, &renderer->opaque));
    GSO_TRY(collect(job, GSO_RUNS_TRANSMISSIVE, &renderer->transmissive));
    GSO_TRY(collect(job, GSO_RUNS_BLENDED, &renderer->blended));
    if (renderer->transmissive.count > 0) {
        GSO_TRY(draw_backdrop(job, route));
    }
    GSO_TRY(gso_render_job_upload_block(job));
    return route->buffered ? draw_through_buffer(job, route) : draw_directly(job, route);
}

gso_result gso_scene_render(gso_context *ctx, gso_scene scene, const gso_render_desc *desc)
{
    gso_render_job job = {.ctx = ctx, .desc = desc};
    GSO_TRY(gso_graph_resolve(ctx, scene, &job.graph));
    if (!GSO_DESC_IS_VALID(desc)) {
        return GSO_BAD_ARGUMENT(ctx, desc);
    }
    GSO_TRY(gso_context_check(ctx));
    gso_route route = {0};
    GSO_TRY(gso_route_plan(ctx, job.graph, desc, &route));
    if (route.area.width == 0 || route.area.height == 0) {
        return GSO_OK;
    }
    const float aspect = (float)route.area.width / (float)route.area.height;
    GSO_TRY(gso_view_create(ctx, job.graph, &desc->camera, aspect, &job.view));
    if (route.upside_down) {
        gso_view_turn_over(&job.view);
        job.block.upside_down = 1.0f;
    }
    GSO_TRY(gso_renderer_begin(ctx, job.graph));
    job.renderer = job.graph->renderer;
    job.layers = desc->camera.layers ? desc->camera.layers : UINT32_MAX;
    job.block.view_projection = gso_from_mat4s(job.view.view_projection);
    job.block.eye = gso_from_vec3s(job.view.eye);
    job.block.perspective = job.view.perspective ? 1.0f : 0.0f;
    job.block.forward = gso_from_vec3s(job.view.forward);
    job.block.exposure = gso_float_or(desc->exposure, 1.0f);
    const gso_result result = run_job(&job, &route);
    const gso_result advanced = gso_stream_advance(ctx, job.renderer->stream);
    return result != GSO_OK ? result : advanced;
}
