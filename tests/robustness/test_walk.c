/* No sequence of calls crashes, causes a GL error or leaks, and the context works afterwards.
 * GESSO_WALK_SEED and GESSO_WALK_STEPS choose another walk. */
#include "drawing.h"
#include "gl_spy.h"
#include "walk.h"

#include <stdlib.h>

enum {
    MOST_ACTIONS = 32
};

static long setting(const char *name, long fallback)
{
    return getenv(name) ? strtol(getenv(name), NULL, 10) : fallback;
}

static int list_actions(const action *all[MOST_ACTIONS])
{
    int count = 0;
    for (const action *next = core_actions; next->name; next++) {
        all[count++] = next;
    }
    for (const action *next = layer_actions; next->name; next++) {
        all[count++] = next;
    }
    return count;
}

static void take_step(walker *self, const action *chosen, int outcomes[2])
{
    const gso_result result = chosen->run(self);
    outcomes[result == GSO_OK]++;
    if (gso_context_is_lost(self->ctx)) {
        gl_spy_reset();
    }
    if (result != GSO_OK && gso_last_error(self->ctx)->code != result) {
        fail_msg("%s gave %s, but left \"%s\"", chosen->name, gso_result_name(result),
                 gso_last_error(self->ctx)->message);
    }
}

static void any_calls_in_any_order_do_no_harm(void **state)
{
    static walker self;
    gso_context *other = gso_headless_create(&(gso_headless_desc){0}, NULL);
    self.foreign_id = create_buffer(other, 0, "four", 4).id;
    self.ctx = test_recreate_context(state, (gso_context_desc){.memory_budget = 64 << 20});
    self.seed = (uint64_t)setting("GESSO_WALK_SEED", 1);
    const action *actions[MOST_ACTIONS];
    const int count = list_actions(actions);
    int outcomes[MOST_ACTIONS][2] = {0};
    for (long step = setting("GESSO_WALK_STEPS", 8000); step > 0; step--) {
        const int chosen = below(&self, count);
        take_step(&self, actions[chosen], outcomes[chosen]);
    }
    gso_context_destroy(other);
    for (int index = 0; index < count; index++) {
        print_message("%-20s %5d refused, %5d done\n", actions[index]->name, outcomes[index][0],
                      outcomes[index][1]);
        assert_true(outcomes[index][1] > 0);
    }

    gso_canvas_end(self.ctx);
    gso_batch_end(self.ctx);
    gso_pass_end(self.ctx);
    gso_context_leave(self.ctx);
    assert_ok(self.ctx,
              gso_context_is_lost(self.ctx) ? gso_context_restore(self.ctx, NULL) : GSO_OK);
    const gso_draw_desc green = {create_shading(self.ctx, "", "vec4(0, 1, 0, 1)")};
    assert_color(draw_pixel(self.ctx, green), 0, 255, 0, 255);
}

int main(void)
{
    const struct CMUnitTest tests[] = {GPU_TEST(any_calls_in_any_order_do_no_harm)};
    return RUN_GPU_TESTS(tests);
}
