#ifndef GESSO_CORE_TARGET_H
#define GESSO_CORE_TARGET_H

#include "core/texture.h"

typedef struct gso_target_data {
    gso_gl_framebuffer gl;
    gso_texture handles[GSO_GL_ATTACHMENT_SLOTS];
    gso_texture_data *textures[GSO_GL_ATTACHMENT_SLOTS]; /* retained; NULL for none */
    uint32_t attached_wrap_counts[GSO_GL_ATTACHMENT_SLOTS];
    unsigned owned_slots; /* a bit for each texture that the target created */
    bool needs_rewrap;
    float scale;
    gso_color_space color_space; /* these two are for a host's framebuffer */
    gso_alpha_mode alpha_mode;
} gso_target_data;

extern const gso_core_type gso_target_type;

/* A target that can be used now, or NULL with the error set. Does not check the context. */
gso_target_data *gso_target_get(gso_context *ctx, gso_target target);

/* Fills in the attachments, and the size if it is still 0. */
gso_result gso_target_attach(gso_context *ctx, gso_target_data *target,
                             const gso_target_desc *desc);

#endif
