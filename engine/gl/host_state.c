/* Saving and restoring a host's bindings, switches and pixel settings. */
#include "gl/internal.h"

#include <string.h>

static GLuint get_name(gso_gl *gl, GLenum query)
{
    return (GLuint)gso_gl_get_integer(gl, query);
}

static bool is_query_active(gso_gl *gl, GLenum target)
{
    GLint query = 0;
    gl->api.GetQueryiv(target, GL_CURRENT_QUERY, &query);
    return query != 0;
}

static bool has_active_query(gso_gl *gl)
{
    const bool desktop = gso_gl_has(gl, GSO_GL_DESKTOP);
    const struct {
        GLenum target;
        bool exists;
    } kinds[] = {
        {GL_ANY_SAMPLES_PASSED, true},
        {GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, true},
        {GL_SAMPLES_PASSED, desktop},
        {GL_ANY_SAMPLES_PASSED_CONSERVATIVE, !desktop || gl->version >= 43},
        {GL_PRIMITIVES_GENERATED, desktop || gl->version >= 32},
        {GL_TIME_ELAPSED, gso_gl_has(gl, GSO_GL_TIMESTAMPS)},
    };
    for (int index = 0; index < GSO_COUNT(kinds); index++) {
        if (kinds[index].exists && is_query_active(gl, kinds[index].target)) {
            return true;
        }
    }
    return false;
}

const char *gso_gl_find_host_obstacle(gso_gl *gl)
{
    if (has_active_query(gl)) {
        return "a query is active";
    }
    const bool can_ask = !gso_gl_has(gl, GSO_GL_DESKTOP) || gl->version >= 40;
    if (can_ask && gso_gl_get_integer(gl, GL_TRANSFORM_FEEDBACK_ACTIVE)) {
        return "transform feedback is active";
    }
    const GLuint program = get_name(gl, GL_CURRENT_PROGRAM);
    GLint deleted = GL_FALSE;
    if (program != 0) {
        gl->api.GetProgramiv(program, GL_DELETE_STATUS, &deleted);
    }
    return deleted ? "the current program has been deleted, so it could not be put back" : NULL;
}

void gso_gl_save_host_unit(gso_gl *gl, int unit)
{
    static const GLenum queries[GSO_GL_TEXTURE_KINDS] = {
        [GSO_TEXTURE_2D] = GL_TEXTURE_BINDING_2D,
        [GSO_TEXTURE_CUBE] = GL_TEXTURE_BINDING_CUBE_MAP,
        [GSO_TEXTURE_ARRAY] = GL_TEXTURE_BINDING_2D_ARRAY,
        [GSO_TEXTURE_3D] = GL_TEXTURE_BINDING_3D,
    };
    gso_gl_host_state *host = &gl->host;
    if (!host->saved || (host->saved_units >> unit & 1)) {
        return;
    }
    host->saved_units |= UINT64_C(1) << unit;
    for (int kind = 0; kind < GSO_GL_TEXTURE_KINDS; kind++) {
        host->bindings.units[unit].textures[kind] = get_name(gl, queries[kind]);
    }
    host->bindings.units[unit].sampler = get_name(gl, GL_SAMPLER_BINDING);
}

void gso_gl_save_host_block(gso_gl *gl, bool storage, int index)
{
    static const GLenum queries[2][3] = {
        {GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE},
        {GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START,
         GL_SHADER_STORAGE_BUFFER_SIZE},
    };
    gso_gl_host_state *host = &gl->host;
    if (!host->saved || (host->saved_blocks[storage] >> index & 1)) {
        return;
    }
    host->saved_blocks[storage] |= 1U << index;
    gso_gl_block_binding *block = &host->bindings.blocks[storage][index];
    GLint buffer = 0;
    gl->api.GetIntegeri_v(queries[storage][0], (GLuint)index, &buffer);
    block->buffer = buffer;
    gl->api.GetInteger64i_v(queries[storage][1], (GLuint)index, &block->offset);
    gl->api.GetInteger64i_v(queries[storage][2], (GLuint)index, &block->size);
}

