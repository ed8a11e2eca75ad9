/* The sprites cases: moving, turning, tinted and blended, one call a sprite or one for all. A
 * baseline always has premultiplied texels, as hand-written code would make them once, on loading.
 */
#include "sprites.h"

#include "cases.h"

#include <math.h>
#include <stdlib.h>

enum {
    PIXEL_COUNT = SPRITES_WIDTH * SPRITES_HEIGHT,
    TOLERANCE = 3
};

typedef struct contest_state {
    sprite_swarm swarm;
    gso_alpha_mode alpha_mode; /* of Gesso's textures */
    uint8_t straight_texels[SPRITES_MAX_TEXTURES][SPRITE_SIDE * SPRITE_SIDE][4];
    gso_target target;
    gso_texture textures[SPRITES_MAX_TEXTURES];
    gso_sprite *array; /* the swarm, for a program that keeps its sprites in this form */
    raw_sprites *raw;
    sdl_sprites *sdl;
} contest_state;

static float random_level(bench *run)
{
    return (float)(64 + bench_random(run) % 192) / 255.0f;
}

/* Discs of noise that fade toward their rims. */
static void paint_textures(bench *run, contest_state *contest)
{
    sprite_swarm *swarm = &contest->swarm;
    for (int index = 0; index < swarm->texture_count * SPRITE_SIDE * SPRITE_SIDE; index++) {
        const div_t place = div(index, SPRITE_SIDE * SPRITE_SIDE);
        const div_t texel = div(place.rem, SPRITE_SIDE);
        const float reach = hypotf((float)texel.rem - 7.5f, (float)texel.quot - 7.5f);
        const float alpha = floorf(255.0f * fminf(fmaxf(1.2f - reach / 8.0f, 0.0f), 1.0f));
        uint8_t *straight = contest->straight_texels[place.quot][place.rem];
        for (int channel = 0; channel < 4; channel++) {
            const float level = channel == 3 ? 1.0f : random_level(run);
            swarm->texels[place.quot][place.rem][channel] = (uint8_t)lroundf(alpha * level);
            straight[channel] = (uint8_t)lroundf(channel == 3 ? alpha : 255.0f * level);
        }
    }
}

static bool create_swarm(bench *run, sprite_swarm *swarm)
{
    swarm->count = bench_count(run, 100000, 10000);
    swarm->sprites = bench_allocate(run, swarm->count, sizeof *swarm->sprites);
    for (size_t index = 0; swarm->sprites && index < swarm->count; index++) {
        moving_sprite *sprite = &swarm->sprites[index];
        sprite->center.x = bench_random_float(run) * SPRITES_WIDTH;
        sprite->center.y = bench_random_float(run) * SPRITES_HEIGHT;
        sprite->velocity.x = bench_random_float(run) * 4.0f - 2.0f;
        sprite->velocity.y = bench_random_float(run) * 4.0f - 2.0f;
        sprite->rotation = bench_random_float(run) * 6.28f;
        sprite->tint.r = random_level(run);
        sprite->tint.g = random_level(run);
        sprite->tint.b = random_level(run);
        sprite->tint.a = random_level(run);
    }
    return swarm->sprites != NULL;
}

static float wrap(float value, float period)
{
    return value - period * floorf(value / period);
}

static bool move(bench *run, void *state)
{
    (void)run;
    const sprite_swarm *swarm = &((contest_state *)state)->swarm;
    for (size_t index = 0; index < swarm->count; index++) {
        moving_sprite *sprite = &swarm->sprites[index];
        sprite->center.x = wrap(sprite->center.x + sprite->velocity.x, SPRITES_WIDTH);
        sprite->center.y = wrap(sprite->center.y + sprite->velocity.y, SPRITES_HEIGHT);
        sprite->rotation = wrap(sprite->rotation + 0.02f, 6.2831853f);
    }
    return true;
}

static void fill_array(const contest_state *contest)
{
    for (size_t index = 0; index < contest->swarm.count; index++) {
        const moving_sprite *sprite = &contest->swarm.sprites[index];
        contest->array[index] =
            (gso_sprite){contest->textures[0], .position = sprite->center, .pivot = {0.5f, 0.5f},
                         .rotation = sprite->rotation, .tint.value = sprite->tint};
    }
}

static bool move_array(bench *run, void *state)
{
    move(run, state);
    fill_array(state);
    return true;
}

static bool draw_array(bench *run, void *state)
{
    const contest_state *contest = state;
    gso_context *ctx = bench_context(run);
    gso_canvas_begin(ctx, &(gso_canvas_desc){contest->target, GSO_GIVEN_COLOR(0, 0, 0, 1)});
    gso_canvas_sprites(ctx, contest->array, contest->swarm.count);
    return gso_canvas_end(ctx) == GSO_OK;
}

static bool draw_with_gesso(bench *run, void *state)
{
    const contest_state *contest = state;
    const sprite_swarm *swarm = &contest->swarm;
    const size_t texture_mask = (size_t)swarm->texture_count - 1;
    gso_context *ctx = bench_context(run);
    gso_sprite drawn = {.pivot = {0.5f, 0.5f}};
    gso_canvas_begin(ctx, &(gso_canvas_desc){contest->target, GSO_GIVEN_COLOR(0, 0, 0, 1)});
    for (size_t index = 0; index < swarm->count; index++) {
        const moving_sprite *sprite = &swarm->sprites[index];
        drawn.texture = contest->textures[index & texture_mask];
        drawn.position = sprite->center;
        drawn.rotation = sprite->rotation;
        drawn.tint.value = sprite->tint;
        gso_canvas_sprite(ctx, &drawn);
    }
    return gso_canvas_end(ctx) == GSO_OK;
}

