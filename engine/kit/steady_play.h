/* A program that has prepared a scene counts on frames that compile and allocate nothing. Other
 * layers then start no speed-up of their own accord. It lasts until the context is trimmed. */
#ifndef GESSO_KIT_STEADY_PLAY_H
#define GESSO_KIT_STEADY_PLAY_H

#include <gesso/base.h>

gso_result gso_steady_play_begin(gso_context *ctx);

bool gso_steady_play_has_begun(gso_context *ctx);

#endif