void gso_gl_save_host_image(gso_gl *gl, int unit)
{
    gso_gl_host_state *host = &gl->host;
    if (!host->saved || (host->saved_images >> unit & 1)) {
        return;
    }
    host->saved_images |= 1U << unit;
    gso_gl_image_binding *image = &host->bindings.images[unit];
    gl->api.GetIntegeri_v(GL_IMAGE_BINDING_NAME, (GLuint)unit, &image->texture);
    gl->api.GetIntegeri_v(GL_IMAGE_BINDING_LEVEL, (GLuint)unit, &image->level);
    gl->api.GetIntegeri_v(GL_IMAGE_BINDING_LAYERED, (GLuint)unit, &image->layered);
    gl->api.GetIntegeri_v(GL_IMAGE_BINDING_LAYER, (GLuint)unit, &image->layer);
    gl->api.GetIntegeri_v(GL_IMAGE_BINDING_ACCESS, (GLuint)unit, &image->access);
    gl->api.GetIntegeri_v(GL_IMAGE_BINDING_FORMAT, (GLuint)unit, &image->format);
}

static void save_bindings(gso_gl *gl, gso_gl_host_state *host)
{
    host->saved_units = 0;
    host->saved_blocks[0] = 0;
    host->saved_blocks[1] = 0;
    host->saved_images = 0;
    host->vertex_array = get_name(gl, GL_VERTEX_ARRAY_BINDING);
    host->renderbuffer = get_name(gl, GL_RENDERBUFFER_BINDING);
    host->bindings.program = get_name(gl, GL_CURRENT_PROGRAM);
    host->bindings.draw_framebuffer = get_name(gl, GL_DRAW_FRAMEBUFFER_BINDING);
    host->bindings.read_framebuffer = get_name(gl, GL_READ_FRAMEBUFFER_BINDING);
    host->bindings.active_unit = get_name(gl, GL_ACTIVE_TEXTURE) - GL_TEXTURE0;
    for (int slot = 0; slot < GSO_SLOT_COUNT; slot++) {
        if (gso_gl_has(gl, gso_gl_buffer_targets[slot].needs)) {
            host->bindings.buffers[slot] = get_name(gl, gso_gl_buffer_targets[slot].query);
        }
    }
}

static void save_tables(gso_gl *gl, gso_gl_host_state *host)
{
    for (int index = 0; index < GSO_GL_SWITCH_COUNT; index++) {
        if (gso_gl_has(gl, gso_gl_switches[index].needs)) {
            host->switches[index] = gl->api.IsEnabled(gso_gl_switches[index].name);
        }
    }
    for (int index = 0; index < GSO_GL_PIXEL_STORE_COUNT; index++) {
        if (gso_gl_has(gl, gso_gl_pixel_stores[index].needs)) {
            host->pixel_stores[index] = gso_gl_get_integer(gl, gso_gl_pixel_stores[index].name);
        }
    }
    for (int index = 0; index < GSO_GL_PIXEL_TRANSFER_COUNT; index++) {
        if (gso_gl_has(gl, gso_gl_pixel_transfers[index].needs)) {
            gl->api.GetFloatv(gso_gl_pixel_transfers[index].name, &host->pixel_transfers[index]);
        }
    }
}

