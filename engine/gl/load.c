/* Loading a GL context's functions, and letting go of it. */
#include "base/error.h"
#include "base/memory.h"
#include "gl/internal.h"

#include <string.h>

gso_gl *gso_gl_create(const gso_gl_desc *desc)
{
    gso_gl *gl = gso_allocate_zeroed(desc->allocator, 1, sizeof *gl);
    if (gl) {
        gl->desc = *desc;
        gl->lost = true;
    }
    return gl;
}

void gso_gl_destroy(gso_gl *gl)
{
    if (gl) {
        gso_deallocate(gl->desc.allocator, gl);
    }
}

static GLADapiproc load_function(void *user, const char *name)
{
    const gso_gl *gl = user;
    return (GLADapiproc)gl->desc.get_proc_address(name);
}

static const char *read_version_string(gso_gl *gl)
{
    const PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)load_function(gl, "glGetString");
    return get_string ? (const char *)get_string(GL_VERSION) : NULL;
}

gso_result gso_gl_load(gso_gl *gl, gso_error *error)
{
    const char *version = read_version_string(gl);
    if (!version) {
        return gso_error_set(error, GSO_ERROR_PLATFORM,
                             "no GL context is current on this thread, or get_proc_address does "
                             "not load core functions such as glGetString");
    }

    /* Each of glad's loaders "succeeds" on the other API, so the version string decides. */
    const bool is_es = strncmp(version, "OpenGL ES", strlen("OpenGL ES")) == 0;
    memset(&gl->api, 0, sizeof gl->api);
    const int loaded = is_es ? gladLoadGLES2ContextUserPtr(&gl->api, load_function, gl)
                             : gladLoadGLContextUserPtr(&gl->api, load_function, gl);
    gl->version = GLAD_VERSION_MAJOR(loaded) * 10 + GLAD_VERSION_MINOR(loaded);
    if (gl->version < (is_es ? 30 : 33)) {
        return gso_error_set(error, GSO_ERROR_UNSUPPORTED,
                             "Gesso needs OpenGL 3.3 or OpenGL ES 3.0, and this context is \"%s\"",
                             version);
    }

    gl->driver = is_es ? 0 : GSO_GL_DESKTOP;
    gl->lost = false;
    gl->compiler_threads_started = false;
    gl->vertex_array = 0;
    gl->resolver = (gso_gl_program){0};
    memset(gl->scratch_framebuffers, 0, sizeof gl->scratch_framebuffers);
    gl->host.saved = false;
    gso_gl_clear_errors(gl);
    gso_gl_detect_features(gl);
    gso_gl_detect_capabilities(gl);
    gso_gl_detect_formats(gl);
    gso_gl_forget_state(gl);
    return GSO_OK;
}

void gso_gl_unload(gso_gl *gl)
{
    if (!gl->lost) {
        gso_gl_program_delete(gl, &gl->resolver);
        gl->api.DeleteVertexArrays(1, &gl->vertex_array);
        gl->api.DeleteFramebuffers(GSO_SCRATCH_COUNT, gl->scratch_framebuffers);
        gso_gl_note_deleted(gl, GL_VERTEX_ARRAY, gl->vertex_array);
        for (int scratch = 0; scratch < GSO_SCRATCH_COUNT; scratch++) {
            gso_gl_note_deleted(gl, GL_FRAMEBUFFER, gl->scratch_framebuffers[scratch]);
        }
        if (!gl->host.saved && gso_gl_has(gl, GSO_GL_DEBUG_OUTPUT)) {
            gl->api.DebugMessageCallback(NULL, NULL);
        }
        gso_gl_restore_host_state(gl);
    }
    gl->lost = true;
}
