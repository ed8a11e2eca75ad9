#include "host.h"

#include "gl_spy.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The host uses whichever device and API the profile and GESSO_DEVICE give a headless context. */
static void find_display(host *game)
{
    gso_context *probe = gso_headless_create(&(gso_headless_desc){0}, NULL);
    assert_ok(probe, gso_context_check(probe));
    game->display = eglGetCurrentDisplay();
    game->is_es = gso_context_capabilities(probe)->profile >= GSO_PROFILE_GLES;
    GLint major = 0;
    GLint minor = 0;
    const PFNGLGETINTEGERVPROC get = (PFNGLGETINTEGERVPROC)eglGetProcAddress("glGetIntegerv");
    get(GL_MAJOR_VERSION, &major);
    get(GL_MINOR_VERSION, &minor);
    game->version = major * 10 + minor;
    gso_context_destroy(probe);
}

void host_create_gl_context(host *game)
{
    const EGLint profile = game->is_compatibility ? EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT
                                                  : EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT;
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                 game->version / 10,
                                 EGL_CONTEXT_MINOR_VERSION,
                                 game->version % 10,
                                 game->is_es ? EGL_NONE : EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                 profile,
                                 EGL_NONE};
    assert_true(eglBindAPI(game->is_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API));
    game->gl_context =
        eglCreateContext(game->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    assert_true(eglMakeCurrent(game->display, EGL_NO_SURFACE, EGL_NO_SURFACE, game->gl_context));
    assert_true((game->is_es ? gladLoadGLES2 : gladLoadGL)(eglGetProcAddress));
    gl_spy_reset();
}

bool host_create_window(host *game, int width, int height)
{
    const EGLint wanted[] = {EGL_SURFACE_TYPE,
                             EGL_PBUFFER_BIT,
                             EGL_RENDERABLE_TYPE,
                             game->is_es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT,
                             EGL_DEPTH_SIZE,
                             24,
                             EGL_STENCIL_SIZE,
                             8,
                             EGL_NONE};
    EGLConfig config = NULL;
    EGLint count = 0;
    if (!eglChooseConfig(game->display, wanted, &config, 1, &count) || count == 0) {
        return false;
    }
    EGLSurface surface = eglCreatePbufferSurface(
        game->display, config, (const EGLint[]){EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE});
    game->window = surface;
    return surface && eglMakeCurrent(game->display, surface, surface, game->gl_context);
}

void host_destroy_gl_context(host *game)
{
    eglMakeCurrent(game->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (game->window) {
        eglDestroySurface(game->display, game->window);
    }
    game->window = NULL;
    if (game->gl_context) {
        eglDestroyContext(game->display, game->gl_context);
    }
    game->gl_context = NULL;
}

static void *reallocate(void *user, void *memory, size_t size)
{
    host *game = user;
    game->live_allocations += !memory;
    return realloc(memory, size);
}

static void deallocate(void *user, void *memory)
{
    host *game = user;
    game->live_allocations--;
    free(memory);
}

static void write_log(void *user, gso_log_level level, const char *message)
{
    host *game = user;
    const size_t length = strlen(game->log);
    if (level >= GSO_LOG_WARNING) {
        snprintf(game->log + length, sizeof game->log - length, "%s\n", message);
    }
}

gso_context *host_adopt(host *game, gso_context_desc desc)
{
    gso_context_destroy(game->ctx);
    desc.get_proc_address = gl_spy_get_proc_address;
    desc.allocator = (gso_allocator){reallocate, deallocate, game};
    desc.logger = (gso_logger){write_log, game};
    gso_error error;
    game->ctx = gso_context_create(&desc, &error);
    assert_string_equal(error.message, "");
    return game->ctx;
}

int host_set_up(void **state)
{
    host *game = calloc(1, sizeof *game);
    *state = game;
    find_display(game);
    host_create_gl_context(game);
    host_adopt(game, (gso_context_desc){0});
    return 0;
}

int host_tear_down(void **state)
{
    host *game = *state;
    gso_context_destroy(game->ctx);
    const GLenum error = game->gl_context ? glGetError() : GL_NO_ERROR;
    const int objects = game->gl_context ? gl_spy_live_objects() : 0;
    const bool clean =
        !error && !objects && !game->live_allocations && !strstr(game->log, "driver: ");
    if (!clean) {
        print_error("GL error 0x%X; %d GL objects and %d allocations leaked; log:\n%s", error,
                    objects, game->live_allocations, game->log);
    }
    host_destroy_gl_context(game);
    free(game);
    return clean ? 0 : -1;
}

GLuint host_create_program(const host *game, const char *vertex, const char *fragment)
{
    const GLuint program = glCreateProgram();
    for (int stage = 0; stage < 2; stage++) {
        const char *parts[] = {game->is_es ? "#version 300 es\nprecision highp float;\n"
                                           : "#version 330\n",
                               stage == 0 ? vertex : fragment};
        const GLuint shader = glCreateShader(stage == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(shader, 2, parts, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    assert_true(linked);
    return program;
}

GLuint host_create_texture(GLenum format, int width, int height)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 NULL);
    return texture;
}

GLuint host_create_framebuffer(GLuint color_texture, GLenum depth_format, int width, int height)
{
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, color_texture, 0);
    if (depth_format != 0) {
        GLuint depth = 0;
        glGenRenderbuffers(1, &depth);
        glBindRenderbuffer(GL_RENDERBUFFER, depth);
        glRenderbufferStorage(GL_RENDERBUFFER, depth_format, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
    }
    assert_int_equal(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
    return framebuffer;
}
