/* The same picture after a loss, and after running out of memory. */
#include "gl_spy.h"
#include "trial.h"

enum {
    BALLAST_COUNT = 48
};

static uint64_t luck;
static uint32_t odds; /* against a failure of the next allocation */

static gso_context *budgeted;
static uint64_t budget;
static gso_buffer ballast[BALLAST_COUNT];
static int ballast_count;

/* Short of memory, the hardware draws for the canvas's kernels, and the canvas does without copies.
 */
static void assert_as_expected(trial *self, const shot *taken, const char *what)
{
    const gso_capabilities *device = gso_context_capabilities(test_context(&self->fixture));
    const bool computes = device->rasterizer == GSO_RASTERIZER_COMPUTE;
    const gso_tolerance rounding = {self->mix.has[WITH_CANVAS] ? 1 : 0, .premultiplied = true};
    assert_shots_match(taken, &self->expected, computes ? gso_tolerance_3d() : rounding, what);
}

void a_lost_context_gives_the_same(void **state)
{
    const trial *self = *state;
    gso_context *ctx = self->first.set.ctx;
    gso_context_report_loss(ctx);
    gl_spy_reset();
    assert_ok(ctx, gso_context_restore(ctx, NULL));
    const shot restored = shot_take(&self->first.seen, &self->first.onto);
    assert_shots_match(&restored, &self->expected, trial_tolerance(self, EXACTLY), "loss");
}

static bool is_unlucky(void)
{
    return test_random(&luck) % odds == 0;
}

/* Each attempt at a call is likely to get further than the last. */
static void arrange_failures(int failures)
{
    odds = 2 + (uint32_t)(failures * failures * failures);
    gl_spy_fail_allocation((int)(test_random(&luck) % odds));
}

void failed_allocations_can_be_retried(void **state)
{
    trial *self = *state;
    static production second;
    luck = self->mix.seed;
    odds = UINT32_MAX;
    test_fail_allocations_when(&self->fixture, is_unlucky);
    attempts_hinder(arrange_failures);
    const shot taken = production_start(&second, self->first.set.ctx, &self->mix);
    attempts_hinder(NULL);
    test_fail_allocations_when(&self->fixture, NULL);
    gl_spy_stop_faults();
    assert_as_expected(self, &taken, "allocations");
}

static void drop_ballast(int failures)
{
    assert_in_range(gso_usage_total(budgeted, NULL, NULL).gpu_bytes, 0, budget);
    if (failures > 0 && ballast_count > 0) {
        assert_ok(budgeted, gso_buffer_destroy(budgeted, ballast[--ballast_count]));
    }
}

/* The budget starts full of ballast, in pieces that grow, and each refusal frees the next. */
void a_budget_holds_and_can_be_relieved(void **state)
{
    trial *self = *state;
    static production second;
    size_t sizes[BALLAST_COUNT];
    budget = 0;
    for (int index = 0; index < BALLAST_COUNT; index++) {
        const size_t rank = (size_t)(BALLAST_COUNT - index);
        sizes[index] = 32 * rank * rank * rank;
        budget += sizes[index];
    }
    const gso_capabilities *device = gso_context_capabilities(test_context(&self->fixture));
    const gso_context_desc desc = {.memory_budget = budget, .rasterizer = device->rasterizer};
    budgeted = test_recreate_context(&self->fixture, desc);
    for (ballast_count = 0; ballast_count < BALLAST_COUNT - 8; ballast_count++) {
        const gso_buffer_desc piece = {.size = sizes[ballast_count]};
        INSIST_ON(budgeted, ballast[ballast_count], gso_buffer_create(budgeted, &piece));
    }
    attempts_hinder(drop_ballast);
    const shot taken = production_start(&second, budgeted, &self->mix);
    attempts_hinder(NULL);
    assert_as_expected(self, &taken, "budget");
}
