/* The pass that is open, if any. */
#ifndef GESSO_CORE_PASS_H
#define GESSO_CORE_PASS_H

#include "core/target.h"

typedef struct gso_open_pass {
    gso_target_data *target; /* retained; NULL when no pass is open */
    gso_pass_desc desc;      /* its area is clipped to the target, and may be empty */
    gso_rect viewport;
    gso_texture_data *textures[GSO_GL_ATTACHMENT_SLOTS]; /* the target's, without the gaps */
    int texture_count;
    int group_depth_outside;
    int group_depth_inside;
    bool has_drawn;
    uint64_t revisions_at_start; /* of its textures, summed */
} gso_open_pass;

/* Ends the open pass, if there is one, and any that it interrupted. It makes no GL call in a lost
 * context. */
void gso_pass_close(gso_context *ctx);

/* GSO_LOAD_DISCARD waits for the first draw, so that a pass whose draw is refused loses nothing. */
void gso_pass_note_first_draw(gso_context *ctx);

/* Before drawing. Each draw calls it, since a kernel may store to an attachment inside a pass. */
void gso_pass_await_attachments(gso_context *ctx);

static inline bool gso_pass_attaches(const gso_open_pass *pass, const gso_texture_data *texture)
{
    for (int index = 0; index < pass->texture_count; index++) {
        if (pass->textures[index] == texture) {
            return true;
        }
    }
    return false;
}

/* Whether draws go straight into the texture, and not into samples that are resolved later. */
static inline bool gso_pass_draws_into(const gso_open_pass *pass, const gso_texture_data *texture)
{
    return gso_pass_attaches(pass, texture) && pass->target->gl.samples == 1;
}

/* What two rectangles share, with a size of 0 if that is nothing. */
gso_rect gso_rect_intersect(gso_rect first, gso_rect second);

static inline bool gso_rect_is_zero(gso_rect rect)
{
    return (rect.x | rect.y | rect.width | rect.height) == 0;
}

#endif
