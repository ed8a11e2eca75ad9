#include "base/memory.h"
#include "base/numbers.h"
#include "gl/internal.h"

#include <math.h>
#include <string.h>

#ifdef __EMSCRIPTEN__
/* WebGL2 has this in place of mapping, and ES's function table has no entry for it. */
#undef glGetBufferSubData
void glGetBufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, void *data);
#endif

static GLenum bind_for_writing(gso_gl *gl, const gso_gl_buffer *buffer)
{
    assert(!gl->lost && buffer->name != 0);
    gso_gl_bind_buffer(gl, GSO_SLOT_COPY_WRITE, buffer->name);
    return GL_COPY_WRITE_BUFFER;
}

static bool is_nvidia(const gso_gl *gl)
{
    return strstr(gl->capabilities.vendor, "NVIDIA") != NULL;
}

/* NVIDIA's driver 580 can do a small write at once, before a copy that was given earlier. Neither
 * a barrier nor glWaitSync orders the two. */
void gso_gl_buffer_note_copy(gso_gl *gl, gso_gl_buffer *destination)
{
    if (destination->use != GSO_GL_BUFFER_READBACK && is_nvidia(gl)) {
        gso_gl_fence_delete(gl, &destination->copied);
        destination->copied = gso_gl_fence_insert(gl);
    }
}

static void await_copy(gso_gl *gl, gso_gl_buffer *buffer)
{
    if (buffer->copied) {
        gso_gl_fence_wait(gl, buffer->copied, INFINITY);
        gso_gl_fence_delete(gl, &buffer->copied);
    }
}

gso_result gso_gl_buffer_orphan(gso_gl *gl, gso_gl_buffer *buffer, const void *data)
{
    assert(!buffer->mapped);
    static const GLenum hints[] = {
        [GSO_GL_BUFFER_STATIC] = GL_STATIC_DRAW,
        [GSO_GL_BUFFER_DYNAMIC] = GL_DYNAMIC_DRAW,
        [GSO_GL_BUFFER_STREAM] = GL_STREAM_DRAW,
        [GSO_GL_BUFFER_READBACK] = GL_STREAM_READ,
    };
    const GLenum target = bind_for_writing(gl, buffer);
    await_copy(gl, buffer);
    gl->api.BufferData(target, (GLsizeiptr)buffer->size, data, hints[buffer->use]);
    return gso_gl_check(gl);
}

static bool is_persistent(const gso_gl *gl, const gso_gl_buffer *buffer)
{
    return gl->capabilities.persistent_mapping &&
           (buffer->use == GSO_GL_BUFFER_STREAM || buffer->use == GSO_GL_BUFFER_READBACK);
}

static gso_result allocate_mapped(gso_gl *gl, gso_gl_buffer *buffer)
{
    const bool reading = buffer->use == GSO_GL_BUFFER_READBACK;
    const GLbitfield access = (reading ? GL_MAP_READ_BIT : GL_MAP_WRITE_BIT) |
                              GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    const GLenum target = bind_for_writing(gl, buffer);
    gl->api.BufferStorage(target, (GLsizeiptr)buffer->size, NULL,
                          access | (reading ? GL_CLIENT_STORAGE_BIT : 0));
    const gso_result result = gso_gl_check(gl);
    if (result != GSO_OK) {
        return result;
    }
    buffer->mapped = gl->api.MapBufferRange(target, 0, (GLsizeiptr)buffer->size, access);
    return gso_gl_swallow_errors(gl) || !buffer->mapped ? GSO_ERROR_OUT_OF_MEMORY : GSO_OK;
}

gso_result gso_gl_buffer_create(gso_gl *gl, gso_gl_buffer *buffer, const void *data,
                                const char *label)
{
    gl->api.GenBuffers(1, &buffer->name);
    if (buffer->holds_indices) {
        /* WebGL2 decides by the first binding whether a buffer may hold indices. */
        gso_gl_bind_index_buffer(gl, buffer->name);
    }
    const gso_result result = is_persistent(gl, buffer) ? allocate_mapped(gl, buffer)
                                                        : gso_gl_buffer_orphan(gl, buffer, data);
    if (result != GSO_OK) {
        gso_gl_buffer_delete(gl, buffer);
        return result;
    }
    gso_gl_label(gl, GL_BUFFER, buffer->name, label);
    return GSO_OK;
}

void gso_gl_buffer_delete(gso_gl *gl, gso_gl_buffer *buffer)
{
    gso_gl_buffer_unmap(gl, buffer);
    gso_gl_fence_delete(gl, &buffer->copied);
    if (buffer->name != 0 && !gl->lost) {
        gl->api.DeleteBuffers(1, &buffer->name);
        gso_gl_note_deleted(gl, GL_BUFFER, buffer->name);
    }
    buffer->name = 0;
    buffer->mapped = NULL;
}

bool gso_gl_buffer_inspect(gso_gl *gl, gso_gl_buffer *buffer)
{
    if (!gl->api.IsBuffer(buffer->name)) {
        return false;
    }
    GLint64 size = 0;
    gl->api.GetBufferParameteri64v(bind_for_writing(gl, buffer), GL_BUFFER_SIZE, &size);
    buffer->size = (size_t)size;
    return true;
}

