/* Lists what a linked program uses, and assigns its texture units and block bindings. */
#include "base/error.h"
#include "base/memory.h"
#include "gl/internal.h"

#include <string.h>

enum {
    NAME_SIZE = 256
};

typedef struct reflection {
    gso_gl *gl;
    gso_gl_program *program;
    gso_error *error;
    int next_unit;
} reflection;

static const struct {
    GLenum name;
    gso_value_type type;
    bool is_boolean;
} value_types[] = {
    {GL_FLOAT, GSO_VALUE_FLOAT, false},
    {GL_FLOAT_VEC2, GSO_VALUE_VEC2, false},
    {GL_FLOAT_VEC3, GSO_VALUE_VEC3, false},
    {GL_FLOAT_VEC4, GSO_VALUE_VEC4, false},
    {GL_INT, GSO_VALUE_INT, false},
    {GL_INT_VEC2, GSO_VALUE_IVEC2, false},
    {GL_INT_VEC3, GSO_VALUE_IVEC3, false},
    {GL_INT_VEC4, GSO_VALUE_IVEC4, false},
    {GL_UNSIGNED_INT, GSO_VALUE_UINT, false},
    {GL_UNSIGNED_INT_VEC2, GSO_VALUE_UVEC2, false},
    {GL_UNSIGNED_INT_VEC3, GSO_VALUE_UVEC3, false},
    {GL_UNSIGNED_INT_VEC4, GSO_VALUE_UVEC4, false},
    {GL_BOOL, GSO_VALUE_INT, true},
    {GL_BOOL_VEC2, GSO_VALUE_IVEC2, true},
    {GL_BOOL_VEC3, GSO_VALUE_IVEC3, true},
    {GL_BOOL_VEC4, GSO_VALUE_IVEC4, true},
    {GL_FLOAT_MAT2, GSO_VALUE_MAT2, false},
    {GL_FLOAT_MAT3, GSO_VALUE_MAT3, false},
    {GL_FLOAT_MAT4, GSO_VALUE_MAT4, false},
};

/* Each row is in the order of gso_texture_kind. */
static const struct {
    GLenum names[GSO_GL_TEXTURE_KINDS];
    gso_input_kind kind;
    gso_channel_type channel_type;
} opaque_types[] = {
    {{GL_SAMPLER_2D, GL_SAMPLER_CUBE, GL_SAMPLER_2D_ARRAY, GL_SAMPLER_3D},
     GSO_INPUT_TEXTURE,
     GSO_CHANNEL_FLOAT},
    {{GL_INT_SAMPLER_2D, GL_INT_SAMPLER_CUBE, GL_INT_SAMPLER_2D_ARRAY, GL_INT_SAMPLER_3D},
     GSO_INPUT_TEXTURE,
     GSO_CHANNEL_INT},
    {{GL_UNSIGNED_INT_SAMPLER_2D, GL_UNSIGNED_INT_SAMPLER_CUBE, GL_UNSIGNED_INT_SAMPLER_2D_ARRAY,
      GL_UNSIGNED_INT_SAMPLER_3D},
     GSO_INPUT_TEXTURE,
     GSO_CHANNEL_UINT},
    {{GL_SAMPLER_2D_SHADOW, GL_SAMPLER_CUBE_SHADOW, GL_SAMPLER_2D_ARRAY_SHADOW, GL_NONE},
     GSO_INPUT_TEXTURE,
     GSO_CHANNEL_DEPTH},
    {{GL_IMAGE_2D, GL_IMAGE_CUBE, GL_IMAGE_2D_ARRAY, GL_IMAGE_3D},
     GSO_INPUT_IMAGE,
     GSO_CHANNEL_FLOAT},
    {{GL_INT_IMAGE_2D, GL_INT_IMAGE_CUBE, GL_INT_IMAGE_2D_ARRAY, GL_INT_IMAGE_3D},
     GSO_INPUT_IMAGE,
     GSO_CHANNEL_INT},
    {{GL_UNSIGNED_INT_IMAGE_2D, GL_UNSIGNED_INT_IMAGE_CUBE, GL_UNSIGNED_INT_IMAGE_2D_ARRAY,
      GL_UNSIGNED_INT_IMAGE_3D},
     GSO_INPUT_IMAGE,
     GSO_CHANNEL_UINT},
};

static bool classify_value(GLenum type, gso_gl_input *input)
{
    for (int index = 0; index < GSO_COUNT(value_types); index++) {
        if (value_types[index].name == type) {
            input->description.type = value_types[index].type;
            input->is_boolean = value_types[index].is_boolean;
            return true;
        }
    }
    return false;
}

static bool classify_opaque(GLenum type, gso_gl_input *input)
{
    for (int row = 0; row < GSO_COUNT(opaque_types); row++) {
        for (int kind = 0; kind < GSO_GL_TEXTURE_KINDS; kind++) {
            if (opaque_types[row].names[kind] == type) {
                input->description.kind = opaque_types[row].kind;
                input->texture_kind = (gso_texture_kind)kind;
                input->channel_type = opaque_types[row].channel_type;
                return true;
            }
        }
    }
    return false;
}

