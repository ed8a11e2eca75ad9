/* The state cache: GL is told only what has changed. */
#include "base/inlining.h"
#include "gl/internal.h"

#include <string.h>

void gso_gl_forget_state(gso_gl *gl)
{
    gl->state.prepared = false;
    memset(&gl->state.known, 0xFF, sizeof gl->state.known);
}

static void neutralize_tables(gso_gl *gl)
{
    for (int index = 0; index < GSO_GL_SWITCH_COUNT; index++) {
        gso_gl_set_switch(gl, (gso_gl_switch)index, gso_gl_switches[index].neutral != 0);
    }
    for (int index = 0; index < GSO_GL_PIXEL_STORE_COUNT; index++) {
        const gso_gl_setting *setting = &gso_gl_pixel_stores[index];
        if (gso_gl_has(gl, setting->needs)) {
            gl->api.PixelStorei(setting->name, setting->neutral);
        }
    }
    for (int index = 0; index < GSO_GL_PIXEL_TRANSFER_COUNT; index++) {
        const gso_gl_setting *setting = &gso_gl_pixel_transfers[index];
        if (gso_gl_has(gl, setting->needs)) {
            gl->pixel_transfer(setting->name, (GLfloat)setting->neutral);
        }
    }
}

static void neutralize_rasterizer(gso_gl *gl)
{
    const GladGLContext *api = &gl->api;
    api->LineWidth(1.0f);
    api->StencilMask(0xFF);
    if (gso_gl_has(gl, GSO_GL_CLIP_CONTROL)) {
        api->ClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    }
    if (gso_gl_has(gl, GSO_GL_COMPATIBILITY)) {
        api->ClampColor(GSO_GL_CLAMP_FRAGMENT_COLOR, GL_FIXED_ONLY);
    }
    if (!gso_gl_has(gl, GSO_GL_DESKTOP)) {
        api->DepthRangef(0.0f, 1.0f);
        return;
    }
    api->DepthRange(0.0, 1.0);
    api->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    api->ProvokingVertex(GL_LAST_VERTEX_CONVENTION);
    api->PointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, GL_UPPER_LEFT);
    api->ClampColor(GL_CLAMP_READ_COLOR, GL_FIXED_ONLY);
}

void gso_gl_prepare_state(gso_gl *gl)
{
    assert(!gl->lost);
    if (gl->state.prepared) {
        return;
    }
    gl->state.prepared = true;
    gso_gl_clear_errors(gl);
    if (gso_gl_has(gl, GSO_GL_DEBUG_OUTPUT)) {
        gl->api.DebugMessageCallback(gso_gl_debug_callback, gl);
        gl->api.Enable(GL_DEBUG_OUTPUT);
        gl->api.Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    }
    if (gl->vertex_array == 0) {
        gl->api.GenVertexArrays(1, &gl->vertex_array);
        gl->api.GenFramebuffers(GSO_SCRATCH_COUNT, gl->scratch_framebuffers);
        gl->state.enabled_attributes = 0;
    }
    gl->api.BindVertexArray(gl->vertex_array);
    neutralize_tables(gl);
    neutralize_rasterizer(gl);
}

void gso_gl_use_program(gso_gl *gl, uint32_t name)
{
    if (gso_gl_update_word(gl, &gl->state.known.bindings.program, name)) {
        gl->api.UseProgram(name);
    }
}

void gso_gl_bind_buffer(gso_gl *gl, gso_gl_buffer_slot slot, GLuint name)
{
    assert(gso_gl_has(gl, gso_gl_buffer_targets[slot].needs));
    if (gso_gl_update_word(gl, &gl->state.known.bindings.buffers[slot], name)) {
        gl->api.BindBuffer(gso_gl_buffer_targets[slot].target, name);
    }
}

void gso_gl_bind_index_buffer(gso_gl *gl, GLuint name)
{
    if (gso_gl_update_word(gl, &gl->state.known.index_buffer, name)) {
        gl->api.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, name);
    }
}

void gso_gl_bind_framebuffer(gso_gl *gl, GLenum target, GLuint name)
{
    assert(target == GL_DRAW_FRAMEBUFFER || target == GL_READ_FRAMEBUFFER);
    gso_gl_bindings *bindings = &gl->state.known.bindings;
    const bool drawing = target == GL_DRAW_FRAMEBUFFER;
    if (gso_gl_update_word(gl, drawing ? &bindings->draw_framebuffer : &bindings->read_framebuffer,
                           name)) {
        gl->api.BindFramebuffer(target, name);
    }
}

/* While the draw framebuffer is incomplete, as it is at first without a window, NVIDIA's driver 580
 * reads pixels in software, hundreds of times slower. */
void gso_gl_bind_for_reading(gso_gl *gl, GLuint name)
{
    gso_gl_bind_framebuffer(gl, GL_READ_FRAMEBUFFER, name);
    gso_gl_bind_framebuffer(gl, GL_DRAW_FRAMEBUFFER, name);
}

