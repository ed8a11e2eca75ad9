/* The baselines' context, and the copy that several cases are measured against. */
#include "harness.h"

#include <glad/gl.h>

#define EGL_NO_X11
#include <EGL/egl.h>

enum {
    COPY_GROUP_SIZE = 256,
    COPY_ROW_GROUPS = 1024,
    UVEC4_SIZE = 16
};

static void open_raw_gl(bench *run)
{
    const gso_headless_desc desc = {
        .device = run->options->context.device,
        .context.profile = GSO_PROFILE_GL,
    };
    gso_context *ctx = gso_headless_create(&desc, NULL);
    if (!ctx || gso_context_yield(ctx) != GSO_OK || !gladLoadGL(gso_headless_get_proc_address) ||
        !GLAD_GL_VERSION_4_5) {
        gso_context_destroy(ctx);
        return;
    }
    run->raw_gl = ctx;
    run->raw_display = eglGetCurrentDisplay();
    run->raw_context = eglGetCurrentContext();
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_FRAMEBUFFER_SRGB);
}

/* Gesso only opens this context. Any call of Gesso's in it would reset the baselines' state. */
bool bench_raw_gl(bench *run)
{
    if (!run->raw_gl_tried) {
        run->raw_gl_tried = true;
        open_raw_gl(run);
    }
    return run->raw_gl &&
           (eglGetCurrentContext() == run->raw_context ||
            eglMakeCurrent(run->raw_display, EGL_NO_SURFACE, EGL_NO_SURFACE, run->raw_context));
}

static bool attach_shader(bench *run, GLuint program, GLenum stage, const char *source)
{
    if (!source) {
        return true;
    }
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    char log[512] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glDeleteShader(shader);
    return compiled || bench_fail(run, "a baseline's shader does not compile: %s", log);
}

unsigned bench_raw_program(bench *run, const char *vertex, const char *fragment,
                           const char *compute)
{
    const GLuint program = glCreateProgram();
    if (!attach_shader(run, program, GL_VERTEX_SHADER, vertex) ||
        !attach_shader(run, program, GL_FRAGMENT_SHADER, fragment) ||
        !attach_shader(run, program, GL_COMPUTE_SHADER, compute)) {
        return 0;
    }
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    char log[512] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || bench_fail(run, "a baseline's program does not link: %s", log) ? program : 0;
}

static const char copy_shader[] =
    "#version 450 core\n"
    "layout(local_size_x = 256) in;\n"
    "layout(std430, binding = 0) readonly buffer source_block { uvec4 source[]; };\n"
    "layout(std430, binding = 1) writeonly buffer result_block { uvec4 result[]; };\n"
    "layout(location = 0) uniform uint count;\n"
    "void main() {\n"
    "    uint index = gl_WorkGroupID.y * gl_NumWorkGroups.x * 256u + gl_GlobalInvocationID.x;\n"
    "    if (index < count) {\n"
    "        result[index] = source[index];\n"
    "    }\n"
    "}\n";

static bool copy_frame(bench *run, void *state)
{
    (void)state;
    const GLuint count = (GLuint)(run->copy_size / UVEC4_SIZE);
    const GLuint groups = (count + COPY_GROUP_SIZE - 1) / COPY_GROUP_SIZE;
    const GLuint rows = (groups + COPY_ROW_GROUPS - 1) / COPY_ROW_GROUPS;
    glUseProgram(run->copy_program);
    glUniform1ui(0, count);
    glBindBuffersBase(GL_SHADER_STORAGE_BUFFER, 0, 2, run->copy_buffers);
    glDispatchCompute((groups + rows - 1) / rows, rows, 1);
    return true;
}

bench_contender bench_copy_baseline(bench *run, size_t size)
{
    if (!bench_raw_gl(run)) {
        return (bench_contender){0};
    }
    run->copy_size = (size + UVEC4_SIZE - 1) / UVEC4_SIZE * UVEC4_SIZE;
    const size_t word_count = run->copy_size / sizeof(uint32_t);
    uint32_t *words = bench_allocate(run, word_count, sizeof *words);
    run->copy_program = bench_raw_program(run, NULL, NULL, copy_shader);
    if (!words || !run->copy_program) {
        return (bench_contender){0};
    }
    for (size_t index = 0; index < word_count; index++) {
        words[index] = bench_random(run);
    }
    glDeleteBuffers(2, run->copy_buffers);
    glCreateBuffers(2, run->copy_buffers);
    glNamedBufferStorage(run->copy_buffers[0], (GLsizeiptr)run->copy_size, words, 0);
    glNamedBufferStorage(run->copy_buffers[1], (GLsizeiptr)run->copy_size, NULL, 0);
    return (bench_contender){"copy", BENCH_RAW_GL, copy_frame};
}
