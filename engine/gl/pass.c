/* What happens as a pass begins and ends: clearing, resolving and discarding. */
#include "base/numbers.h"
#include "gl/internal.h"

static bool is_attached(const gso_gl_framebuffer *framebuffer, int slot)
{
    return framebuffer->attachments[slot].format != GSO_FORMAT_DEFAULT;
}

static gso_load_action load_action(const gso_pass_desc *pass, int slot)
{
    return slot == GSO_GL_DEPTH_SLOT ? pass->depth.load : pass->colors[slot].load;
}

static gso_store_action store_action(const gso_pass_desc *pass, int slot)
{
    return slot == GSO_GL_DEPTH_SLOT ? pass->depth.store : pass->colors[slot].store;
}

static bool can_discard(const gso_gl *gl, const gso_gl_framebuffer *framebuffer, gso_rect area)
{
    return area.width == framebuffer->width && area.height == framebuffer->height &&
           gso_gl_may_use(gl, GSO_GL_INVALIDATE);
}

/* Tells a tiled GPU which attachments it need not load or store. `slots` has a bit for each, and
 * `name` is the framebuffer's own or the one that it resolves into. */
static void discard(gso_gl *gl, const gso_gl_framebuffer *framebuffer, GLenum target, GLuint name,
                    unsigned slots)
{
    GLenum attachments[GSO_GL_ATTACHMENT_SLOTS + 1];
    GLsizei count = 0;
    for (int slot = 0; slot < GSO_GL_ATTACHMENT_SLOTS; slot++) {
        if (!(slots >> slot & 1)) {
            continue;
        }
        if (name != 0) {
            attachments[count++] = gso_gl_attachment_point(framebuffer, slot);
            continue;
        }
        attachments[count++] = slot == GSO_GL_DEPTH_SLOT ? GL_DEPTH : GL_COLOR;
        /* The two are packed together, so depth is stored as long as stencil is. */
        if (gso_format_describe(framebuffer->attachments[slot].format)->has_stencil) {
            attachments[count++] = GL_STENCIL;
        }
    }
    if (count > 0) {
        gso_gl_bind_framebuffer(gl, target, name);
        gl->api.InvalidateFramebuffer(target, count, attachments);
    }
}

static void clear_color(gso_gl *gl, gso_format format, int slot, const gso_color_action *action)
{
    const gso_channel_type type = gso_format_describe(format)->channel_type;
    gso_gl_set_color_mask(gl, GSO_COLOR_ALL);
    if (type == GSO_CHANNEL_UINT) {
        gl->api.ClearBufferuiv(GL_COLOR, slot, action->clear_integers);
    } else if (type == GSO_CHANNEL_INT) {
        gl->api.ClearBufferiv(GL_COLOR, slot, (const GLint *)action->clear_integers);
    } else {
        const gso_color color = action->clear;
        gl->api.ClearBufferfv(GL_COLOR, slot, (GLfloat[]){color.r, color.g, color.b, color.a});
    }
}

static void clear_depth(gso_gl *gl, const gso_gl_framebuffer *framebuffer,
                        const gso_depth_action *action)
{
    const float depth = gso_float_or(action->clear, 1.0f);
    const GLfloat stored = framebuffer->reversed_depth ? 1.0f - depth : depth;
    gso_gl_set_depth_mask(gl, true);
    if (gso_format_describe(framebuffer->attachments[GSO_GL_DEPTH_SLOT].format)->has_stencil) {
        gl->api.ClearBufferfi(GL_DEPTH_STENCIL, 0, stored, action->clear_stencil);
    } else {
        gl->api.ClearBufferfv(GL_DEPTH, 0, &stored);
    }
}

static bool is_host_object(const gso_gl_framebuffer *framebuffer)
{
    return framebuffer->from_host && framebuffer->name != 0;
}

void gso_gl_borrow_draw_buffers(gso_gl *gl, const gso_gl_framebuffer *framebuffer)
{
    if (!is_host_object(framebuffer)) {
        return;
    }
    gso_gl_bind_framebuffer(gl, GL_DRAW_FRAMEBUFFER, framebuffer->name);
    for (int index = 0; index < gl->draw_buffer_count; index++) {
        gl->host_draw_buffers[index] = gso_gl_get_integer(gl, GL_DRAW_BUFFER0 + (GLenum)index);
    }
    gso_gl_select_draw_buffers(gl, framebuffer->color_count);
}

void gso_gl_return_draw_buffers(gso_gl *gl, const gso_gl_framebuffer *framebuffer)
{
    if (is_host_object(framebuffer)) {
        gso_gl_bind_framebuffer(gl, GL_DRAW_FRAMEBUFFER, framebuffer->name);
        gl->api.DrawBuffers(gl->draw_buffer_count, (const GLenum *)gl->host_draw_buffers);
    }
}

/* A colour that is neither loaded nor stored is not drawn to, so a program needs no output for it.
 */
static bool is_unused(const gso_gl_framebuffer *framebuffer, const gso_pass_desc *pass, int slot)
{
    return framebuffer->color_count > 1 && load_action(pass, slot) == GSO_LOAD_DISCARD &&
           store_action(pass, slot) == GSO_STORE_DISCARD;
}

