/* The sprite workload, which Gesso and each baseline draw from the same array. */
#ifndef GESSO_BENCH_SPRITES_H
#define GESSO_BENCH_SPRITES_H

#include "bench.h"

enum {
    SPRITES_WIDTH = 1920,
    SPRITES_HEIGHT = 1080,
    SPRITE_SIDE = 16,
    SPRITES_MAX_TEXTURES = 32
};

typedef struct moving_sprite {
    gso_vec2 center;
    gso_vec2 velocity;
    float rotation;
    gso_color tint;
} moving_sprite;

typedef struct sprite_swarm {
    moving_sprite *sprites;
    size_t count;
    int texture_count; /* a power of two; the sprites cycle through them */
    uint8_t texels[SPRITES_MAX_TEXTURES][SPRITE_SIDE * SPRITE_SIDE][4]; /* premultiplied */
} sprite_swarm;

/* Each baseline is NULL where it cannot run. */
typedef struct raw_sprites raw_sprites;
raw_sprites *raw_sprites_create(bench *run, const sprite_swarm *swarm);
void raw_sprites_draw(raw_sprites *raw, const sprite_swarm *swarm);
void raw_sprites_read(uint8_t *pixels);

typedef struct sdl_sprites sdl_sprites;
sdl_sprites *sdl_sprites_create(bench *run, const sprite_swarm *swarm);
bool sdl_sprites_activate(sdl_sprites *sdl);
bool sdl_sprites_draw(sdl_sprites *sdl, const sprite_swarm *swarm);
bool sdl_sprites_read(sdl_sprites *sdl, uint8_t *pixels);
void sdl_sprites_destroy(sdl_sprites *sdl);

#endif
