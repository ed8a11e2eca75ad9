/* Contexts that are destroyed are really freed. */
#include "test.h"

#include <dirent.h>
#include <malloc.h>

static int count_entries(const char *path)
{
    DIR *folder = opendir(path);
    assert_non_null(folder);
    int count = 0;
    while (readdir(folder)) {
        count++;
    }
    closedir(folder);
    return count;
}

static size_t heap_in_use(void)
{
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static void use_one_context(int number)
{
    gso_context *ctx = gso_headless_create(&(gso_headless_desc){0}, NULL);
    const gso_target target = gso_target_create(ctx, &(gso_target_desc){1, 1});
    const gso_color color = {(float)(number % 256) / 255.0f, 0, 0, 1};
    uint8_t read[4];
    assert_ok(ctx, gso_pass_begin(ctx, &(gso_pass_desc){target, .colors[0].clear = color}));
    assert_ok(ctx, gso_pass_end(ctx));
    assert_ok(ctx, gso_target_read(ctx, target, read, sizeof read));
    assert_pixel(read, number % 256, 0, 0, 255, 0);
    gso_context_destroy(ctx);
}

static void a_thousand_contexts_leave_memory_and_descriptors_flat(void **state)
{
    (void)state;
    const int warm_up = 50;
    for (int number = 0; number < warm_up; number++) {
        use_one_context(number);
    }
    const int descriptors = count_entries("/proc/self/fd");
    const int threads = count_entries("/proc/self/task");
    const size_t heap = heap_in_use();
    for (int number = warm_up; number < 1000; number++) {
        use_one_context(number);
    }
    assert_int_equal(count_entries("/proc/self/fd"), descriptors);
    assert_in_range(count_entries("/proc/self/task"), 0, threads);
    assert_in_range(heap_in_use(), 0, heap + (1 << 20));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_contexts_leave_memory_and_descriptors_flat),
    };
    return RUN_GPU_TESTS(tests);
}