static void switch_unused_colors(gso_gl *gl, const gso_gl_framebuffer *framebuffer,
                                 const gso_pass_desc *pass, bool on)
{
    GLenum buffers[GSO_MAX_COLOR_ATTACHMENTS] = {GL_NONE};
    bool any = false;
    for (int slot = 0; slot < framebuffer->color_count; slot++) {
        const bool unused = is_unused(framebuffer, pass, slot);
        buffers[slot] = unused && !on ? GL_NONE : GL_COLOR_ATTACHMENT0 + (GLenum)slot;
        any |= unused;
    }
    if (any) {
        gso_gl_bind_framebuffer(gl, GL_DRAW_FRAMEBUFFER, framebuffer->name);
        gl->api.DrawBuffers(framebuffer->color_count, buffers);
    }
}

void gso_gl_pass_begin(gso_gl *gl, const gso_gl_framebuffer *framebuffer, const gso_pass_desc *pass)
{
    assert(gso_gl_encloses(framebuffer, pass->area));
    for (int slot = 0; slot < framebuffer->color_count; slot++) {
        gso_gl_unbind_image(gl, framebuffer->attachments[slot].texture);
    }
    gso_gl_aim_at(gl, framebuffer, pass->area);
    gso_gl_borrow_draw_buffers(gl, framebuffer);
    switch_unused_colors(gl, framebuffer, pass, false);
    for (int slot = 0; slot < GSO_GL_ATTACHMENT_SLOTS; slot++) {
        if (!is_attached(framebuffer, slot) || load_action(pass, slot) != GSO_LOAD_CLEAR) {
            continue;
        }
        if (slot == GSO_GL_DEPTH_SLOT) {
            clear_depth(gl, framebuffer, &pass->depth);
        } else {
            clear_color(gl, framebuffer->attachments[slot].format, slot, &pass->colors[slot]);
        }
    }
}

void gso_gl_pass_discard_loads(gso_gl *gl, const gso_gl_framebuffer *framebuffer,
                               const gso_pass_desc *pass)
{
    unsigned slots = 0;
    for (int slot = 0; slot < GSO_GL_ATTACHMENT_SLOTS; slot++) {
        if (is_attached(framebuffer, slot) && load_action(pass, slot) == GSO_LOAD_DISCARD) {
            slots |= 1U << slot;
        }
    }
    if (can_discard(gl, framebuffer, pass->area)) {
        discard(gl, framebuffer, GL_DRAW_FRAMEBUFFER, framebuffer->name, slots);
    }
}

static void resolve_slot(gso_gl *gl, const gso_gl_framebuffer *framebuffer, gso_rect area, int slot)
{
    if (framebuffer->attachments[slot].samples_texture != 0) {
        gso_gl_resolve_by_program(gl, framebuffer, slot, area);
        return;
    }
    gso_gl_bind_framebuffer(gl, GL_DRAW_FRAMEBUFFER, framebuffer->resolve_name);
    if (slot != GSO_GL_DEPTH_SLOT && framebuffer->color_count > 1) {
        GLenum only[GSO_MAX_COLOR_ATTACHMENTS] = {GL_NONE};
        only[slot] = GL_COLOR_ATTACHMENT0 + (GLenum)slot;
        gl->api.ReadBuffer(only[slot]);
        gl->api.DrawBuffers(slot + 1, only);
    }
    gso_gl_blit_in_place(gl, gso_gl_stored_rect(framebuffer, area),
                         slot == GSO_GL_DEPTH_SLOT ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT);
}

static void resolve(gso_gl *gl, const gso_gl_framebuffer *framebuffer, gso_rect area,
                    unsigned slots)
{
    assert(framebuffer->samples > 1 && framebuffer->resolve_name != 0);
    gso_gl_aim_at(gl, framebuffer, area);
    gso_gl_bind_framebuffer(gl, GL_READ_FRAMEBUFFER, framebuffer->name);
    if (can_discard(gl, framebuffer, area)) {
        discard(gl, framebuffer, GL_DRAW_FRAMEBUFFER, framebuffer->resolve_name, slots);
    }
    for (int slot = 0; slot < GSO_GL_ATTACHMENT_SLOTS; slot++) {
        if (slots >> slot & 1) {
            resolve_slot(gl, framebuffer, area, slot);
        }
    }
}

void gso_gl_pass_end(gso_gl *gl, const gso_gl_framebuffer *framebuffer, const gso_pass_desc *pass)
{
    const bool resolves = framebuffer->resolve_name != 0;
    unsigned resolved = 0;
    unsigned discarded = 0;
    for (int slot = 0; slot < GSO_GL_ATTACHMENT_SLOTS; slot++) {
        if (!is_attached(framebuffer, slot)) {
            continue;
        }
        const gso_store_action action = store_action(pass, slot);
        if (resolves && framebuffer->attachments[slot].texture && action != GSO_STORE_DISCARD) {
            resolved |= 1U << slot;
        }
        if (action == GSO_STORE_DISCARD || (resolves && action == GSO_STORE_RESOLVE)) {
            discarded |= 1U << slot;
        }
    }
    discarded = can_discard(gl, framebuffer, pass->area) ? discarded : 0;
    /* Resolving ends the GPU's pass, which stores whatever has not been discarded by then. */
    discard(gl, framebuffer, GL_DRAW_FRAMEBUFFER, framebuffer->name, discarded & ~resolved);
    if (resolved != 0) {
        resolve(gl, framebuffer, pass->area, resolved);
        discard(gl, framebuffer, GL_READ_FRAMEBUFFER, framebuffer->name, discarded & resolved);
    }
    switch_unused_colors(gl, framebuffer, pass, true);
    gso_gl_return_draw_buffers(gl, framebuffer);
}
