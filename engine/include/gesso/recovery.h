/* Losing the GL context, as happens on Android, on the web and after a GPU reset. */
#ifndef GESSO_RECOVERY_H
#define GESSO_RECOVERY_H

#include <gesso/base.h>

GSO_BEGIN_DECLARATIONS

/* Says that the GL context is gone. Until it is restored Gesso makes no GL call: objects can be
 * destroyed and described, and other work gives GSO_ERROR_CONTEXT_LOST. */
GSO_API void gso_context_report_loss(gso_context *ctx);

/* Whether a loss was reported or detected. Gesso looks for a reset on entering, at the end of a
 * frame and whenever it waits for the GPU. */
GSO_API bool gso_context_is_lost(const gso_context *ctx);

typedef struct gso_restore_report {
    int restored; /* buffers and textures filled from a kept copy or by their reload function */
    int lost;     /* those now zeroed, or wrapped and in need of rewrapping; each is logged */
    uint64_t reserved[4];
} gso_restore_report;

/* Rebuilds every object in a new GL context, so that the same handles work. A host makes its new
 * context current first, and calls this outside enter and leave; a headless context makes its own.
 * On failure the context stays lost, and the call can be repeated. `report` may be NULL. */
GSO_API gso_result gso_context_restore(gso_context *ctx, gso_restore_report *report);

GSO_END_DECLARATIONS

#endif
