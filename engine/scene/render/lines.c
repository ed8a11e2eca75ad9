/* Drawing debug lines. */
#include "scene/render/pass.h"

#include "base/error.h"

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
    const gso_utility_variant variant = {GSO_UTILITY_LINES, gso_render_job_output(job)};
    GSO_TRY(gso_variants_utility(job->ctx, variant, &draw.pipeline));
    return gso_draw(job->ctx, &draw);
}