static bool draw_with_raw_gl(bench *run, void *state)
{
    (void)run;
    const contest_state *contest = state;
    raw_sprites_draw(contest->raw, &contest->swarm);
    return true;
}

static bool prepare_sdl(bench *run, void *state)
{
    return move(run, state) && sdl_sprites_activate(((contest_state *)state)->sdl);
}

static bool draw_with_sdl(bench *run, void *state)
{
    const contest_state *contest = state;
    return sdl_sprites_draw(contest->sdl, &contest->swarm) || bench_fail(run, "SDL could not draw");
}

/* Each side rounds its corners in its own way, so a few pixels on the sprites' edges differ. */
static bool pictures_match(const uint8_t *first, const uint8_t *second)
{
    size_t differing = 0;
    size_t lit = 0;
    for (size_t index = 0; index < (size_t)PIXEL_COUNT * 4; index++) {
        differing += abs(first[index] - second[index]) > TOLERANCE;
        lit += index % 4 != 3 && second[index] > TOLERANCE;
    }
    return lit > 0 && differing <= lit / 1000;
}

static bool verify(bench *run, void *state)
{
    const contest_state *contest = state;
    uint8_t *ours = bench_allocate(run, PIXEL_COUNT, 4);
    uint8_t *theirs = bench_allocate(run, PIXEL_COUNT, 4);
    if (contest->array) {
        fill_array(contest);
    }
    if (!ours || !theirs || !(contest->array ? draw_array : draw_with_gesso)(run, state) ||
        gso_target_read(bench_context(run), contest->target, ours, (size_t)PIXEL_COUNT * 4) ||
        !bench_raw_gl(run)) {
        return false;
    }
    raw_sprites_draw(contest->raw, &contest->swarm);
    raw_sprites_read(theirs);
    if (!pictures_match(ours, theirs)) {
        return false;
    }
    return !contest->sdl ||
           (sdl_sprites_activate(contest->sdl) && draw_with_sdl(run, state) &&
            sdl_sprites_read(contest->sdl, theirs) && pictures_match(ours, theirs));
}

static bool create_objects(gso_context *ctx, contest_state *contest)
{
    contest->target = gso_target_create(ctx, &(gso_target_desc){SPRITES_WIDTH, SPRITES_HEIGHT});
    bool ok = contest->target.id != 0;
    for (int index = 0; ok && index < contest->swarm.texture_count; index++) {
        const bool is_premultiplied = contest->alpha_mode == GSO_ALPHA_PREMULTIPLIED;
        const gso_texture_desc desc = {.width = SPRITE_SIDE,
                                       .height = SPRITE_SIDE,
                                       .alpha_mode = contest->alpha_mode,
                                       .data = is_premultiplied ? contest->swarm.texels[index]
                                                                : contest->straight_texels[index]};
        contest->textures[index] = gso_texture_create(ctx, &desc);
        ok = contest->textures[index].id != 0;
    }
    return ok;
}

static bool measure(bench *run, int texture_count, gso_alpha_mode alpha_mode, bool as_array)
{
    contest_state *contest = bench_allocate(run, 1, sizeof *contest);
    if (!contest) {
        return false;
    }
    contest->swarm.texture_count = texture_count;
    contest->alpha_mode = alpha_mode;
    if (!create_swarm(run, &contest->swarm)) {
        return false;
    }
    paint_textures(run, contest);
    contest->array =
        as_array ? bench_allocate(run, contest->swarm.count, sizeof(gso_sprite)) : NULL;
    if ((as_array && !contest->array) || !create_objects(bench_context(run), contest)) {
        return false;
    }
    if (!bench_raw_gl(run)) {
        return bench_skip(run, "it is verified against desktop GL 4.5, which this device lacks");
    }
    contest->raw = raw_sprites_create(run, &contest->swarm);
    if (!contest->raw) {
        return false;
    }
    if (gso_context_capabilities(bench_context(run))->software) {
        contest->sdl = sdl_sprites_create(run, &contest->swarm);
    }
    bench_describe(run, "%zu sprites, %d %s texture%s", contest->swarm.count, texture_count,
                   alpha_mode == GSO_ALPHA_PREMULTIPLIED ? "premultiplied" : "straight",
                   texture_count == 1 ? "" : "s");
    const bench_contest rules = {
        .state = contest,
        .gesso = {.frame = as_array ? draw_array : draw_with_gesso,
                  .prepare = as_array ? move_array : move},
        .baselines = {{"raw-gl", BENCH_RAW_GL, draw_with_raw_gl, move},
                      {"sdl2", BENCH_OTHER, contest->sdl ? draw_with_sdl : NULL, prepare_sdl}},
        .verify = verify,
    };
    const bool ok = bench_measure(run, &rules);
    sdl_sprites_destroy(contest->sdl);
    return ok;
}

bool bench_sprites(bench *run)
{
    return measure(run, 1, GSO_ALPHA_PREMULTIPLIED, false);
}

bool bench_sprites_array(bench *run)
{
    return measure(run, 1, GSO_ALPHA_PREMULTIPLIED, true);
}

bool bench_sprites_mixed(bench *run)
{
    return measure(run, 8, GSO_ALPHA_PREMULTIPLIED, false);
}

bool bench_sprites_straight(bench *run)
{
    return measure(run, 1, GSO_ALPHA_DEFAULT, false);
}

bool bench_sprites_many(bench *run)
{
    return measure(run, SPRITES_MAX_TEXTURES, GSO_ALPHA_DEFAULT, false);
}
