/* Hearing from a GL context, of errors, resets and debug output, and labelling work for its tools.
 */
#include "base/error.h"
#include "gl/internal.h"

#include <string.h>

enum {
    MAX_PENDING_ERRORS = 16, /* a lost context may report errors for ever */
    MAX_LABEL_LENGTH = 255
};

const gso_capabilities *gso_gl_capabilities(const gso_gl *gl)
{
    return &gl->capabilities;
}

bool gso_gl_is_lost(const gso_gl *gl)
{
    return gl->lost;
}

void gso_gl_mark_lost(gso_gl *gl)
{
    gl->lost = true;
}

bool gso_gl_detect_loss(gso_gl *gl)
{
    if (!gl->lost && gso_gl_has(gl, GSO_GL_RESET_STATUS) &&
        gl->api.GetGraphicsResetStatus() != GL_NO_ERROR) {
        gl->lost = true;
    }
    return gl->lost;
}

GLint gso_gl_get_integer(gso_gl *gl, GLenum name)
{
    GLint value = 0;
    gl->api.GetIntegerv(name, &value);
    return value;
}

/* The next pending error, having noted a lost context. */
static GLenum next_error(gso_gl *gl)
{
    const GLenum context_lost_webgl = 0x9242;
    const GLenum code = gl->lost ? GL_NO_ERROR : gl->api.GetError();
    if (code == GL_CONTEXT_LOST || code == context_lost_webgl) {
        gl->lost = true;
        return GL_NO_ERROR;
    }
    return code;
}

gso_result gso_gl_check(gso_gl *gl)
{
    gso_result result = GSO_OK;
    for (int count = 0; count < MAX_PENDING_ERRORS; count++) {
        const GLenum code = next_error(gl);
        if (code == GL_NO_ERROR) {
            break;
        }
        if (code == GL_OUT_OF_MEMORY) {
            result = GSO_ERROR_OUT_OF_MEMORY;
        } else {
            gso_log(gl->desc.logger, GSO_LOG_ERROR, "driver: GL error 0x%04X", code);
            result = result == GSO_OK ? GSO_ERROR_PLATFORM : result;
        }
    }
    return gl->lost ? GSO_ERROR_CONTEXT_LOST : result;
}

gso_result gso_gl_check_work(gso_gl *gl)
{
    gso_gl_detect_loss(gl);
    return gso_gl_check(gl);
}

void gso_gl_clear_errors(gso_gl *gl)
{
    for (int count = 0; count < MAX_PENDING_ERRORS; count++) {
        const GLenum code = next_error(gl);
        if (code == GL_NO_ERROR) {
            return;
        }
        gso_log(gl->desc.logger, GSO_LOG_WARNING, "the host left GL error 0x%04X pending", code);
    }
}

bool gso_gl_swallow_errors(gso_gl *gl)
{
    int count = 0;
    while (count < MAX_PENDING_ERRORS && next_error(gl) != GL_NO_ERROR) {
        count++;
    }
    return count > 0;
}

static GLsizei label_length(const char *label)
{
    const size_t length = strlen(label);
    return (GLsizei)(length < MAX_LABEL_LENGTH ? length : MAX_LABEL_LENGTH);
}

void gso_gl_label(gso_gl *gl, GLenum kind, GLuint name, const char *label)
{
    if (gso_gl_has(gl, GSO_GL_DEBUG) && label && label[0] != '\0') {
        gl->api.ObjectLabel(kind, name, label_length(label), label);
    }
}

void gso_gl_push_group(gso_gl *gl, const char *label)
{
    if (gso_gl_has(gl, GSO_GL_DEBUG)) {
        gl->api.PushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, label_length(label), label);
    }
}

void gso_gl_pop_group(gso_gl *gl)
{
    if (gso_gl_has(gl, GSO_GL_DEBUG)) {
        gl->api.PopDebugGroup();
    }
}

void GLAD_API_PTR gso_gl_debug_callback(GLenum source, GLenum type, GLuint id, GLenum severity,
                                        GLsizei length, const GLchar *message, const void *user)
{
    (void)id;
    (void)length;
    /* Compile errors are reported with their file and line instead. */
    if (source == GL_DEBUG_SOURCE_SHADER_COMPILER || type == GL_DEBUG_TYPE_PUSH_GROUP ||
        type == GL_DEBUG_TYPE_POP_GROUP) {
        return;
    }
    gso_log_level level = GSO_LOG_WARNING;
    if (type == GL_DEBUG_TYPE_ERROR) {
        level = GSO_LOG_ERROR;
    } else if (severity == GL_DEBUG_SEVERITY_NOTIFICATION || severity == GL_DEBUG_SEVERITY_LOW) {
        level = GSO_LOG_DEBUG;
    }
    const gso_gl *gl = user;
    gso_log(gl->desc.logger, level, "driver: %s", message);
}
