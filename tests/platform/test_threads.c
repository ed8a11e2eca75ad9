#include "colors.h"

#include <pthread.h>

typedef struct worker {
    uint8_t color[4];
    color_job job;
    int successes;
} worker;

static void *work_in_a_context_of_its_own(void *user)
{
    worker *self = user;
    for (int round = 0; round < 3; round++) {
        const color_job job =
            color_job_create(gso_headless_create(&(gso_headless_desc){0}, NULL), self->color);
        for (int frame = 0; frame < 20; frame++) {
            self->successes += color_job_gives(&job, self->color);
        }
        gso_context_destroy(job.ctx);
    }
    return NULL;
}

static void two_threads_each_have_a_context(void **state)
{
    (void)state;
    worker workers[2] = {{{255, 0, 0, 255}}, {{0, 0, 255, 255}}};
    pthread_t threads[2];
    for (int index = 0; index < 2; index++) {
        assert_int_equal(
            pthread_create(&threads[index], NULL, work_in_a_context_of_its_own, &workers[index]),
            0);
    }
    for (int index = 0; index < 2; index++) {
        pthread_join(threads[index], NULL);
        assert_int_equal(workers[index].successes, 60);
    }
}

static void *borrow_the_context(void *user)
{
    worker *self = user;
    self->successes += color_job_gives(&self->job, self->color);
    gso_context_release(self->job.ctx);
    return NULL;
}

static void run_on_another_thread(worker *self)
{
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, borrow_the_context, self), 0);
    pthread_join(thread, NULL);
}

static void a_released_context_moves_between_threads(void **state)
{
    (void)state;
    worker self = {{0, 255, 0, 255}};
    self.job = color_job_create(gso_headless_create(&(gso_headless_desc){0}, NULL), self.color);
    gso_context *ctx = self.job.ctx;
    run_on_another_thread(&self);
    assert_int_equal(self.successes, 0);
    assert_refused(ctx, gso_last_error(ctx)->code, GSO_ERROR_PLATFORM, "gso_context_release");

    assert_ok(ctx, gso_context_release(ctx));
    run_on_another_thread(&self);
    assert_int_equal(self.successes, 1);
    assert_true(color_job_gives(&self.job, self.color));
    gso_context_destroy(ctx);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_threads_each_have_a_context),
        cmocka_unit_test(a_released_context_moves_between_threads),
    };
    return RUN_GPU_TESTS(tests);
}
