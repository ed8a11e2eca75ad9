#ifndef GESSO_PLATFORM_WINDOW_BROWSER_H
#define GESSO_PLATFORM_WINDOW_BROWSER_H

#include <gesso/base.h>

/* Spares Gesso's shaders the emulation of flat varyings. Call it on a new context. */
void gso_browser_prefer_first_vertex(void);

/* As glGetString(), but GL_RENDERER names the real device where the browser would hide it. That is
 * how a software renderer is recognised. */
const unsigned char *gso_browser_get_string(unsigned name);

/* Lets the browser run until its next frame. If it takes the WebGL context away meanwhile, this
 * waits to be given it back, and restores it. */
void gso_browser_await_frame(gso_context *ctx);

#endif
