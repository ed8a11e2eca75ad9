#include "cases.h"

const bench_case bench_cases[] = {
    {"sprites", bench_sprites, "draw 100,000 moving, turning, tinted sprites, a call each"},
    {"sprites-mixed", bench_sprites_mixed, "the same, cycling through 8 textures"},
    {"sprites-straight", bench_sprites_straight, "the same, from one texture with straight alpha"},
    {"sprites-many", bench_sprites_many, "the same, cycling through 32 with straight alpha"},
    {"scene-static", bench_scene_static, "draw 50,000 still nodes"},
    {"scene-moving", bench_scene_moving, "move and draw 50,000 nodes"},
    {"scene-large", bench_scene_large, "draw the 20,000 in view of 1,000,000 nodes"},
    {"draws", bench_draws, "10,000 tiny draws, then 20,000 commands in 300 draws"},
    {"hierarchy", bench_hierarchy, "move and draw 50,000 nodes, in trees 4 deep"},
    {"level", bench_level, "a level of 3,000 meshes and 300 materials, with lamps and shadows"},
    {"level-full", bench_level_full,
     "with 16 shadowed lamps, occlusion, bounce light, fog and TAA"},
    {"level-features", bench_level_features, "with each feature of light and the camera in turn"},
    {"crowd", bench_crowd, "animate and draw 1,000 foxes from GESSO_CORPUS, with shadows"},
    {"particles", bench_particles, "simulate, sort and draw 1,000,000 blended particles"},
    {"emitters", bench_emitters, "30 emitters of 100 particles each, still and then moving"},
    {"hero", bench_hero, "draw DamagedHelmet from GESSO_CORPUS, with 4 samples"},
    {"queries", bench_queries, "query and edit a scene, beside one a tenth as large"},
    {"startup", bench_startup, "start a process and draw a lit frame"},
    {"composite", bench_composite, "8 layers at 4K, with mixed blend modes and opacities"},
    {"resize", bench_resize, "4K to 1080p with Lanczos 3, in linear light"},
    {"blur", bench_blur, "Gaussian blurs of sigma 16 and 64 at 4K"},
    {"transfer", bench_transfer, "4K frames streamed up, composited and read back"},
    {"copy", bench_copy, "copy 2^26 uint32 with a map kernel"},
    {"reduce", bench_reduce, "sum 2^26 uint32"},
    {"scan", bench_scan, "exclusive sum of 2^26 uint32"},
    {"sort", bench_sort, "sort 2^26 uint32"},
    {"matmul", bench_matmul, "multiply 4096 x 4096 float matrices with a full kernel"},
};

const int bench_case_count = GSO_COUNT(bench_cases);
