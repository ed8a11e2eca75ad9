/* The pictures of the real scenes, for checking them. Their pixels are freed after the case. */
#ifndef GESSO_BENCH_PICTURES_H
#define GESSO_BENCH_PICTURES_H

#include "bench.h"

/* Its pixels are NULL on failure. */
gso_image picture_allocate(bench *run);

bool picture_read(bench *run, gso_target target, gso_image *picture);
bool picture_draw(bench *run, gso_scene scene, gso_render_desc render, gso_image *picture);

/* The share of the pixels that differ by more than two renderers of one picture would. */
double picture_differing_share(const gso_image *first, const gso_image *second);

#endif