void gso_gl_activate_unit(gso_gl *gl, int unit)
{
    if (gso_gl_update_word(gl, &gl->state.known.bindings.active_unit, (GLuint)unit)) {
        gl->api.ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
        gso_gl_save_host_unit(gl, unit);
    }
}

static void bind_to_unit(gso_gl *gl, int unit, const gso_gl_texture *texture)
{
    GLuint *cached = &gl->state.known.bindings.units[unit].textures[texture->kind];
    if (gso_gl_update_word(gl, cached, texture->name)) {
        gso_gl_activate_unit(gl, unit);
        gl->api.BindTexture(gso_gl_texture_target(texture->kind), texture->name);
    }
}

void gso_gl_edit_texture(gso_gl *gl, const gso_gl_texture *texture)
{
    const int unit = gso_gl_spare_unit(gl);
    gso_gl_activate_unit(gl, unit);
    bind_to_unit(gl, unit, texture);
}

static GSO_OUT_OF_LINE void change_unit(gso_gl *gl, int unit, const gso_gl_texture *texture,
                                        uint32_t sampler)
{
    /* The first binding after the cache is forgotten activates the unit, which saves it. */
    bind_to_unit(gl, unit, texture);
    if (gso_gl_update_word(gl, &gl->state.known.bindings.units[unit].sampler, sampler)) {
        gl->api.BindSampler((GLuint)unit, sampler);
    }
}

void gso_gl_bind_texture(gso_gl *gl, int unit, const gso_gl_texture *texture, uint32_t sampler)
{
    assert(unit >= 0 && unit < gl->texture_unit_count && texture->name != 0);
    const gso_gl_texture_unit *known = &gl->state.known.bindings.units[unit];
    if (known->textures[texture->kind] != texture->name || known->sampler != sampler) {
        change_unit(gl, unit, texture, sampler);
    }
}

void gso_gl_bind_image(gso_gl *gl, int unit, const gso_gl_texture *texture, int level,
                       gso_access access)
{
    assert(gl->capabilities.compute && unit >= 0 && unit < GSO_GL_MAX_BINDINGS);
    static const GLint accesses[] = {
        [GSO_ACCESS_READ_WRITE] = GL_READ_WRITE,
        [GSO_ACCESS_READ] = GL_READ_ONLY,
        [GSO_ACCESS_WRITE] = GL_WRITE_ONLY,
    };
    const gso_gl_image_binding image = {
        .texture = (GLint)texture->name,
        .level = level,
        .layered = texture->kind != GSO_TEXTURE_2D,
        .access = accesses[access],
        .format = (GLint)gso_gl_format_of(texture->format)->internal,
    };
    if (gso_gl_update(gl, &gl->state.known.bindings.images[unit], &image, sizeof image)) {
        gso_gl_save_host_image(gl, unit);
        gl->api.BindImageTexture((GLuint)unit, texture->name, level, (GLboolean)image.layered, 0,
                                 (GLenum)image.access, (GLenum)image.format);
    }
}

void gso_gl_unbind_image(gso_gl *gl, const gso_gl_texture *texture)
{
    for (int unit = 0; texture && gl->capabilities.compute && unit < GSO_GL_MAX_BINDINGS; unit++) {
        gso_gl_image_binding *image = &gl->state.known.bindings.images[unit];
        if (texture->name != 0 && image->texture == (GLint)texture->name) {
            *image = (gso_gl_image_binding){0};
            gl->api.BindImageTexture((GLuint)unit, 0, 0, GL_FALSE, 0, GL_READ_ONLY, GL_RGBA8);
        }
    }
}

static GSO_OUT_OF_LINE void change_block(gso_gl *gl, bool storage, int index, uint32_t buffer,
                                         size_t offset, size_t size)
{
    const gso_gl_buffer_slot slot = storage ? GSO_SLOT_STORAGE : GSO_SLOT_UNIFORM;
    gso_gl_bindings *bindings = &gl->state.known.bindings;
    bindings->blocks[storage][index] =
        (gso_gl_block_binding){buffer, (GLint64)offset, (GLint64)size};
    bindings->buffers[slot] = buffer;
    gl->desc.stats->state_changes++;
    gso_gl_save_host_block(gl, storage, index);
    gl->api.BindBufferRange(gso_gl_buffer_targets[slot].target, (GLuint)index, buffer,
                            (GLintptr)offset, (GLsizeiptr)size);
}

void gso_gl_bind_block(gso_gl *gl, const gso_gl_input *block, uint32_t buffer, size_t offset,
                       size_t size)
{
    assert(block->binding >= 0 && block->binding < GSO_GL_MAX_BINDINGS && buffer != 0);
    const bool storage = block->description.kind == GSO_INPUT_STORAGE_BLOCK;
    const gso_gl_block_binding *known = &gl->state.known.bindings.blocks[storage][block->binding];
    if (known->buffer != buffer || known->offset != (GLint64)offset ||
        known->size != (GLint64)size) {
        change_block(gl, storage, block->binding, buffer, offset, size);
    }
}

