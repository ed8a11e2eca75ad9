/* The composite case: eight layers with mixed blend modes and opacities. */
#include "cases.h"
#include "frames.h"

#include <glad/gl.h>
#include <math.h>
#include <stdio.h>

#ifdef BENCH_HAS_PIXMAN
#include <pixman.h>
#endif

enum {
    LAYERS = 8,
    GROUP_HEIGHT = 8
};

/* All are modes that pixman does in 8 bits, its fastest way. */
static const struct {
    gso_layer_mode mode;
    float opacity;
    const char *glsl;
} layers[LAYERS] = {
    {GSO_MODE_NORMAL, 1.0f, "s"},
    {GSO_MODE_MULTIPLY, 0.9f, "b * s"},
    {GSO_MODE_SCREEN, 0.8f, "b + s - b * s"},
    {GSO_MODE_OVERLAY, 0.7f,
     "mix(1.0 - 2.0 * (1.0 - b) * (1.0 - s), 2.0 * b * s, lessThan(b, vec3(0.5)))"},
    {GSO_MODE_NORMAL, 0.3f, "s"},
    {GSO_MODE_DARKEN, 0.6f, "min(b, s)"},
    {GSO_MODE_DIFFERENCE, 0.5f, "abs(b - s)"},
    {GSO_MODE_LIGHTEN, 0.4f, "max(b, s)"},
};

typedef struct stack {
    frame sources[LAYERS];
    frame result;
    gso_graph graph;

    GLuint textures[LAYERS];
    GLuint targets[3]; /* two that the passes take in turn, and the fused shader's */
    GLuint framebuffers[2];
    GLuint pass_programs[LAYERS];
    GLuint fused_program;
    int group_width;

    uint32_t *premultiplied[LAYERS + 1]; /* for pixman; the last is its result */
} stack;

static bool composite_with_gesso(bench *run, void *state)
{
    const stack *self = state;
    gso_context *ctx = bench_context(run);
    gso_graph_clear(ctx, self->graph);
    gso_picture picture = gso_picture_from_texture(ctx, self->graph, self->sources[0].texture);
    for (int index = 1; index < LAYERS; index++) {
        const gso_layer_desc layer = {
            .source = gso_picture_from_texture(ctx, self->graph, self->sources[index].texture),
            .mode = layers[index].mode,
            .opacity = GSO_GIVEN(layers[index].opacity),
        };
        picture = gso_picture_layer(ctx, picture, &layer);
    }
    const gso_output_desc output = {.texture = self->result.texture};
    return gso_picture_render(ctx, picture, &output) == GSO_OK;
}

static const char shader_start[] =
    "#version 450 core\n"
    "layout(binding = 0) uniform sampler2D sources[8];\n"
    "layout(binding = 8) uniform sampler2D backdrop;\n"
    "#define LAY(index, opacity, blend) {"
    " vec4 top = texelFetch(sources[index], p, 0); vec3 s = top.rgb; vec3 b = color.rgb;"
    " float alpha = top.a * opacity; float total = alpha + color.a * (1.0 - alpha);"
    " color = vec4(mix(b, mix(s, blend, color.a), alpha / max(total, 1e-9)), total); }\n";

static int print_layer(char *text, size_t size, int index)
{
    return snprintf(text, size, "LAY(%d, %f, %s)\n", index, layers[index].opacity,
                    layers[index].glsl);
}

static GLuint link_pass(bench *run, int index)
{
    static const char cover[] = "#version 450 core\n"
                                "void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, "
                                "gl_VertexID / 2 * 4 - 1, 0, 1); }";
    char layer[256];
    char shader[2048];
    print_layer(layer, sizeof layer, index);
    snprintf(shader, sizeof shader,
             "%sout vec4 color;\nvoid main() { ivec2 p = ivec2(gl_FragCoord.xy);\n"
             "color = texelFetch(%s, p, 0);\n%s}",
             shader_start, index == 1 ? "sources[0]" : "backdrop", layer);
    return bench_raw_program(run, cover, shader, NULL);
}

