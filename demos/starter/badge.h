#ifndef BADGE_H
#define BADGE_H

#include <gesso/gesso.h>

/* Returns a new target with the picture in it, or a null one. */
gso_target draw_badge(gso_context *ctx);

#endif
