/* A page cannot block, so a frame loop is suspended between frames, through Asyncify. */
#include "window/browser.h"

#include <gesso/recovery.h>

#include <emscripten.h>

/* clang-format off */
EM_ASYNC_JS(void, gso_browser_next_animation_frame, (void), {
    await new Promise(requestAnimationFrame);
})

/* Only a page that cancels this event is given its context back. */
EM_JS(bool, gso_browser_take_loss, (void), {
    const canvas = Module['canvas'];
    if (canvas.gessoWasLost === undefined) {
        canvas.addEventListener('webglcontextlost', (event) => {
            event.preventDefault();
            canvas.gessoWasLost = true;
        });
    }
    const lost = canvas.gessoWasLost || GLctx.isContextLost();
    canvas.gessoWasLost = false;
    return lost;
})

EM_JS(void, gso_browser_enable_extensions, (void), {
    GL.currentContext.initExtensionsDone = false;
    GL.initExtensions(GL.currentContext);
})
/* clang-format on */

void gso_browser_await_frame(gso_context *ctx)
{
    do {
        if (gso_browser_take_loss()) {
            gso_context_report_loss(ctx);
        }
        gso_browser_next_animation_frame();
        if (gso_browser_take_loss()) {
            gso_context_report_loss(ctx);
        } else if (gso_context_is_lost(ctx)) {
            gso_browser_enable_extensions();
            gso_context_restore(ctx, NULL);
        }
    } while (gso_context_is_lost(ctx));
}
