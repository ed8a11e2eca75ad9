/* Every benchmark case. */
#ifndef GESSO_BENCH_CASES_H
#define GESSO_BENCH_CASES_H

#include "bench.h"

typedef struct bench_case {
    const char *name;
    bool (*run)(bench *run);
    const char *summary;
} bench_case;

extern const bench_case bench_cases[];
extern const int bench_case_count;

bool bench_sprites(bench *run);
bool bench_sprites_array(bench *run);
bool bench_sprites_mixed(bench *run);
bool bench_sprites_straight(bench *run);
bool bench_sprites_many(bench *run);
bool bench_paths(bench *run);
bool bench_paths_kept(bench *run);
bool bench_text(bench *run);
bool bench_scene_static(bench *run);
bool bench_scene_moving(bench *run);
bool bench_scene_large(bench *run);
bool bench_draws(bench *run);
bool bench_hierarchy(bench *run);
bool bench_level(bench *run);
bool bench_level_full(bench *run);
bool bench_level_features(bench *run);
bool bench_crowd(bench *run);
bool bench_particles(bench *run);
bool bench_emitters(bench *run);
bool bench_town(bench *run);
bool bench_hero(bench *run);
bool bench_queries(bench *run);
bool bench_growth(bench *run);
bool bench_startup(bench *run);
bool bench_composite(bench *run);
bool bench_resize(bench *run);
bool bench_blur(bench *run);
bool bench_transfer(bench *run);
bool bench_copy(bench *run);
bool bench_reduce(bench *run);
bool bench_scan(bench *run);
bool bench_sort(bench *run);
bool bench_matmul(bench *run);

#endif
