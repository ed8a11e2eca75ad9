/* The pictures of the decals, as painters for textures.h. They use no `user`. */
#ifndef WICK_ART_MARKS_H
#define WICK_ART_MARKS_H

#include <gesso/base.h>

gso_color paint_paving(gso_vec2 at, const void *user);
gso_color paint_runes(gso_vec2 at, const void *user);
gso_color paint_mural(gso_vec2 at, const void *user);
gso_color paint_paw_print(gso_vec2 at, const void *user);

#endif
