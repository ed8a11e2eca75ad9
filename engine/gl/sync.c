/* Barriers, fences and timestamps. */
#include "gl/internal.h"

void gso_gl_barrier(gso_gl *gl, unsigned consumers)
{
    static const GLbitfield bits[GSO_CONSUMER_COUNT] = {
        [GSO_CONSUMER_VERTICES] = GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT,
        [GSO_CONSUMER_INDICES] = GL_ELEMENT_ARRAY_BARRIER_BIT,
        [GSO_CONSUMER_UNIFORMS] = GL_UNIFORM_BARRIER_BIT,
        [GSO_CONSUMER_SAMPLER] = GL_TEXTURE_FETCH_BARRIER_BIT,
        [GSO_CONSUMER_IMAGE] = GL_SHADER_IMAGE_ACCESS_BARRIER_BIT,
        [GSO_CONSUMER_INDIRECT] = GL_COMMAND_BARRIER_BIT,
        [GSO_CONSUMER_PIXEL_BUFFER] = GL_PIXEL_BUFFER_BARRIER_BIT,
        [GSO_CONSUMER_TEXTURE_UPDATE] = GL_TEXTURE_UPDATE_BARRIER_BIT,
        [GSO_CONSUMER_BUFFER_UPDATE] = GL_BUFFER_UPDATE_BARRIER_BIT,
        [GSO_CONSUMER_FRAMEBUFFER] = GL_FRAMEBUFFER_BARRIER_BIT,
        [GSO_CONSUMER_STORAGE] = GL_SHADER_STORAGE_BARRIER_BIT,
        [GSO_CONSUMER_HOST] = GL_ALL_BARRIER_BITS,
    };
    GLbitfield barriers = 0;
    for (int consumer = 0; consumer < GSO_CONSUMER_COUNT; consumer++) {
        barriers |= consumers >> consumer & 1 ? bits[consumer] : 0;
    }
    gl->api.MemoryBarrier(barriers);
}

gso_gl_fence gso_gl_fence_insert(gso_gl *gl)
{
    return (gso_gl_fence)gl->api.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

void gso_gl_fence_delete(gso_gl *gl, gso_gl_fence *fence)
{
    if (*fence && !gl->lost) {
        gl->api.DeleteSync((GLsync)*fence);
    }
    *fence = NULL;
}

gso_result gso_gl_fence_wait(gso_gl *gl, gso_gl_fence fence, double seconds)
{
#ifdef __EMSCRIPTEN__
    /* A browser signals no fence until the next frame, but its reads wait by themselves. */
    if (seconds > 0.0) {
        return gso_gl_check(gl) == GSO_ERROR_CONTEXT_LOST ? GSO_ERROR_CONTEXT_LOST : GSO_OK;
    }
#endif
    /* Waits in slices, so that a reset is noticed in good time. */
    const double slice = 0.1;
    do {
        const double now = seconds < slice ? seconds : slice;
        const GLenum status = gl->api.ClientWaitSync((GLsync)fence, GL_SYNC_FLUSH_COMMANDS_BIT,
                                                     (GLuint64)(now * 1e9));
        if (gso_gl_detect_loss(gl) || status == GL_WAIT_FAILED) {
            gl->lost = true;
            return GSO_ERROR_CONTEXT_LOST;
        }
        if (status != GL_TIMEOUT_EXPIRED) {
            return GSO_OK;
        }
        seconds -= slice;
    } while (seconds > 0.0);
    return GSO_ERROR_TIMEOUT;
}

void gso_gl_flush(gso_gl *gl)
{
    gl->api.Flush();
}

/* GL cannot be asked. Phones have only ES, and Apple stops at GL 4.1. */
bool gso_gl_may_draw_in_tiles(const gso_gl *gl)
{
    return gl->capabilities.software || !gso_gl_has(gl, GSO_GL_DESKTOP | GSO_GL_COMPUTE);
}

void gso_gl_timestamp_record(gso_gl *gl, uint32_t *query)
{
    if (*query == 0) {
        gl->api.GenQueries(1, query);
    }
    gl->api.QueryCounter(*query, GL_TIMESTAMP);
}

bool gso_gl_timestamp_read(gso_gl *gl, uint32_t query, uint64_t *nanoseconds)
{
    if (gso_gl_has(gl, GSO_GL_QUERY_BUFFER)) {
        gso_gl_bind_buffer(gl, GSO_SLOT_QUERY, 0);
    }
    GLuint available = GL_FALSE;
    gl->api.GetQueryObjectuiv(query, GL_QUERY_RESULT_AVAILABLE, &available);
    if (available) {
        GLuint64 value = 0;
        gl->api.GetQueryObjectui64v(query, GL_QUERY_RESULT, &value);
        *nanoseconds = value;
    }
    return available;
}

void gso_gl_timestamp_delete(gso_gl *gl, uint32_t *query)
{
    if (*query != 0 && !gl->lost) {
        gl->api.DeleteQueries(1, query);
    }
    *query = 0;
}