static GLuint link_fused(bench *run, int group_width)
{
    char body[2048];
    char shader[4096];
    size_t length = 0;
    for (int index = 1; index < LAYERS; index++) {
        length += (size_t)print_layer(body + length, sizeof body - length, index);
    }
    snprintf(shader, sizeof shader,
             "%slayout(local_size_x = %d, local_size_y = %d) in;\n"
             "layout(rgba8, binding = 0) writeonly uniform image2D result;\n"
             "void main() { ivec2 p = ivec2(gl_GlobalInvocationID.xy);\n"
             "vec4 color = texelFetch(sources[0], p, 0);\n%simageStore(result, p, color); }",
             shader_start, group_width, GROUP_HEIGHT, body);
    return bench_raw_program(run, NULL, NULL, shader);
}

static bool set_up_gl(bench *run, stack *self)
{
    const int width = self->result.width;
    const int height = self->result.height;
    glCreateTextures(GL_TEXTURE_2D, LAYERS, self->textures);
    glCreateTextures(GL_TEXTURE_2D, 3, self->targets);
    glCreateFramebuffers(2, self->framebuffers);
    for (int index = 0; index < LAYERS; index++) {
        glTextureStorage2D(self->textures[index], 1, GL_RGBA8, width, height);
        glTextureSubImage2D(self->textures[index], 0, 0, 0, width, height, GL_RGBA,
                            GL_UNSIGNED_BYTE, self->sources[index].pixels);
    }
    for (int index = 0; index < 3; index++) {
        glTextureStorage2D(self->targets[index], 1, GL_RGBA8, width, height);
    }
    for (int index = 0; index < 2; index++) {
        glNamedFramebufferTexture(self->framebuffers[index], GL_COLOR_ATTACHMENT0,
                                  self->targets[index], 0);
    }
    GLuint vertex_array = 0;
    glCreateVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glViewport(0, 0, width, height);
    glBindTextures(0, LAYERS, self->textures);
    glBindImageTexture(0, self->targets[2], 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8);
    self->group_width = gso_context_capabilities(bench_context(run))->software ? 64 : 8;
    bool linked = (self->fused_program = link_fused(run, self->group_width)) != 0;
    for (int index = 1; linked && index < LAYERS; index++) {
        linked = (self->pass_programs[index] = link_pass(run, index)) != 0;
    }
    return linked;
}

static bool composite_pass_by_pass(bench *run, void *state)
{
    (void)run;
    const stack *self = state;
    for (int index = 1; index < LAYERS; index++) {
        glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffers[index % 2]);
        glBindTextureUnit(LAYERS, self->targets[1 - index % 2]);
        glUseProgram(self->pass_programs[index]);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    return true;
}

static bool composite_fused(bench *run, void *state)
{
    (void)run;
    const stack *self = state;
    glUseProgram(self->fused_program);
    glDispatchCompute((GLuint)((self->result.width - 1) / self->group_width + 1),
                      (GLuint)((self->result.height - 1) / GROUP_HEIGHT + 1), 1);
    return true;
}

#ifdef BENCH_HAS_PIXMAN

static pixman_image_t *wrap(const stack *self, int index)
{
    return pixman_image_create_bits(PIXMAN_a8r8g8b8, self->result.width, self->result.height,
                                    self->premultiplied[index], self->result.width * 4);
}

static bool composite_with_pixman(bench *run, void *state)
{
    static const pixman_op_t modes[LAYERS] = {
        PIXMAN_OP_SRC,  PIXMAN_OP_MULTIPLY, PIXMAN_OP_SCREEN,     PIXMAN_OP_OVERLAY,
        PIXMAN_OP_OVER, PIXMAN_OP_DARKEN,   PIXMAN_OP_DIFFERENCE, PIXMAN_OP_LIGHTEN};
    (void)run;
    const stack *self = state;
    pixman_image_t *result = wrap(self, LAYERS);
    for (int index = 0; index < LAYERS; index++) {
        const pixman_color_t opacity = {.alpha = (uint16_t)(layers[index].opacity * 65535.0f)};
        pixman_image_t *mask = pixman_image_create_solid_fill(&opacity);
        pixman_image_t *source = wrap(self, index);
        pixman_image_composite32(modes[index], source, index > 0 ? mask : NULL, result, 0, 0, 0, 0,
                                 0, 0, self->result.width, self->result.height);
        pixman_image_unref(source);
        pixman_image_unref(mask);
    }
    pixman_image_unref(result);
    return true;
}

