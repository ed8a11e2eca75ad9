#include "pictures.h"

#include "level_raw.h"

gso_image picture_allocate(bench *run)
{
    return (gso_image){LEVEL_WIDTH, LEVEL_HEIGHT, GSO_FORMAT_RGBA8,
                       .pixels = bench_allocate(run, (size_t)LEVEL_WIDTH * LEVEL_HEIGHT, 4)};
}

bool picture_read(bench *run, gso_target target, gso_image *picture)
{
    *picture = picture_allocate(run);
    return picture->pixels && gso_target_read(bench_context(run), target, picture->pixels,
                                              (size_t)LEVEL_WIDTH * LEVEL_HEIGHT * 4) == GSO_OK;
}

bool picture_draw(bench *run, gso_scene scene, gso_render_desc render, gso_image *picture)
{
    return gso_scene_render(bench_context(run), scene, &render) == GSO_OK &&
           picture_read(run, render.target, picture);
}

double picture_differing_share(const gso_image *first, const gso_image *second)
{
    gso_difference difference = {.pixels = 1, .differing = 1};
    const gso_compare_desc desc = {first, second, {.channel = 6, .antialiasing = true}};
    gso_image_compare(&desc, &difference, NULL);
    return (double)difference.differing / (double)difference.pixels;
}
