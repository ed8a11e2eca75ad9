/* An array of sprites does just what a call for each would. */
#include "busy_sheet.h"

#include <math.h>
#include <string.h>

enum {
    COUNT = 17000, /* more than a run */
    PICTURE_SIZE = BUSY_WIDTH * BUSY_HEIGHT * 4
};

static gso_sprite sprites[COUNT];

typedef struct outcome {
    gso_error failure;
    uint8_t pixels[PICTURE_SIZE];
} outcome;

/* In stretches that are alike, but for one thing in their last sprite. */
static void scatter(const busy_props *props, int count)
{
    uint64_t seed = 1;
    for (int index = 0; index < count; index++) {
        gso_sprite sprite = busy_sprite(props, &seed);
        if (index % 7 != 0) {
            sprite.texture = index % 35 == 6 ? sprite.texture : sprites[index - 1].texture;
            sprite.source = index % 35 == 13 ? sprite.source : sprites[index - 1].source;
            sprite.flip_x = sprites[index - 1].flip_x != (index % 35 == 20);
            sprite.flip_y = sprites[index - 1].flip_y != (index % 35 == 27);
        }
        sprite.source = index % 101 == 0 ? (gso_rect){3, 3, 0, 5} : sprite.source;
        sprite.position.x = index % 103 == 0 ? NAN : sprite.position.x;
        sprite.scale.value = count == COUNT ? 0.15f : sprite.scale.value;
        sprites[index] = sprite;
    }
}

/* `step` sprites go in a call, or with 0 each in the call for one. */
static void draw(const sheet *page, int count, int step, outcome *result)
{
    gso_context *ctx = page->ctx;
    assert_ok(ctx, gso_context_trim(ctx));
    sheet_begin(page, (gso_optional_color)BLACK);
    gso_canvas_set_opacity(ctx, 0.9f);
    gso_canvas_scale(ctx, 1.1f, 0.9f);
    gso_canvas_circle(ctx, &(gso_circle){{50.0f, 50.0f}, 40.0f});
    gso_result code = GSO_OK;
    for (int index = 0; index < count && code == GSO_OK; index += step ? step : 1) {
        const int left = count - index;
        code = step ? gso_canvas_sprites(ctx, &sprites[index], (size_t)(step < left ? step : left))
                    : gso_canvas_sprite(ctx, &sprites[index]);
    }
    result->failure = code ? *gso_last_error(ctx) : (gso_error){GSO_OK};
    assert_int_equal(gso_canvas_end(ctx), code);
    sheet_read(page);
    memcpy(result->pixels, sheet_pixel(page, 0, 0), PICTURE_SIZE);
}

static gso_result assert_as_single_calls(const sheet *page, int count)
{
    static outcome single;
    static outcome array;
    draw(page, count, 0, &single);
    for (int step = 37; step < 1000000; step *= 1000) {
        draw(page, count, step, &array);
        assert_int_equal(array.failure.code, single.failure.code);
        assert_string_equal(array.failure.message, single.failure.message);
        assert_memory_equal(array.pixels, single.pixels, PICTURE_SIZE);
    }
    return single.failure.code;
}

static void an_array_gives_the_picture_of_single_calls(void **state)
{
    const busy_props props = busy_props_create(test_context(state));
    const sheet page = sheet_create(props.ctx, BUSY_WIDTH, BUSY_HEIGHT);
    scatter(&props, 300);
    assert_int_equal(assert_as_single_calls(&page, 300), GSO_OK);
    scatter(&props, COUNT);
    assert_int_equal(assert_as_single_calls(&page, COUNT), GSO_OK);
}

static void an_array_stops_where_a_single_call_is_refused(void **state)
{
    const busy_props props = busy_props_create(test_context(state));
    const sheet page = sheet_create(props.ctx, BUSY_WIDTH, BUSY_HEIGHT);
    scatter(&props, 200);
    gso_sprite unfit[] = {sprites[99], sprites[99], sprites[99], sprites[99]};
    unfit[0].reserved[1] = 1;
    unfit[1].source = (gso_rect){8, 8, 9, 1};
    unfit[2].texture = (gso_texture){0};
    unfit[3].texture = gso_target_texture(props.ctx, page.target);
    for (int index = 0; index < GSO_COUNT(unfit); index++) {
        sprites[100] = unfit[index];
        assert_int_not_equal(assert_as_single_calls(&page, 200), GSO_OK);
    }
    sheet_begin(&page, (gso_optional_color)BLACK);
    assert_ok(props.ctx, gso_canvas_sprites(props.ctx, NULL, 0));
    assert_refused(props.ctx, gso_canvas_sprites(props.ctx, NULL, 1), GSO_ERROR_INVALID_ARGUMENT,
                   "NULL");
    gso_canvas_end(props.ctx);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(an_array_gives_the_picture_of_single_calls),
        GPU_TEST(an_array_stops_where_a_single_call_is_refused),
    };
    return RUN_GPU_TESTS(tests);
}
