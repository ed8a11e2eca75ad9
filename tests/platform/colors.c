#include "colors.h"

#include <string.h>

color_job color_job_create(gso_context *ctx, const uint8_t color[4])
{
    const gso_program_desc program = {
        .fragment = {"uniform sampler2D source;\n"
                     "uniform float gain;\n"
                     "out vec4 color;\n"
                     "void main() { color = texture(source, vec2(0)) * gain; }"}};
    color_job job = {ctx};
    job.target = gso_target_create(ctx, &(gso_target_desc){1, 1});
    job.texture =
        gso_texture_create(ctx, &(gso_texture_desc){.width = 1, .height = 1, .data = color});
    job.pipeline =
        gso_pipeline_create(ctx, &(gso_pipeline_desc){gso_program_create(ctx, &program)});
    return job;
}

bool color_job_gives(const color_job *job, const uint8_t color[4])
{
    gso_context *ctx = job->ctx;
    const gso_binding bindings[] = {gso_bind_texture("source", job->texture, (gso_sampler){0}),
                                    gso_bind_float("gain", 1.0f)};
    const gso_draw_desc draw = {job->pipeline, .count = 3, .bindings = bindings,
                                .binding_count = 2};
    uint8_t read[4] = {0};
    return gso_pass_begin(ctx, &(gso_pass_desc){job->target}) == GSO_OK &&
           gso_draw(ctx, &draw) == GSO_OK && gso_pass_end(ctx) == GSO_OK &&
           gso_target_read(ctx, job->target, read, sizeof read) == GSO_OK &&
           memcmp(read, color, sizeof read) == 0;
}
