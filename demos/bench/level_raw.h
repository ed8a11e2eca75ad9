/* The level in hand-written GL. These need the raw-GL context. */
#ifndef GESSO_BENCH_LEVEL_RAW_H
#define GESSO_BENCH_LEVEL_RAW_H

#include "bench.h"
#include "level_view.h"

typedef struct level_raw level_raw;

/* NULL on failure. */
level_raw *level_raw_create(bench *run, const level_content *content);
void level_raw_draw(level_raw *raw, const gso_camera *camera);

/* LEVEL_WIDTH x LEVEL_HEIGHT pixels of sRGB in RGBA8, top row first. */
void level_raw_read(uint8_t *pixels);

#endif
