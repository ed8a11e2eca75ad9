/* A page cannot block, so a frame loop is suspended between frames, through Asyncify. */
#include "window/browser.h"

#include <gesso/recovery.h>

#include <GLES3/gl3.h>
#include <emscripten.h>

#define UNMASKED_RENDERER_WEBGL 0x9246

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

EM_JS(bool, gso_browser_unmask_renderer, (void), {
    return GLctx.getExtension('WEBGL_debug_renderer_info') !== null;
})

/* Metal and Direct3D take a flat varying from a triangle's first vertex, and browsers emulate GL's
 * last at great cost. Gesso's own flat varyings do not depend on which it is, so programs that have
 * those alone get the first. Every other program, drawn through Gesso or not, keeps the page's. */
EM_JS(void, gso_browser_prefer_first_vertex, (void), {
    const gl = GLctx;
    const extension = gl.getExtension('WEBGL_provoking_vertex');
    if (!extension) {
        return;
    }
    const original = Object.getPrototypeOf(gl);
    const indifferent = new WeakSet();
    let chosen = extension.LAST_VERTEX_CONVENTION_WEBGL;
    let applied = null;
    let used = null;
    const apply = () => {
        const wanted = indifferent.has(used) ? extension.FIRST_VERTEX_CONVENTION_WEBGL : chosen;
        if (wanted !== applied) {
            applied = wanted;
            Object.getPrototypeOf(extension).provokingVertexWEBGL.call(extension, wanted);
        }
    };
    extension.provokingVertexWEBGL = (convention) => {
        chosen = convention;
        apply();
    };
    gl.linkProgram = (program) => {
        const shaders = gl.getAttachedShaders(program) || [];
        const source = shaders.map((shader) => gl.getShaderSource(shader)).join();
        const flats = source.match(/[^A-Za-z0-9_]flat[^A-Za-z0-9_]/g);
        const own = source.match(/flat GSO_VARYING [a-z0-9]+ gso_/g);
        if (flats && own && own.length === flats.length) {
            indifferent.add(program);
        }
        original.linkProgram.call(gl, program);
    };
    gl.useProgram = (program) => {
        original.useProgram.call(gl, program);
        used = program;
        apply();
    };
})
/* clang-format on */

const unsigned char *gso_browser_get_string(unsigned name)
{
    const bool unmasks = name == GL_RENDERER && gso_browser_unmask_renderer();
    return glGetString(unmasks ? UNMASKED_RENDERER_WEBGL : name);
}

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
            gso_browser_prefer_first_vertex();
            gso_context_restore(ctx, NULL);
        }
    } while (gso_context_is_lost(ctx));
}
