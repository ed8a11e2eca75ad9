/* Tiles meet with no gap and no overlap. They are added together, so either shows as a pixel of
 * another level. */
#include "fixtures.h"

#include <math.h>
#include <stdlib.h>

enum {
    LENGTH = 512, /* of a strip, which has many edges and few pixels */
    BREADTH = 8,
    FRAMES = 8, /* of each kind */
    LEVEL = 100,
    TILE = 16,
    MAP_SIDE = 72 /* in tiles */
};

typedef enum tile_way {
    SINGLY,
    BATCHED,
    CHUNKS_AND_SINGLES, /* each third tile is single, and the others are in two batches */
    TRANSLATED,         /* each tile is at the origin of its own transform */
    WAY_COUNT
} tile_way;

typedef struct tile_map {
    sheet page;
    gso_texture texture;
    float corner;
    tile_way way;
    gso_canvas_sampling sampling;
    bool turns; /* the camera does; a nine-slice then has corners along its neighbours' sides */
    int columns;
    int rows;
    gso_batch batches[2];
} tile_map;

/* Tiles are plain, flipped, turned by quarters about their middles, or nine-slices. */
static void draw_tile(const tile_map *map, int index, float x, float y)
{
    gso_context *ctx = map->page.ctx;
    gso_sprite tile = {map->texture, .position = {x, y}, .size = {TILE, TILE}};
    const int kind = index % 7;
    tile.flip_x = kind == 1 || kind == 5;
    tile.flip_y = kind == 2;
    if (kind == 3 || kind == 4) {
        tile.position = (gso_vec2){x + 0.5f * TILE, y + 0.5f * TILE};
        tile.pivot = (gso_vec2){0.5f, 0.5f};
        tile.rotation = QUARTER_TURN * (float)(index % 4);
    }
    if ((kind == 4 || kind == 5) && !map->turns) {
        gso_canvas_nine_slice(ctx, &tile, (gso_insets){1, 2, 2, 1});
    } else {
        gso_canvas_sprite(ctx, &tile);
    }
}

/* Draws each `step`th tile, with the map's corner at `corner`. */
static void draw_tiles(const tile_map *map, int first, int step, float corner)
{
    gso_context *ctx = map->page.ctx;
    gso_canvas_set_blend(ctx, GSO_CANVAS_ADD);
    gso_canvas_set_sampling(ctx, map->sampling);
    for (int index = first; index < map->columns * map->rows; index += step) {
        const div_t place = div(index, map->columns);
        const gso_vec2 at = {corner + (float)(TILE * place.rem),
                             corner + (float)(TILE * place.quot)};
        if (map->way == TRANSLATED) {
            gso_canvas_save(ctx);
            gso_canvas_translate(ctx, at.x, at.y);
            draw_tile(map, index, 0.0f, 0.0f);
            gso_canvas_restore(ctx);
        } else {
            draw_tile(map, index, at.x, at.y);
        }
    }
}

/* The first batch is in the map's coordinates, and the second has its own. */
static void record(tile_map *map)
{
    for (int index = 0; index < 2; index++) {
        gso_batch_destroy(map->page.ctx, map->batches[index]);
        gso_batch_begin(map->page.ctx, NULL);
        draw_tiles(map, index, map->way == BATCHED ? 1 : 3, index == 0 ? map->corner : 0.0f);
        map->batches[index] = gso_batch_end(map->page.ctx);
    }
}

static void draw_map(const tile_map *map)
{
    gso_context *ctx = map->page.ctx;
    if (map->way == SINGLY || map->way == TRANSLATED) {
        draw_tiles(map, 0, 1, map->corner);
        return;
    }
    gso_canvas_batch(ctx, map->batches[0]);
    if (map->way == CHUNKS_AND_SINGLES) {
        draw_tiles(map, 2, 3, map->corner);
        gso_canvas_translate(ctx, map->corner, map->corner);
        gso_canvas_batch(ctx, map->batches[1]);
    }
}