void gso_gl_save_host_state(gso_gl *gl)
{
    gso_gl_host_state *host = &gl->host;
    host->saved = true;
    save_bindings(gl, host);
    save_tables(gl, host);
    gso_gl_save_host_raster(gl, &host->raster);
    if (gso_gl_has(gl, GSO_GL_DEBUG_OUTPUT)) {
        gl->api.GetPointerv(GL_DEBUG_CALLBACK_FUNCTION, &host->debug_callback);
        gl->api.GetPointerv(GL_DEBUG_CALLBACK_USER_PARAM, &host->debug_user);
        host->debug_switches[0] = gl->api.IsEnabled(GL_DEBUG_OUTPUT);
        host->debug_switches[1] = gl->api.IsEnabled(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    }
}

static void restore_units(gso_gl *gl, const gso_gl_host_state *host)
{
    for (GLuint unit = 0; unit < GSO_GL_MAX_TEXTURE_UNITS; unit++) {
        if (!(host->saved_units >> unit & 1)) {
            continue;
        }
        gl->api.ActiveTexture(GL_TEXTURE0 + unit);
        for (int kind = 0; kind < GSO_GL_TEXTURE_KINDS; kind++) {
            gl->api.BindTexture(gso_gl_texture_target((gso_texture_kind)kind),
                                host->bindings.units[unit].textures[kind]);
        }
        gl->api.BindSampler(unit, host->bindings.units[unit].sampler);
    }
    gl->api.ActiveTexture(GL_TEXTURE0 + host->bindings.active_unit);
}

static void restore_blocks(gso_gl *gl, const gso_gl_host_state *host, bool storage)
{
    const GLenum target = storage ? GL_SHADER_STORAGE_BUFFER : GL_UNIFORM_BUFFER;
    for (GLuint index = 0; index < GSO_GL_MAX_BINDINGS; index++) {
        const gso_gl_block_binding *block = &host->bindings.blocks[storage][index];
        if (!(host->saved_blocks[storage] >> index & 1)) {
            continue;
        }
        if (block->buffer == 0 || block->size == 0) {
            gl->api.BindBufferBase(target, index, (GLuint)block->buffer);
        } else {
            gl->api.BindBufferRange(target, index, (GLuint)block->buffer, (GLintptr)block->offset,
                                    (GLsizeiptr)block->size);
        }
    }
}

static void restore_images(gso_gl *gl, const gso_gl_host_state *host)
{
    for (GLuint unit = 0; unit < GSO_GL_MAX_BINDINGS; unit++) {
        const gso_gl_image_binding *image = &host->bindings.images[unit];
        if (!(host->saved_images >> unit & 1)) {
            continue;
        }
        /* Some ES drivers start a unit at a format that they would refuse if it were asked for. */
        const bool unaskable = image->format == GL_R8 && !gso_gl_has(gl, GSO_GL_DESKTOP);
        const GLenum format = image->texture == 0 && unaskable ? GL_R32UI : (GLenum)image->format;
        gl->api.BindImageTexture(unit, (GLuint)image->texture, image->level,
                                 (GLboolean)image->layered, image->layer, (GLenum)image->access,
                                 format);
    }
}

static void restore_bindings(gso_gl *gl, const gso_gl_host_state *host)
{
    restore_units(gl, host);
    restore_images(gl, host);
    /* Binding a block sets the general binding too, so the blocks go first. */
    restore_blocks(gl, host, false);
    restore_blocks(gl, host, true);
    for (int slot = 0; slot < GSO_SLOT_COUNT; slot++) {
        if (gso_gl_has(gl, gso_gl_buffer_targets[slot].needs)) {
            gl->api.BindBuffer(gso_gl_buffer_targets[slot].target, host->bindings.buffers[slot]);
        }
    }
    gl->api.BindVertexArray(host->vertex_array);
    gl->api.BindRenderbuffer(GL_RENDERBUFFER, host->renderbuffer);
    gl->api.BindFramebuffer(GL_DRAW_FRAMEBUFFER, host->bindings.draw_framebuffer);
    gl->api.BindFramebuffer(GL_READ_FRAMEBUFFER, host->bindings.read_framebuffer);
    gl->api.UseProgram(host->bindings.program);
}

static void set_enabled(gso_gl *gl, GLenum name, GLboolean enabled)
{
    (enabled ? gl->api.Enable : gl->api.Disable)(name);
}

static void restore_tables(gso_gl *gl, const gso_gl_host_state *host)
{
    for (int index = 0; index < GSO_GL_SWITCH_COUNT; index++) {
        if (gso_gl_has(gl, gso_gl_switches[index].needs)) {
            set_enabled(gl, gso_gl_switches[index].name, host->switches[index]);
        }
    }
    for (int index = 0; index < GSO_GL_PIXEL_STORE_COUNT; index++) {
        if (gso_gl_has(gl, gso_gl_pixel_stores[index].needs)) {
            gl->api.PixelStorei(gso_gl_pixel_stores[index].name, host->pixel_stores[index]);
        }
    }
    for (int index = 0; index < GSO_GL_PIXEL_TRANSFER_COUNT; index++) {
        if (gso_gl_has(gl, gso_gl_pixel_transfers[index].needs)) {
            gl->pixel_transfer(gso_gl_pixel_transfers[index].name, host->pixel_transfers[index]);
        }
    }
}

void gso_gl_restore_host_state(gso_gl *gl)
{
    gso_gl_host_state *host = &gl->host;
    const bool restorable = host->saved && !gl->lost;
    host->saved = false;
    if (!restorable) {
        return;
    }
    restore_bindings(gl, host);
    restore_tables(gl, host);
    gso_gl_restore_host_raster(gl, &host->raster);
    if (gso_gl_has(gl, GSO_GL_DEBUG_OUTPUT)) {
        GLDEBUGPROC callback = NULL;
        memcpy(&callback, &host->debug_callback, sizeof callback);
        gl->api.DebugMessageCallback(callback, host->debug_user);
        set_enabled(gl, GL_DEBUG_OUTPUT, host->debug_switches[0]);
        set_enabled(gl, GL_DEBUG_OUTPUT_SYNCHRONOUS, host->debug_switches[1]);
    }
}
