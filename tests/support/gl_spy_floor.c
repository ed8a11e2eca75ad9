/* Holds each program in a floor's dialect to the counts that GL 3.3 or ES 3.0 promises, since every
 * driver at hand allows more. It asks through program interfaces, so it needs GL 4.3 or ES 3.1. */
#include "gl_spy_internal.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_TEXTURES_IN_A_STAGE = 16,
    MAX_ATTRIBUTES = 16,
    MAX_ES_VARYING_VECTORS = 15,
    MAX_GL_VARYING_COMPONENTS = 60
};

static _Thread_local char excess[128];

const char *gl_spy_take_excess(void)
{
    static _Thread_local char taken[sizeof excess];
    memcpy(taken, excess, sizeof taken);
    excess[0] = '\0';
    return taken[0] != '\0' ? taken : NULL;
}

static void check_count(int count, int limit, const char *what)
{
    if (count > limit) {
        snprintf(excess, sizeof excess, "a program has %d %s, and its profile promises %d", count,
                 what, limit);
    }
}

static bool has_program_interfaces(void)
{
    GLint major = 0;
    GLint minor = 0;
    REAL(PFNGLGETINTEGERVPROC, glGetIntegerv)(GL_MAJOR_VERSION, &major);
    REAL(PFNGLGETINTEGERVPROC, glGetIntegerv)(GL_MINOR_VERSION, &minor);
    const char *version = (const char *)REAL(PFNGLGETSTRINGPROC, glGetString)(GL_VERSION);
    return version && major * 10 + minor >= (strstr(version, "OpenGL ES") ? 31 : 43);
}

static bool is_linked(GLuint program)
{
    GLint linked = GL_FALSE;
    REAL(PFNGLGETPROGRAMIVPROC, glGetProgramiv)(program, GL_LINK_STATUS, &linked);
    return linked;
}

static GLuint resource_count(GLuint program, GLenum list)
{
    GLint count = 0;
    const PFNGLGETPROGRAMINTERFACEIVPROC ask =
        REAL(PFNGLGETPROGRAMINTERFACEIVPROC, glGetProgramInterfaceiv);
    ask(program, list, GL_ACTIVE_RESOURCES, &count);
    return (GLuint)count;
}

static GLint resource_value(GLuint program, GLenum list, GLuint index, GLenum property)
{
    GLint value = 0;
    const PFNGLGETPROGRAMRESOURCEIVPROC ask =
        REAL(PFNGLGETPROGRAMRESOURCEIVPROC, glGetProgramResourceiv);
    ask(program, list, index, 1, &property, 1, NULL, &value);
    return value;
}

typedef struct shape {
    int components;
    int vectors;
} shape;

/* All zero for a sampler. */
static shape shape_of(GLint type)
{
    static const GLint by_components[4][7] = {
        {GL_FLOAT, GL_INT, GL_UNSIGNED_INT, GL_BOOL},
        {GL_FLOAT_VEC2, GL_INT_VEC2, GL_UNSIGNED_INT_VEC2, GL_BOOL_VEC2, GL_FLOAT_MAT2,
         GL_FLOAT_MAT3x2, GL_FLOAT_MAT4x2},
        {GL_FLOAT_VEC3, GL_INT_VEC3, GL_UNSIGNED_INT_VEC3, GL_BOOL_VEC3, GL_FLOAT_MAT2x3,
         GL_FLOAT_MAT3, GL_FLOAT_MAT4x3},
        {GL_FLOAT_VEC4, GL_INT_VEC4, GL_UNSIGNED_INT_VEC4, GL_BOOL_VEC4, GL_FLOAT_MAT2x4,
         GL_FLOAT_MAT3x4, GL_FLOAT_MAT4},
    };
    static const int vectors[7] = {1, 1, 1, 1, 2, 3, 4};
    for (int row = 0; row < GSO_COUNT(by_components); row++) {
        for (int column = 0; column < GSO_COUNT(vectors); column++) {
            if (by_components[row][column] == type) {
                return (shape){row + 1, vectors[column]};
            }
        }
    }
    return (shape){0};
}

static int count_textures(GLuint program, GLenum stage)
{
    int count = 0;
    for (GLuint index = resource_count(program, GL_UNIFORM); index-- > 0;) {
        if (shape_of(resource_value(program, GL_UNIFORM, index, GL_TYPE)).vectors == 0 &&
            resource_value(program, GL_UNIFORM, index, stage)) {
            count += resource_value(program, GL_UNIFORM, index, GL_ARRAY_SIZE);
        }
    }
    return count;
}

