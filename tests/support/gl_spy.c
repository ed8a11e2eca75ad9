/* Records work, and injects faults. */
#include "gl_spy_internal.h"

#include <string.h>

static _Thread_local struct {
    uint64_t call_count;
    unsigned barrier_bits;
    GLenum draw_status_at_read;
    gl_spy_upload_fn watcher;
    void *watcher_user;
    int allocations_until_failure; /* plus one; 0 for no failure */
    bool allocation_failed;
    GLenum pending_error;
    bool fakes_reset;
    bool fakes_hang;
    const char *hidden_extension;
    gl_spy_intercept_fn intercept;
} spy;

gso_gl_function gl_spy_real(const char *name)
{
    spy.call_count++;
    return gso_headless_get_proc_address(name);
}

void gl_spy_stop_faults(void)
{
    spy.watcher = NULL;
    spy.allocations_until_failure = 0;
    spy.pending_error = GL_NO_ERROR;
    spy.fakes_reset = false;
    spy.fakes_hang = false;
}

void gl_spy_reset(void)
{
    gl_spy_forget_objects();
    spy.call_count = 0;
    spy.draw_status_at_read = 0;
    spy.barrier_bits = 0;
}

uint64_t gl_spy_call_count(void)
{
    return spy.call_count;
}

unsigned gl_spy_take_barrier_bits(void)
{
    const unsigned bits = spy.barrier_bits;
    spy.barrier_bits = 0;
    return bits;
}

unsigned gl_spy_draw_status_at_read(void)
{
    return spy.draw_status_at_read;
}

void gl_spy_watch_uploads(gl_spy_upload_fn watcher, void *user)
{
    spy.watcher = watcher;
    spy.watcher_user = user;
}

bool gl_spy_fail_allocation(int index)
{
    const bool happened = spy.allocation_failed;
    spy.allocation_failed = false;
    spy.allocations_until_failure = index + 1;
    return happened;
}

void gl_spy_fake_reset(bool enabled)
{
    spy.fakes_reset = enabled;
}

void gl_spy_fake_hang(bool enabled)
{
    spy.fakes_hang = enabled;
}

void gl_spy_hide_extension(const char *name)
{
    spy.hidden_extension = name;
}

void gl_spy_intercept(gl_spy_intercept_fn intercept)
{
    spy.intercept = intercept;
}

static GLenum GLAD_API_PTR spy_GetError(void)
{
    const GLenum injected = spy.pending_error;
    spy.pending_error = GL_NO_ERROR;
    return injected != GL_NO_ERROR ? injected : REAL(PFNGLGETERRORPROC, glGetError)();
}

unsigned gl_spy_take_error(void)
{
    return spy_GetError();
}

static bool may_allocate(void)
{
    if (spy.allocations_until_failure == 0 || --spy.allocations_until_failure > 0) {
        return true;
    }
    spy.allocation_failed = true;
    spy.pending_error = GL_OUT_OF_MEMORY;
    return false;
}

static void report_upload(GLenum target, GLintptr offset, GLsizeiptr size, bool orphans)
{
    GLint buffer = 0;
    if (spy.watcher && target == GL_COPY_WRITE_BUFFER) {
        REAL(PFNGLGETINTEGERVPROC, glGetIntegerv)(GL_COPY_WRITE_BUFFER_BINDING, &buffer);
        spy.watcher(spy.watcher_user, (unsigned)buffer, (size_t)offset, (size_t)size, orphans);
    }
}

static void GLAD_API_PTR spy_BufferData(GLenum target, GLsizeiptr size, const void *data,
                                        GLenum use)
{
    report_upload(target, 0, size, true);
    if (may_allocate()) {
        REAL(PFNGLBUFFERDATAPROC, glBufferData)(target, size, data, use);
    }
}

static void GLAD_API_PTR spy_BufferSubData(GLenum target, GLintptr offset, GLsizeiptr size,
                                           const void *data)
{
    report_upload(target, offset, size, false);
    REAL(PFNGLBUFFERSUBDATAPROC, glBufferSubData)(target, offset, size, data);
}

static void *GLAD_API_PTR spy_MapBufferRange(GLenum target, GLintptr offset, GLsizeiptr size,
                                             GLbitfield access)
{
    if (access & GL_MAP_UNSYNCHRONIZED_BIT) {
        report_upload(target, offset, size, false);
    }
    return REAL(PFNGLMAPBUFFERRANGEPROC, glMapBufferRange)(target, offset, size, access);
}

static void GLAD_API_PTR spy_BufferStorage(GLenum target, GLsizeiptr size, const void *data,
                                           GLbitfield flags)
{
    if (may_allocate()) {
        REAL(PFNGLBUFFERSTORAGEPROC, glBufferStorage)(target, size, data, flags);
    }
}

static void GLAD_API_PTR spy_BufferStorageEXT(GLenum target, GLsizeiptr size, const void *data,
                                              GLbitfield flags)
{
    if (may_allocate()) {
        REAL(PFNGLBUFFERSTORAGEPROC, glBufferStorageEXT)(target, size, data, flags);
    }
}

