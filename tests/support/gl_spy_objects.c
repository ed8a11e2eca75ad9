/* Counts GL objects, since no tool reports those that leak. */
#include "gl_spy_internal.h"

#include <string.h>

static _Thread_local int live_objects;

int gl_spy_live_objects(void)
{
    return live_objects;
}

void gl_spy_forget_objects(void)
{
    live_objects = 0;
}

static void count_deletions(GLsizei count, const GLuint *names)
{
    for (GLsizei index = 0; index < count; index++) {
        live_objects -= names[index] != 0;
    }
}

#define SPY_ON_NAMES(Kind)                                                                         \
    static void GLAD_API_PTR spy_Gen##Kind(GLsizei count, GLuint *names)                           \
    {                                                                                              \
        REAL(PFNGLGENBUFFERSPROC, glGen##Kind)(count, names);                                      \
        live_objects += count;                                                                     \
    }                                                                                              \
    static void GLAD_API_PTR spy_Delete##Kind(GLsizei count, const GLuint *names)                  \
    {                                                                                              \
        REAL(PFNGLDELETEBUFFERSPROC, glDelete##Kind)(count, names);                                \
        count_deletions(count, names);                                                             \
    }

SPY_ON_NAMES(Buffers)
SPY_ON_NAMES(Textures)
SPY_ON_NAMES(Samplers)
SPY_ON_NAMES(Framebuffers)
SPY_ON_NAMES(Renderbuffers)
SPY_ON_NAMES(VertexArrays)
SPY_ON_NAMES(Queries)

static GLuint GLAD_API_PTR spy_CreateProgram(void)
{
    live_objects++;
    return REAL(PFNGLCREATEPROGRAMPROC, glCreateProgram)();
}

static void GLAD_API_PTR spy_DeleteProgram(GLuint name)
{
    count_deletions(1, &name);
    REAL(PFNGLDELETEPROGRAMPROC, glDeleteProgram)(name);
}

static GLuint GLAD_API_PTR spy_CreateShader(GLenum kind)
{
    live_objects++;
    return REAL(PFNGLCREATESHADERPROC, glCreateShader)(kind);
}

static void GLAD_API_PTR spy_DeleteShader(GLuint name)
{
    count_deletions(1, &name);
    REAL(PFNGLDELETESHADERPROC, glDeleteShader)(name);
}

static GLsync GLAD_API_PTR spy_FenceSync(GLenum condition, GLbitfield flags)
{
    live_objects++;
    return REAL(PFNGLFENCESYNCPROC, glFenceSync)(condition, flags);
}

static void GLAD_API_PTR spy_DeleteSync(GLsync fence)
{
    live_objects -= fence != NULL;
    REAL(PFNGLDELETESYNCPROC, glDeleteSync)(fence);
}

gso_gl_function gl_spy_find_object_function(const char *name)
{
    static const gl_spy_entry entries[] = {
        SPIED(GenBuffers),      SPIED(DeleteBuffers),       SPIED(GenTextures),
        SPIED(DeleteTextures),  SPIED(GenSamplers),         SPIED(DeleteSamplers),
        SPIED(GenFramebuffers), SPIED(DeleteFramebuffers),  SPIED(GenRenderbuffers),
        SPIED(GenVertexArrays), SPIED(DeleteRenderbuffers), SPIED(DeleteVertexArrays),
        SPIED(GenQueries),      SPIED(DeleteQueries),       SPIED(CreateProgram),
        SPIED(DeleteProgram),   SPIED(CreateShader),        SPIED(DeleteShader),
        SPIED(FenceSync),       SPIED(DeleteSync),
    };
    for (int index = 0; index < GSO_COUNT(entries); index++) {
        if (strcmp(entries[index].name, name) == 0) {
            return entries[index].function;
        }
    }
    return NULL;
}