void gso_gl_set_scissor(gso_gl *gl, gso_rect stored)
{
    if (gso_gl_update(gl, &gl->state.known.scissor, &stored, sizeof stored)) {
        gl->api.Scissor(stored.x, stored.y, stored.width, stored.height);
    }
}

void gso_gl_set_color_mask(gso_gl *gl, unsigned written_channels)
{
    if (gso_gl_update_word(gl, &gl->state.known.color_mask, written_channels)) {
        gl->state.known.fixed.serial = 0;
        gl->api.ColorMask(
            (written_channels & GSO_COLOR_RED) != 0, (written_channels & GSO_COLOR_GREEN) != 0,
            (written_channels & GSO_COLOR_BLUE) != 0, (written_channels & GSO_COLOR_ALPHA) != 0);
    }
}

void gso_gl_set_depth_mask(gso_gl *gl, bool written)
{
    if (gso_gl_update_word(gl, &gl->state.known.depth_mask, written)) {
        gl->state.known.fixed.serial = 0;
        gl->api.DepthMask(written);
    }
}

void *gso_gl_prepare_transfer(gso_gl *gl, gso_gl_pixels pixels, bool reading)
{
    gso_gl_bind_buffer(gl, reading ? GSO_SLOT_PIXEL_PACK : GSO_SLOT_PIXEL_UNPACK,
                       pixels.buffer ? pixels.buffer->name : 0);
    if (gso_gl_update_word(gl, &gl->state.known.row_lengths[reading], (GLuint)pixels.row_length)) {
        gl->api.PixelStorei(reading ? GL_PACK_ROW_LENGTH : GL_UNPACK_ROW_LENGTH, pixels.row_length);
    }
    if (pixels.buffer || !pixels.memory) {
        return gso_gl_offset(pixels.offset);
    }
    return (char *)pixels.memory + pixels.offset;
}

static void zero_if_equal(GLuint *binding, GLuint name)
{
    if (*binding == name) {
        *binding = 0;
    }
}

static void unbind_buffer(gso_gl_bindings *bindings, GLuint name)
{
    for (int slot = 0; slot < GSO_SLOT_COUNT; slot++) {
        zero_if_equal(&bindings->buffers[slot], name);
    }
    for (int storage = 0; storage < 2; storage++) {
        for (int index = 0; index < GSO_GL_MAX_BINDINGS; index++) {
            if (bindings->blocks[storage][index].buffer == name) {
                bindings->blocks[storage][index] = (gso_gl_block_binding){0};
            }
        }
    }
}

static void unbind_texture(gso_gl_bindings *bindings, GLuint name)
{
    for (int unit = 0; unit < GSO_GL_MAX_TEXTURE_UNITS; unit++) {
        for (int kind = 0; kind < GSO_GL_TEXTURE_KINDS; kind++) {
            zero_if_equal(&bindings->units[unit].textures[kind], name);
        }
    }
    for (int unit = 0; unit < GSO_GL_MAX_BINDINGS; unit++) {
        if (bindings->images[unit].texture == (GLint)name) {
            bindings->images[unit].texture = 0;
        }
    }
}

static void unbind(gso_gl_bindings *bindings, GLenum kind, GLuint name)
{
    if (kind == GL_BUFFER) {
        unbind_buffer(bindings, name);
    } else if (kind == GL_TEXTURE) {
        unbind_texture(bindings, name);
    } else if (kind == GL_SAMPLER) {
        for (int unit = 0; unit < GSO_GL_MAX_TEXTURE_UNITS; unit++) {
            zero_if_equal(&bindings->units[unit].sampler, name);
        }
    } else {
        zero_if_equal(&bindings->draw_framebuffer, name);
        zero_if_equal(&bindings->read_framebuffer, name);
    }
}

void gso_gl_note_deleted(gso_gl *gl, GLenum kind, GLuint name)
{
    if (kind == GL_VERTEX_ARRAY || kind == GL_RENDERBUFFER) {
        zero_if_equal(kind == GL_VERTEX_ARRAY ? &gl->host.vertex_array : &gl->host.renderbuffer,
                      name);
        return;
    }
    unbind(&gl->state.known.bindings, kind, name);
    unbind(&gl->host.bindings, kind, name);
    if (kind != GL_BUFFER) {
        return;
    }
    zero_if_equal(&gl->state.known.index_buffer, name);
    gl->state.known.attributes_serial = 0;
    for (int location = 0; location < GSO_MAX_VERTEX_ATTRIBUTES; location++) {
        zero_if_equal(&gl->state.known.attributes[location].place.buffer, name);
    }
}
