/* Drawing debug lines. */
#include "scene/render/pass.h"

#include "base/error.h"

static void describe_lines(gso_pipeline_desc *desc)
{
    desc->blend = gso_blend_state_premultiplied();
    desc->primitive = GSO_PRIMITIVE_LINES;
    desc->attributes[0] = (gso_vertex_attribute){"position", GSO_VERTEX_FLOAT, 3};
    desc->attributes[1] =
        (gso_vertex_attribute){"color", GSO_VERTEX_FLOAT, 4, 0, offsetof(gso_line_vertex, color)};
}

gso_utility_variant gso_lines_utility(const gso_render_job *job)
{
    static const gso_utility lines = {"scene lines", "#include <gesso/scene/lines.frag>",
                                      "#include <gesso/scene/lines.vert>", .depth_test = true,
                                      .describe = describe_lines};
    return gso_utility_variant_of(&lines, 0, gso_render_job_output(job));
}

gso_result gso_lines_draw(const gso_render_job *job, const gso_scene_pass *pass)
{
    const gso_scene_graph *graph = job->graph;
    if (graph->line_vertex_count == 0) {
        return GSO_OK;
    }
    const gso_binding view = gso_bind_range("gso_view_block", pass->view, GSO_ACCESS_READ);
    gso_draw_desc draw = {
        .count = (int)graph->line_vertex_count, .bindings = &view, .binding_count = 1};
    GSO_TRY(gso_stream_write(job->ctx, job->renderer->stream, graph->lines,
                             graph->line_vertex_count * sizeof *graph->lines,
                             &draw.vertex_buffers[0]));
    GSO_TRY(gso_variants_utility(job->ctx, gso_lines_utility(job), &draw.pipeline));
    return gso_draw(job->ctx, &draw);
}