static void write_by_copying(gso_gl *gl, gso_gl_buffer *buffer, size_t offset, const void *data,
                             size_t size)
{
    gso_gl_buffer staging = {.size = size};
    gl->api.GenBuffers(1, &staging.name);
    gl->api.BufferData(bind_for_writing(gl, &staging), (GLsizeiptr)size, data, GL_STREAM_COPY);
    gso_gl_buffer_copy(gl, buffer, offset, &staging, 0, size);
    gso_gl_buffer_delete(gl, &staging);
}

void gso_gl_buffer_write(gso_gl *gl, gso_gl_buffer *buffer, size_t offset, const void *data,
                         size_t size)
{
    assert(offset <= buffer->size && size <= buffer->size - offset);
    /* NVIDIA's driver 580 loses a write of part of a word to a buffer that has work pending. */
    if ((offset | size) % 4 != 0 && is_nvidia(gl)) {
        write_by_copying(gl, buffer, offset, data, size);
        return;
    }
    const GLenum target = bind_for_writing(gl, buffer);
    await_copy(gl, buffer);
    gl->api.BufferSubData(target, (GLintptr)offset, (GLsizeiptr)size, data);
}

/* Apple's driver answers glBufferSubData by waiting for all work on the buffer, whatever the range.
 * WebGL has no mapping, and the browser queues its writes. */
void gso_gl_buffer_append(gso_gl *gl, gso_gl_buffer *buffer, size_t offset, const void *data,
                          size_t size)
{
    assert(size > 0 && offset <= buffer->size && size <= buffer->size - offset);
#ifndef __EMSCRIPTEN__
    const GLenum target = bind_for_writing(gl, buffer);
    void *mapping = gl->api.MapBufferRange(target, (GLintptr)offset, (GLsizeiptr)size,
                                           GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_RANGE_BIT |
                                               GL_MAP_UNSYNCHRONIZED_BIT);
    if (mapping) {
        memcpy(mapping, data, size);
        if (gl->api.UnmapBuffer(target)) {
            return;
        }
    }
    gso_gl_swallow_errors(gl);
#endif
    gso_gl_buffer_write(gl, buffer, offset, data, size);
}

/* Uploads a few zeroes, and doubles them on the GPU. ES has no call that clears a buffer. */
void gso_gl_buffer_clear(gso_gl *gl, gso_gl_buffer *buffer, size_t offset, size_t size)
{
    static const unsigned char zeroes[4096] = {0};
    size_t cleared = gso_min_size(size, sizeof zeroes);
    gso_gl_buffer_write(gl, buffer, offset, zeroes, cleared);
    while (cleared < size) {
        const size_t step = gso_min_size(cleared, size - cleared);
        gso_gl_buffer_copy(gl, buffer, offset + cleared, buffer, offset, step);
        cleared += step;
    }
}

void gso_gl_buffer_copy(gso_gl *gl, gso_gl_buffer *destination, size_t destination_offset,
                        const gso_gl_buffer *source, size_t source_offset, size_t size)
{
    assert(source_offset + size <= source->size && destination_offset + size <= destination->size);
    gso_gl_bind_buffer(gl, GSO_SLOT_COPY_READ, source->name);
    gl->api.CopyBufferSubData(GL_COPY_READ_BUFFER, bind_for_writing(gl, destination),
                              (GLintptr)source_offset, (GLintptr)destination_offset,
                              (GLsizeiptr)size);
    gso_gl_buffer_note_copy(gl, destination);
}

gso_result gso_gl_buffer_map(gso_gl *gl, gso_gl_buffer *buffer, size_t size)
{
    assert(buffer->use == GSO_GL_BUFFER_READBACK && size <= buffer->size);
    if (buffer->mapped) {
        return GSO_OK;
    }
    const GLenum target = bind_for_writing(gl, buffer);
#ifdef __EMSCRIPTEN__
    buffer->mapped = gso_allocate(gl->desc.allocator, size, 1);
    if (buffer->mapped) {
        glGetBufferSubData(target, 0, (GLsizeiptr)size, buffer->mapped);
    }
#else
    buffer->mapped = gl->api.MapBufferRange(target, 0, (GLsizeiptr)size, GL_MAP_READ_BIT);
#endif
    const gso_result result = gso_gl_check(gl);
    return result == GSO_OK && !buffer->mapped ? GSO_ERROR_OUT_OF_MEMORY : result;
}

void gso_gl_buffer_unmap(gso_gl *gl, gso_gl_buffer *buffer)
{
    if (!buffer->mapped || is_persistent(gl, buffer)) {
        return;
    }
#ifdef __EMSCRIPTEN__
    gso_deallocate(gl->desc.allocator, buffer->mapped);
#else
    if (!gl->lost) {
        gl->api.UnmapBuffer(bind_for_writing(gl, buffer));
    }
#endif
    buffer->mapped = NULL;
}
