/* Running the reload functions of buffers and textures, after a context loss. */
#ifndef GESSO_CORE_RELOAD_H
#define GESSO_CORE_RELOAD_H

#include "core/contents.h"
#include "core/object.h"

typedef struct gso_running_reload {
    uint64_t serial; /* of the object being filled */
    bool ran_early;  /* it has used contents that await their own reload */
} gso_running_reload;

/* NULL for an object that is neither a buffer nor a texture. */
gso_contents *gso_contents_of(const gso_object *object);

/* One that fails leaves its contents lost, and the rest go on. */
gso_result gso_reload_all(gso_context *ctx);

static inline void gso_reload_note_use(gso_running_reload *reload, gso_contents *contents)
{
    if (contents->awaits_reload) {
        contents->wanted_by = reload->serial;
        reload->ran_early = true;
    }
}

#endif