static void assert_seamless(const tile_map *map, gso_camera_2d camera, bool by_camera)
{
    gso_context *ctx = map->page.ctx;
    sheet_begin(&map->page, (gso_optional_color)BLACK);
    if (by_camera) {
        gso_canvas_camera(ctx, &camera);
    } else {
        gso_canvas_translate(ctx, 0.5f * (float)map->page.width, 0.5f * (float)map->page.height);
        gso_canvas_rotate(ctx, -camera.rotation);
        gso_canvas_scale(ctx, -camera.zoom, camera.zoom);
        gso_canvas_translate(ctx, -camera.center.x, -camera.center.y);
    }
    draw_map(map);
    sheet_end(&map->page);
    for (int index = 0; index < map->page.width * map->page.height; index++) {
        const div_t at = div(index, map->page.width);
        const int level = sheet_pixel(&map->page, at.rem, at.quot)[0];
        if (level != LEVEL) {
            fail_msg("%d at %d, %d: way %d, sampling %d, centre %.9g, %.9g, zoom %.9g, turn %.9g",
                     level, at.rem, at.quot, map->way, map->sampling, camera.center.x,
                     camera.center.y, camera.zoom, camera.rotation);
        }
    }
}

static tile_map make_map(gso_context *ctx, int width, int height, int columns, int rows)
{
    uint8_t texels[4 * 4][4] = {{0}};
    for (int index = 0; index < GSO_COUNT(texels); index++) {
        texels[index][0] = LEVEL;
        texels[index][3] = 255;
    }
    const gso_texture_desc desc = {
        .width = 4, .height = 4, .alpha_mode = GSO_ALPHA_PREMULTIPLIED, .data = texels};
    return (tile_map){sheet_create(ctx, width, height), gso_texture_create(ctx, &desc),
                      .columns = columns, .rows = rows};
}

static gso_camera_2d random_camera(const tile_map *map, uint64_t *seed)
{
    gso_camera_2d camera = {.zoom = 0.5f * powf(16.0f, powf(test_random_float(seed), 2.0f))};
    camera.center.x = map->corner + TILE * (0.5f * (float)map->columns + test_random_float(seed));
    camera.center.y = map->corner + TILE * (0.5f * (float)map->rows + test_random_float(seed));
    return camera;
}

static void pan_everywhere(tile_map map, int frame_count)
{
    static const float corners[] = {-300.0f, 60000.0f, -1000000.0f, 16000000.0f};
    uint64_t seed = 5;
    for (int index = 0; index < GSO_COUNT(corners) * WAY_COUNT * 3; index++) {
        map.corner = corners[index % GSO_COUNT(corners)];
        map.way = (tile_way)(index / GSO_COUNT(corners) % WAY_COUNT);
        map.sampling = (gso_canvas_sampling)(index / GSO_COUNT(corners) / WAY_COUNT);
        record(&map);
        for (int frame = 0; frame < frame_count; frame++) {
            gso_camera_2d camera = random_camera(&map, &seed);
            camera.rotation = map.turns ? 6.0f * test_random_float(&seed) : 0.0f;
            assert_seamless(&map, camera, frame % 2 == 0);
        }
    }
}

static void tiles_meet_across_anywhere_in_a_map(void **state)
{
    pan_everywhere(make_map(test_context(state), LENGTH, BREADTH, MAP_SIDE, 4), FRAMES);
}

static void tiles_meet_down_anywhere_in_a_map(void **state)
{
    pan_everywhere(make_map(test_context(state), BREADTH, LENGTH, 4, MAP_SIDE), FRAMES);
}

static void tiles_meet_under_a_turned_camera(void **state)
{
    tile_map map = make_map(test_context(state), 96, 96, 20, 20);
    map.turns = true;
    pan_everywhere(map, FRAMES / 2);
}

/* An edge at 3.25 x (16,000,016 - 16,000,003) + 256 = 298.25 pixels. */
static void a_far_tile_is_where_arithmetic_puts_it(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, LENGTH, 1);
    const gso_sprite tile = {make_solid(ctx, 255, 0, 0), .position = {16000016, -8},
                             .size = {TILE, TILE}};
    gso_batch_begin(ctx, NULL);
    gso_canvas_sprite(ctx, &tile);
    const gso_batch batch = gso_batch_end(ctx);
    for (int batched = 0; batched < 2; batched++) {
        sheet_begin(&page, (gso_optional_color)BLACK);
        gso_canvas_camera(ctx, &(gso_camera_2d){{16000003, 0}, 3.25f});
        assert_ok(ctx, batched ? gso_canvas_batch(ctx, batch) : gso_canvas_sprite(ctx, &tile));
        sheet_end(&page);
        assert_ink(&page, 298, 0, 52, 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(tiles_meet_across_anywhere_in_a_map),
        GPU_TEST(tiles_meet_down_anywhere_in_a_map),
        GPU_TEST(tiles_meet_under_a_turned_camera),
        GPU_TEST(a_far_tile_is_where_arithmetic_puts_it),
    };
    return RUN_GPU_TESTS(tests);
}
