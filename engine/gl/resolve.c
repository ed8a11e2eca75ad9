/* Resolving colour with a program, on llvmpipe. A blit there is a draw too, but with shaders that
 * Mesa 22 compiles in every process, where a program's come from its cache. The floor profiles keep
 * the blit, so that tests run what GPUs do. */
#include "gl/internal.h"

#include <stdio.h>

enum {
    SAMPLES = 4,
    SOURCE_SIZE = 512
};

#define VERTEX_SOURCE                                                                              \
    "#version %s\n"                                                                                \
    "void main() {\n"                                                                              \
    "    gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);\n"        \
    "}\n"

/* It never discards, but llvmpipe compiles a shader twice unless it can. */
#define FRAGMENT_SOURCE                                                                            \
    "#version %s\n"                                                                                \
    "precision highp int;\n"                                                                       \
    "layout(binding = %d) uniform highp sampler2DMS samples;\n"                                    \
    "out highp vec4 mean;\n"                                                                       \
    "void main() {\n"                                                                              \
    "    ivec2 at = ivec2(gl_FragCoord.xy);\n"                                                     \
    "    mean = 0.25 * (texelFetch(samples, at, 0) + texelFetch(samples, at, 1) +\n"               \
    "                   texelFetch(samples, at, 2) + texelFetch(samples, at, 3));\n"               \
    "    if (at.x < 0) discard;\n"                                                                 \
    "}\n"

bool gso_gl_resolves_by_program(const gso_gl *gl, const gso_gl_framebuffer *framebuffer, int slot)
{
    const gso_gl_attachment *attachment = &framebuffer->attachments[slot];
    return gso_gl_may_use(gl, GSO_GL_COMPILES_BLITS | GSO_GL_COMPUTE) &&
           framebuffer->samples == SAMPLES && attachment->texture &&
           gso_format_describe(attachment->format)->channel_type <= GSO_CHANNEL_FLOAT;
}

static gso_result ensure_program(gso_gl *gl)
{
    if (gl->resolver.name != 0) {
        return GSO_OK;
    }
    char vertex[SOURCE_SIZE];
    char fragment[SOURCE_SIZE];
    const char *version = gl->capabilities.glsl_version;
    snprintf(vertex, sizeof vertex, VERTEX_SOURCE, version);
    snprintf(fragment, sizeof fragment, FRAGMENT_SOURCE, version, gso_gl_spare_unit(gl));
    const char *const sources[GSO_STAGE_COUNT] = {vertex, fragment};
    gl->resolver.convention_location = -1;
    const gso_result result = gso_gl_program_start(gl, &gl->resolver, sources, "resolve");
    if (result != GSO_OK) {
        gso_gl_program_delete(gl, &gl->resolver);
    }
    return result;
}

/* Nothing else in Gesso uses this binding, so it is put back at once and not kept in the cache. */
static GLuint swap_binding(gso_gl *gl, GLuint name)
{
    gso_gl_activate_unit(gl, gso_gl_spare_unit(gl));
    const GLuint before = (GLuint)gso_gl_get_integer(gl, GL_TEXTURE_BINDING_2D_MULTISAMPLE);
    gl->api.BindTexture(GL_TEXTURE_2D_MULTISAMPLE, name);
    return before;
}

gso_result gso_gl_attach_samples(gso_gl *gl, gso_gl_framebuffer *framebuffer, int slot)
{
    gso_gl_attachment *attachment = &framebuffer->attachments[slot];
    gl->api.GenTextures(1, &attachment->samples_texture);
    const GLuint before = swap_binding(gl, attachment->samples_texture);
    gl->api.TexStorage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, SAMPLES,
                                    gso_gl_format_of(attachment->format)->internal,
                                    framebuffer->width, framebuffer->height, GL_TRUE);
    swap_binding(gl, before);
    gl->api.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, gso_gl_attachment_point(framebuffer, slot),
                                 GL_TEXTURE_2D_MULTISAMPLE, attachment->samples_texture, 0);
    return ensure_program(gl);
}

void gso_gl_resolve_by_program(gso_gl *gl, const gso_gl_framebuffer *framebuffer, int slot,
                               gso_rect area)
{
    static const gso_pipeline_desc defaults = {0};
    static const gso_gl_pipeline pipeline = {.serial = UINT64_MAX - 1, .desc = &defaults};
    const gso_gl_attachment *attachment = &framebuffer->attachments[slot];
    const gso_gl_framebuffer destination = {.name = gl->scratch_framebuffers[GSO_SCRATCH_DRAW],
                                            .width = framebuffer->width,
                                            .height = framebuffer->height,
                                            .bottom_up = framebuffer->bottom_up};
    gso_gl_attach_to_scratch(gl, GL_DRAW_FRAMEBUFFER, attachment->texture, attachment->level,
                             attachment->layer);
    const GLuint before = swap_binding(gl, attachment->samples_texture);
    gso_gl_use_program(gl, gl->resolver.name);
    gso_gl_draw(gl, &(gso_gl_draw_call){
                        .framebuffer = &destination,
                        .program = &gl->resolver,
                        .pipeline = &pipeline,
                        .viewport = area,
                        .scissor = area,
                        .commands = &(gso_draw_command){.count = 3, .instance_count = 1},
                        .command_count = 1,
                    });
    swap_binding(gl, before);
    gso_gl_detach_from_scratch(gl, GL_DRAW_FRAMEBUFFER);
}
