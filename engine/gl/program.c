/* Compiling and linking, program binaries, and setting uniforms. */
#include "base/memory.h"
#include "gl/internal.h"

/* NVIDIA reports no limit on its threads, but uses none until a limit is set. Setting the one that
 * it reports leaves a host's choice as it was. Setting it again would wait for the threads. */
void gso_gl_start_compiler_threads(gso_gl *gl)
{
    if (!gl->compiler_threads_started && gso_gl_has(gl, GSO_GL_PARALLEL_COMPILE) &&
        gl->api.MaxShaderCompilerThreadsKHR) {
        gl->api.MaxShaderCompilerThreadsKHR(
            (GLuint)gso_gl_get_integer(gl, GL_MAX_SHADER_COMPILER_THREADS_KHR));
    }
    gl->compiler_threads_started = true;
}

gso_result gso_gl_program_start(gso_gl *gl, gso_gl_program *program,
                                const char *const sources[GSO_STAGE_COUNT], const char *label)
{
    static const GLenum kinds[GSO_STAGE_COUNT] = {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER,
                                                  GL_COMPUTE_SHADER};
    const GladGLContext *api = &gl->api;
    program->name = api->CreateProgram();
    for (int stage = 0; stage < GSO_STAGE_COUNT; stage++) {
        if (sources[stage]) {
            program->shaders[stage] = api->CreateShader(kinds[stage]);
            api->ShaderSource(program->shaders[stage], 1, &sources[stage], NULL);
            api->CompileShader(program->shaders[stage]);
            api->AttachShader(program->name, program->shaders[stage]);
        }
    }
    if (gl->capabilities.program_binaries) {
        api->ProgramParameteri(program->name, GL_PROGRAM_BINARY_RETRIEVABLE_HINT, GL_TRUE);
    }
    gso_gl_label(gl, GL_PROGRAM, program->name, label);
    api->LinkProgram(program->name);
    return gso_gl_check(gl);
}

static GLint program_value(gso_gl *gl, GLuint name, GLenum query)
{
    GLint value = 0;
    gl->api.GetProgramiv(name, query, &value);
    return value;
}

bool gso_gl_program_is_ready(gso_gl *gl, const gso_gl_program *program)
{
    return !gso_gl_has(gl, GSO_GL_PARALLEL_COMPILE) ||
           program_value(gl, program->name, GL_COMPLETION_STATUS_KHR);
}

static void delete_shaders(gso_gl *gl, gso_gl_program *program)
{
    for (int stage = 0; stage < GSO_STAGE_COUNT; stage++) {
        if (program->shaders[stage] != 0 && !gl->lost) {
            gl->api.DetachShader(program->name, program->shaders[stage]);
            gl->api.DeleteShader(program->shaders[stage]);
        }
        program->shaders[stage] = 0;
    }
}

static int find_failed_stage(gso_gl *gl, const gso_gl_program *program)
{
    for (int stage = 0; stage < GSO_STAGE_COUNT; stage++) {
        GLint compiled = GL_TRUE;
        if (program->shaders[stage] != 0) {
            gl->api.GetShaderiv(program->shaders[stage], GL_COMPILE_STATUS, &compiled);
        }
        if (!compiled) {
            return stage;
        }
    }
    return -1;
}

bool gso_gl_program_finish(gso_gl *gl, gso_gl_program *program, gso_text *log, int *stage)
{
    const bool linked = program_value(gl, program->name, GL_LINK_STATUS);
    if (!linked) {
        char message[4 * GSO_ERROR_MESSAGE_SIZE] = "";
        *stage = find_failed_stage(gl, program);
        if (*stage >= 0) {
            gl->api.GetShaderInfoLog(program->shaders[*stage], sizeof message, NULL, message);
        } else {
            gl->api.GetProgramInfoLog(program->name, sizeof message, NULL, message);
        }
        gso_text_append(log, message);
    }
    delete_shaders(gl, program);
    return linked;
}

bool gso_gl_program_save(gso_gl *gl, const gso_gl_program *program, gso_text *binary,
                         uint32_t *format)
{
    const GLint capacity = program_value(gl, program->name, GL_PROGRAM_BINARY_LENGTH);
    void *bytes = capacity > 0 ? gso_allocate(gl->desc.allocator, (size_t)capacity, 1) : NULL;
    if (!bytes) {
        return false;
    }
    GLsizei size = 0;
    gl->api.GetProgramBinary(program->name, capacity, &size, format, bytes);
    gso_text_append_span(binary, bytes, (size_t)size);
    gso_deallocate(gl->desc.allocator, bytes);
    return !gso_gl_swallow_errors(gl) && size > 0 && !binary->failed;
}

bool gso_gl_program_load(gso_gl *gl, gso_gl_program *program, const void *binary, size_t size,
                         uint32_t format, const char *label)
{
    program->name = gl->api.CreateProgram();
    gl->api.ProgramBinary(program->name, format, binary, (GLsizei)size);
    if (gso_gl_swallow_errors(gl) || !program_value(gl, program->name, GL_LINK_STATUS)) {
        gso_gl_program_delete(gl, program);
        return false;
    }
    gso_gl_label(gl, GL_PROGRAM, program->name, label);
    return true;
}

void gso_gl_program_delete(gso_gl *gl, gso_gl_program *program)
{
    delete_shaders(gl, program);
    if (program->name != 0 && !gl->lost) {
        /* A program in use would outlive its deletion, and look like a host's mistake. */
        if (gl->state.known.bindings.program == program->name ||
            (GLuint)gso_gl_get_integer(gl, GL_CURRENT_PROGRAM) == program->name) {
            gso_gl_use_program(gl, 0);
        }
        if (gl->host.bindings.program == program->name) {
            gl->host.bindings.program = 0;
        }
        gl->api.DeleteProgram(program->name);
    }
    for (size_t index = 0; index < program->input_count; index++) {
        gso_deallocate(gl->desc.allocator, program->inputs[index].description.name);
    }
    gso_deallocate(gl->desc.allocator, program->inputs);
    *program = (gso_gl_program){0};
}

void gso_gl_set_value(gso_gl *gl, const gso_gl_input *input, const void *data, int count)
{
    assert(input->description.kind == GSO_INPUT_VALUE && count > 0 &&
           count <= input->description.count);
    const GladGLContext *api = &gl->api;
    const gso_value_type type = input->description.type;
    if (type >= GSO_VALUE_MAT2) {
        const PFNGLUNIFORMMATRIX2FVPROC set[] = {api->UniformMatrix2fv, api->UniformMatrix3fv,
                                                 api->UniformMatrix4fv};
        set[type - GSO_VALUE_MAT2](input->location, count, GL_FALSE, data);
    } else if (type >= GSO_VALUE_UINT) {
        const PFNGLUNIFORM1UIVPROC set[] = {api->Uniform1uiv, api->Uniform2uiv, api->Uniform3uiv,
                                            api->Uniform4uiv};
        set[type - GSO_VALUE_UINT](input->location, count, data);
    } else if (type >= GSO_VALUE_INT) {
        const PFNGLUNIFORM1IVPROC set[] = {api->Uniform1iv, api->Uniform2iv, api->Uniform3iv,
                                           api->Uniform4iv};
        set[type - GSO_VALUE_INT](input->location, count, data);
    } else {
        const PFNGLUNIFORM1FVPROC set[] = {api->Uniform1fv, api->Uniform2fv, api->Uniform3fv,
                                           api->Uniform4fv};
        set[type - GSO_VALUE_FLOAT](input->location, count, data);
    }
    gl->desc.stats->state_changes++;
}
