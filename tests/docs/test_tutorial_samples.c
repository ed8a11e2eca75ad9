/* The three functions of docs/tutorial.md as its first step leaves them. */
#include "../../demos/examples/tutorial/game.h"
#include "test.h"

static gso_context *ctx;
static gso_scene scene;
static gso_render_desc view;

static void add_sky(void)
{
    view.background_color = (gso_color){0, 0, 1, 1};
}

void game_start(gso_context *context)
{
    ctx = context;
    scene = gso_scene_create(ctx, NULL);
    add_sky();
}

void game_update(controls input, float seconds)
{
    gso_scene_advance(ctx, scene, seconds);
    (void)input; /* until step 3 */
}

void game_draw(gso_target target)
{
    view.target = target;
    gso_scene_render(ctx, scene, &view);
}

static void the_first_step_draws_its_sky(void **state)
{
    game_start(test_context(state));
    game_update((controls){0}, 0.1f);
    game_draw(gso_target_create(ctx, &(gso_target_desc){1, 1}));
    uint8_t pixel[4];
    assert_ok(ctx, gso_target_read(ctx, view.target, pixel, sizeof pixel));
    assert_pixel(pixel, 0, 0, 255, 255, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {GPU_TEST(the_first_step_draws_its_sky)};
    return RUN_GPU_TESTS(tests);
}
