#ifndef GESSO_PLATFORM_WINDOW_BROWSER_H
#define GESSO_PLATFORM_WINDOW_BROWSER_H

#include <gesso/base.h>

/* Lets the browser run until its next frame. If it takes the WebGL context away meanwhile, this
 * waits to be given it back, and restores it. */
void gso_browser_await_frame(gso_context *ctx);

#endif