/* Counts the first stage's input vectors by their number of components. */
static void count_inputs(GLuint program, bool with_built_ins, int vectors[5])
{
    const PFNGLGETPROGRAMRESOURCENAMEPROC get_name =
        REAL(PFNGLGETPROGRAMRESOURCENAMEPROC, glGetProgramResourceName);
    for (GLuint index = resource_count(program, GL_PROGRAM_INPUT); index-- > 0;) {
        char start[sizeof "gl_"] = "";
        get_name(program, GL_PROGRAM_INPUT, index, sizeof start, NULL, start);
        if (with_built_ins || strcmp(start, "gl_") != 0) {
            const shape input = shape_of(resource_value(program, GL_PROGRAM_INPUT, index, GL_TYPE));
            vectors[input.components] +=
                input.vectors * resource_value(program, GL_PROGRAM_INPUT, index, GL_ARRAY_SIZE);
        }
    }
}

/* ES never splits a vector between two rows of four, and scalars fill the gaps. */
static int packed_rows(const int vectors[5])
{
    const int gaps = vectors[3] + vectors[2] % 2 * 2;
    const int scalars = vectors[1] > gaps ? vectors[1] - gaps : 0;
    return vectors[4] + vectors[3] + (vectors[2] + 1) / 2 + (scalars + 3) / 4;
}

/* A program lists only the inputs of its first stage, so the fragment shader is linked alone. */
static void check_varyings(GLuint fragment_shader, bool es)
{
    const GLuint alone = REAL(PFNGLCREATEPROGRAMPROC, glCreateProgram)();
    REAL(PFNGLPROGRAMPARAMETERIPROC, glProgramParameteri)(alone, GL_PROGRAM_SEPARABLE, GL_TRUE);
    REAL(PFNGLATTACHSHADERPROC, glAttachShader)(alone, fragment_shader);
    REAL(PFNGLLINKPROGRAMPROC, glLinkProgram)(alone);
    int vectors[5] = {0};
    if (is_linked(alone)) {
        count_inputs(alone, es, vectors);
    }
    REAL(PFNGLDELETEPROGRAMPROC, glDeleteProgram)(alone);
    if (es) {
        check_count(packed_rows(vectors), MAX_ES_VARYING_VECTORS, "varying vectors");
    } else {
        check_count(vectors[1] + 2 * vectors[2] + 3 * vectors[3] + 4 * vectors[4],
                    MAX_GL_VARYING_COMPONENTS, "varying components");
    }
}

/* 0 if there is none. */
static GLuint find_fragment_shader(GLuint program)
{
    GLuint shaders[2] = {0};
    GLsizei count = 0;
    REAL(PFNGLGETATTACHEDSHADERSPROC, glGetAttachedShaders)(program, 2, &count, shaders);
    for (GLsizei index = 0; index < count; index++) {
        GLint stage = 0;
        REAL(PFNGLGETSHADERIVPROC, glGetShaderiv)(shaders[index], GL_SHADER_TYPE, &stage);
        if (stage == GL_FRAGMENT_SHADER) {
            return shaders[index];
        }
    }
    return 0;
}

void GLAD_API_PTR spy_LinkProgram(GLuint program)
{
    REAL(PFNGLLINKPROGRAMPROC, glLinkProgram)(program);
    const GLuint fragment_shader = find_fragment_shader(program);
    char version[sizeof "#version 300"] = "";
    if (fragment_shader != 0) {
        REAL(PFNGLGETSHADERSOURCEPROC, glGetShaderSource)
        (fragment_shader, sizeof version, NULL, version);
    }
    const bool es = strcmp(version, "#version 300") == 0;
    if ((!es && strcmp(version, "#version 330") != 0) || !has_program_interfaces() ||
        !is_linked(program)) {
        return;
    }
    check_count(count_textures(program, GL_REFERENCED_BY_VERTEX_SHADER), MAX_TEXTURES_IN_A_STAGE,
                "vertex textures");
    check_count(count_textures(program, GL_REFERENCED_BY_FRAGMENT_SHADER), MAX_TEXTURES_IN_A_STAGE,
                "fragment textures");
    int vectors[5] = {0};
    count_inputs(program, false, vectors);
    check_count(vectors[1] + vectors[2] + vectors[3] + vectors[4], MAX_ATTRIBUTES, "attributes");
    check_varyings(fragment_shader, es);
}

bool gl_spy_checks_the_floor(void)
{
    return has_program_interfaces();
}