static void strip_first_element(char *name)
{
    const size_t length = strlen(name);
    if (length > 3 && strcmp(name + length - 3, "[0]") == 0) {
        name[length - 3] = '\0';
    }
}

static gso_result add_input(reflection *job, gso_gl_input input, const char *name)
{
    gso_gl_program *program = job->program;
    const gso_allocator *allocator = job->gl->desc.allocator;
    if (GSO_RESERVE(allocator, program->inputs, program->input_capacity,
                    program->input_count + 1)) {
        input.description.name = gso_duplicate_string(allocator, name);
    }
    if (!input.description.name) {
        return gso_error_set(job->error, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    program->inputs[program->input_count++] = input;
    return GSO_OK;
}

/* ES fixes these bindings when it links, so the source has to give them. */
static gso_result check_fixed_binding(const reflection *job, const gso_gl_input *input,
                                      const char *name)
{
    const int end = input->binding + input->description.count;
    if (end > GSO_GL_MAX_BINDINGS) {
        return gso_error_set(job->error, GSO_ERROR_LIMIT, "\"%s\" has a binding past %d", name,
                             GSO_GL_MAX_BINDINGS - 1);
    }
    for (size_t index = 0; index < job->program->input_count; index++) {
        const gso_gl_input *other = &job->program->inputs[index];
        if (other->description.kind == input->description.kind && other->binding < end &&
            input->binding < other->binding + other->description.count) {
            return gso_error_set(job->error, GSO_ERROR_SHADER,
                                 "\"%s\" and \"%s\" share binding %d; give each storage block and "
                                 "image its own layout(binding = N)",
                                 other->description.name, name, input->binding);
        }
    }
    return GSO_OK;
}

static gso_result reflect_uniform_blocks(reflection *job)
{
    const GladGLContext *api = &job->gl->api;
    const GLuint program = job->program->name;
    GLint count = 0;
    api->GetProgramiv(program, GL_ACTIVE_UNIFORM_BLOCKS, &count);
    if (count > GSO_GL_MAX_BINDINGS) {
        return gso_error_set(job->error, GSO_ERROR_LIMIT, "%d uniform blocks pass the limit of %d",
                             count, GSO_GL_MAX_BINDINGS);
    }
    for (GLuint index = 0; index < (GLuint)count; index++) {
        char name[NAME_SIZE] = "";
        GLint size = 0;
        api->GetActiveUniformBlockName(program, index, sizeof name, NULL, name);
        api->GetActiveUniformBlockiv(program, index, GL_UNIFORM_BLOCK_DATA_SIZE, &size);
        api->UniformBlockBinding(program, index, index);
        const gso_gl_input block = {
            .description = {.kind = GSO_INPUT_UNIFORM_BLOCK, .count = 1, .size = (size_t)size},
            .binding = (int)index,
        };
        GSO_TRY(add_input(job, block, name));
    }
    return GSO_OK;
}

static gso_result reflect_storage_blocks(reflection *job)
{
    const GladGLContext *api = &job->gl->api;
    const GLuint program = job->program->name;
    GLint count = 0;
    api->GetProgramInterfaceiv(program, GL_SHADER_STORAGE_BLOCK, GL_ACTIVE_RESOURCES, &count);
    for (GLuint index = 0; index < (GLuint)count; index++) {
        static const GLenum properties[] = {GL_BUFFER_BINDING, GL_BUFFER_DATA_SIZE};
        char name[NAME_SIZE] = "";
        GLint values[2] = {0};
        api->GetProgramResourceName(program, GL_SHADER_STORAGE_BLOCK, index, sizeof name, NULL,
                                    name);
        api->GetProgramResourceiv(program, GL_SHADER_STORAGE_BLOCK, index, 2, properties, 2, NULL,
                                  values);
        const gso_gl_input block = {
            .description = {.kind = GSO_INPUT_STORAGE_BLOCK, .count = 1, .size = (size_t)values[1]},
            .binding = values[0],
        };
        GSO_TRY(check_fixed_binding(job, &block, name));
        GSO_TRY(add_input(job, block, name));
    }
    return GSO_OK;
}

static GLint uniform_value(const reflection *job, GLuint index, GLenum query)
{
    GLint value = 0;
    job->gl->api.GetActiveUniformsiv(job->program->name, 1, &index, query, &value);
    return value;
}

static gso_result assign_units(reflection *job, gso_gl_input *input)
{
    const int count = input->description.count;
    if (job->next_unit + count > job->gl->texture_unit_count) {
        return gso_error_set(job->error, GSO_ERROR_LIMIT, "it uses more than %d textures",
                             job->gl->texture_unit_count);
    }
    GLint units[GSO_GL_MAX_TEXTURE_UNITS];
    input->binding = job->next_unit;
    for (int element = 0; element < count; element++) {
        units[element] = job->next_unit++;
    }
    job->gl->api.Uniform1iv(input->location, count, units);
    return GSO_OK;
}

static gso_result describe_loose_uniform(reflection *job, GLenum type, const char *name,
                                         gso_gl_input *input)
{
    input->location = job->gl->api.GetUniformLocation(job->program->name, name);
    if (classify_value(type, input)) {
        return GSO_OK;
    }
    if (!classify_opaque(type, input)) {
        return gso_error_set(job->error, GSO_ERROR_UNSUPPORTED,
                             "uniform \"%s\" is of a type that Gesso cannot bind (GL type 0x%04X)",
                             name, type);
    }
    if (input->description.kind == GSO_INPUT_TEXTURE) {
        return assign_units(job, input);
    }
    job->gl->api.GetUniformiv(job->program->name, input->location, &input->binding);
    return check_fixed_binding(job, input, name);
}

/* The uniform blocks are the first inputs, so a block's index is its input's. */
static gso_result reflect_uniform(reflection *job, GLuint index)
{
    char name[NAME_SIZE] = "";
    GLenum type = GL_NONE;
    gso_gl_input input = {0};
    job->gl->api.GetActiveUniform(job->program->name, index, sizeof name, NULL,
                                  &input.description.count, &type, name);
    if (strncmp(name, "gl_", 3) == 0 || strcmp(name, "gso_target_convention") == 0) {
        return GSO_OK;
    }
    strip_first_element(name);

    const GLint block = uniform_value(job, index, GL_UNIFORM_BLOCK_INDEX);
    if (block < 0) {
        GSO_TRY(describe_loose_uniform(job, type, name, &input));
        return add_input(job, input, name);
    }
    classify_value(type, &input);
    input.description.kind = GSO_INPUT_BLOCK_MEMBER;
    input.description.block = job->program->inputs[block].description.name;
    input.description.offset = (size_t)uniform_value(job, index, GL_UNIFORM_OFFSET);
    input.description.array_stride = (size_t)uniform_value(job, index, GL_UNIFORM_ARRAY_STRIDE);
    input.description.matrix_stride = (size_t)uniform_value(job, index, GL_UNIFORM_MATRIX_STRIDE);
    return add_input(job, input, name);
}

static gso_result reflect_attribute(reflection *job, GLuint index)
{
    char name[NAME_SIZE] = "";
    GLenum type = GL_NONE;
    gso_gl_input input = {.description.kind = GSO_INPUT_ATTRIBUTE};
    job->gl->api.GetActiveAttrib(job->program->name, index, sizeof name, NULL,
                                 &input.description.count, &type, name);
    if (strncmp(name, "gl_", 3) == 0) {
        return GSO_OK;
    }
    input.location = job->gl->api.GetAttribLocation(job->program->name, name);
    if (!classify_value(type, &input) || input.description.type >= GSO_VALUE_MAT2 ||
        input.description.count != 1) {
        return gso_error_set(job->error, GSO_ERROR_UNSUPPORTED,
                             "vertex input \"%s\" must be a scalar or a vector", name);
    }
    if (input.location < 0 || input.location >= GSO_MAX_VERTEX_ATTRIBUTES) {
        return gso_error_set(job->error, GSO_ERROR_LIMIT,
                             "vertex input \"%s\" is past the limit of %d", name,
                             GSO_MAX_VERTEX_ATTRIBUTES);
    }
    return add_input(job, input, name);
}

static gso_result reflect_each(reflection *job, GLenum count_query,
                               gso_result (*reflect)(reflection *, GLuint))
{
    GLint count = 0;
    job->gl->api.GetProgramiv(job->program->name, count_query, &count);
    for (GLuint index = 0; index < (GLuint)count; index++) {
        GSO_TRY(reflect(job, index));
    }
    return GSO_OK;
}

gso_result gso_gl_program_reflect(gso_gl *gl, gso_gl_program *program, bool is_compute,
                                  gso_error *error)
{
    reflection job = {.gl = gl, .program = program, .error = error};
    gso_gl_use_program(gl, program->name);
    program->convention_location =
        gl->api.GetUniformLocation(program->name, "gso_target_convention");
    GSO_TRY(reflect_uniform_blocks(&job));
    GSO_TRY(reflect_each(&job, GL_ACTIVE_UNIFORMS, reflect_uniform));
    if (gl->capabilities.compute) {
        GSO_TRY(reflect_storage_blocks(&job));
    }
    if (!is_compute) {
        return reflect_each(&job, GL_ACTIVE_ATTRIBUTES, reflect_attribute);
    }
    gl->api.GetProgramiv(program->name, GL_COMPUTE_WORK_GROUP_SIZE, program->group_size);
    return GSO_OK;
}