static bench_contender pixman_baseline(bench *run, stack *self)
{
    const size_t count = frame_size(&self->result) / 4;
    for (int index = 0; index <= LAYERS; index++) {
        self->premultiplied[index] = bench_allocate(run, count, sizeof(uint32_t));
        if (!self->premultiplied[index]) {
            return (bench_contender){0};
        }
        for (size_t at = 0; index < LAYERS && at < count; at++) {
            const uint8_t *pixel = &self->sources[index].pixels[at * 4];
            uint32_t word = pixel[3];
            for (int channel = 0; channel < 3; channel++) {
                word = word << 8 | (uint32_t)(pixel[channel] * pixel[3] + 127) / 255;
            }
            self->premultiplied[index][at] = word;
        }
    }
    return (bench_contender){"pixman", BENCH_OTHER, composite_with_pixman};
}

#else

static bench_contender pixman_baseline(bench *run, stack *self)
{
    (void)run;
    (void)self;
    return (bench_contender){0};
}

#endif

static double blend(gso_layer_mode mode, double below, double above)
{
    switch (mode) {
    case GSO_MODE_MULTIPLY:
        return below * above;
    case GSO_MODE_SCREEN:
        return below + above - below * above;
    case GSO_MODE_OVERLAY:
        return below <= 0.5 ? 2 * below * above : 1 - 2 * (1 - below) * (1 - above);
    case GSO_MODE_DARKEN:
        return fmin(below, above);
    case GSO_MODE_DIFFERENCE:
        return fabs(below - above);
    case GSO_MODE_LIGHTEN:
        return fmax(below, above);
    default:
        return above;
    }
}

static void composite_on_cpu(const void *state, int x, int y, double color[4])
{
    const stack *self = state;
    color[0] = color[1] = color[2] = color[3] = 0.0;
    for (int index = 0; index < LAYERS; index++) {
        const uint8_t *pixel = frame_pixel(&self->sources[index], x, y);
        const double alpha = pixel[3] / 255.0 * layers[index].opacity;
        const double total = alpha + color[3] * (1 - alpha);
        for (int channel = 0; total > 0 && channel < 3; channel++) {
            const double above = pixel[channel] / 255.0;
            const double mixed =
                above + color[3] * (blend(layers[index].mode, color[channel], above) - above);
            color[channel] = (alpha * mixed + (1 - alpha) * color[3] * color[channel]) / total;
        }
        color[3] = total;
    }
}

/* The passes round to 8 bits each time, so they are allowed more. */
static bool verify(bench *run, void *state)
{
    stack *self = state;
    frame *result = &self->result;
    bool right =
        frame_read(run, result) && frame_matches(run, result, 100000, 1, composite_on_cpu, self);
    for (int target = 1; right && target < 3 && bench_raw_gl(run); target++) {
        glMemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
        glGetTextureImage(self->targets[target], 0, GL_RGBA, GL_UNSIGNED_BYTE,
                          (GLsizei)frame_size(result), result->pixels);
        right = frame_matches(run, result, 1000, target == 1 ? 5 : 1, composite_on_cpu, self);
    }
    return right;
}

bool bench_composite(bench *run)
{
    stack self = {.graph = gso_graph_create(bench_context(run), NULL)};
    for (int index = 0; index <= LAYERS; index++) {
        if (!frame_create(run, 1, index < LAYERS ? &self.sources[index] : &self.result)) {
            return false;
        }
    }
    const size_t bytes = (LAYERS + 1) * frame_size(&self.result);
    const bool has_gl = bench_raw_gl(run);
    if (has_gl && !set_up_gl(run, &self)) {
        return false;
    }
    const bench_contest contest = {
        .state = &self,
        .gesso.frame = composite_with_gesso,
        .baselines = {bench_copy_baseline(run, bytes / 2),
                      {"raw-gl", BENCH_RAW_GL, has_gl ? composite_fused : NULL},
                      {"pass-per-layer", BENCH_RAW_GL, has_gl ? composite_pass_by_pass : NULL},
                      pixman_baseline(run, &self)},
        .verify = verify,
        .bytes = (double)bytes,
    };
    bench_describe(run, "%d layers at %dx%d", LAYERS, self.result.width, self.result.height);
    return bench_measure(run, &contest);
}