static void GLAD_API_PTR spy_TexStorage2D(GLenum target, GLsizei levels, GLenum format,
                                          GLsizei width, GLsizei height)
{
    if (may_allocate()) {
        REAL(PFNGLTEXSTORAGE2DPROC, glTexStorage2D)(target, levels, format, width, height);
    }
}

static void GLAD_API_PTR spy_TexStorage3D(GLenum target, GLsizei levels, GLenum format,
                                          GLsizei width, GLsizei height, GLsizei depth)
{
    if (may_allocate()) {
        REAL(PFNGLTEXSTORAGE3DPROC, glTexStorage3D)(target, levels, format, width, height, depth);
    }
}

static void GLAD_API_PTR spy_TexImage2D(GLenum target, GLint level, GLint format, GLsizei width,
                                        GLsizei height, GLint border, GLenum layout, GLenum type,
                                        const void *pixels)
{
    if (may_allocate()) {
        const PFNGLTEXIMAGE2DPROC define = REAL(PFNGLTEXIMAGE2DPROC, glTexImage2D);
        define(target, level, format, width, height, border, layout, type, pixels);
    }
}

static void GLAD_API_PTR spy_RenderbufferStorageMultisample(GLenum target, GLsizei samples,
                                                            GLenum format, GLsizei width,
                                                            GLsizei height)
{
    if (may_allocate()) {
        const PFNGLRENDERBUFFERSTORAGEMULTISAMPLEPROC define =
            REAL(PFNGLRENDERBUFFERSTORAGEMULTISAMPLEPROC, glRenderbufferStorageMultisample);
        define(target, samples, format, width, height);
    }
}

static void GLAD_API_PTR spy_MemoryBarrier(GLbitfield bits)
{
    spy.barrier_bits |= bits;
    REAL(PFNGLMEMORYBARRIERPROC, glMemoryBarrier)(bits);
}

static GLenum GLAD_API_PTR spy_ClientWaitSync(GLsync fence, GLbitfield flags, GLuint64 timeout)
{
    const GLenum status = REAL(PFNGLCLIENTWAITSYNCPROC, glClientWaitSync)(fence, flags, timeout);
    return spy.fakes_hang ? GL_TIMEOUT_EXPIRED : status;
}

static GLenum GLAD_API_PTR spy_GetGraphicsResetStatus(void)
{
    spy.call_count++;
    return spy.fakes_reset ? GL_UNKNOWN_CONTEXT_RESET : GL_NO_ERROR;
}

static const GLubyte *GLAD_API_PTR spy_GetStringi(GLenum name, GLuint index)
{
    const GLubyte *string = REAL(PFNGLGETSTRINGIPROC, glGetStringi)(name, index);
    const bool hidden =
        string && spy.hidden_extension && strstr(spy.hidden_extension, (const char *)string);
    return hidden ? (const GLubyte *)"GL_hidden" : string;
}

static void GLAD_API_PTR spy_DrawArraysInstanced(GLenum mode, GLint first, GLsizei count,
                                                 GLsizei instances)
{
    REAL(PFNGLDRAWARRAYSINSTANCEDPROC, glDrawArraysInstanced)(mode, first, count, instances);
}

static void GLAD_API_PTR spy_ReadPixels(GLint x, GLint y, GLsizei width, GLsizei height,
                                        GLenum layout, GLenum type, void *pixels)
{
    spy.draw_status_at_read =
        REAL(PFNGLCHECKFRAMEBUFFERSTATUSPROC, glCheckFramebufferStatus)(GL_DRAW_FRAMEBUFFER);
    REAL(PFNGLREADPIXELSPROC, glReadPixels)(x, y, width, height, layout, type, pixels);
}

gso_gl_function gl_spy_get_proc_address(const char *name)
{
    static const gl_spy_entry entries[] = {
        SPIED(GetError),         SPIED(BufferData),
        SPIED(BufferSubData),    SPIED(BufferStorage),
        SPIED(BufferStorageEXT), SPIED(TexStorage2D),
        SPIED(TexStorage3D),     SPIED(TexImage2D),
        SPIED(MemoryBarrier),    SPIED(RenderbufferStorageMultisample),
        SPIED(ClientWaitSync),   SPIED(GetStringi),
        SPIED(ReadPixels),       SPIED(DrawArraysInstanced),
        SPIED(CompileShader),    SPIED(LinkProgram),
        SPIED(MapBufferRange),
    };
    const gso_gl_function intercepted = spy.intercept ? spy.intercept(name) : NULL;
    if (intercepted) {
        return intercepted;
    }
    if (strncmp(name, "glGetGraphicsResetStatus", strlen("glGetGraphicsResetStatus")) == 0) {
        return (gso_gl_function)spy_GetGraphicsResetStatus;
    }
    for (int index = 0; index < GSO_COUNT(entries); index++) {
        if (strcmp(entries[index].name, name) == 0) {
            return entries[index].function;
        }
    }
    const gso_gl_function counted = gl_spy_find_object_function(name);
    return counted ? counted : gso_headless_get_proc_address(name);
}
