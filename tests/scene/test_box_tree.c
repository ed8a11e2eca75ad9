/* The tree of boxes, against a plain look at every leaf. */
#include "test.h"

#include "scene/box_tree.h"

enum {
    MOST_LEAVES = 700
};

typedef struct search {
    gso_bounds window;
    bool visited[MOST_LEAVES];
    uint32_t end; /* of the latest visit */
} search;

/* Only x counts. */
static gso_overlap test_in_window(void *user, const gso_bounds *box)
{
    const gso_bounds *window = &((const search *)user)->window;
    assert_false(gso_bounds_is_empty(box));
    if (box->max.x < window->min.x || box->min.x > window->max.x) {
        return GSO_OUTSIDE;
    }
    return box->min.x >= window->min.x && box->max.x <= window->max.x ? GSO_INSIDE
                                                                      : GSO_PARTLY_INSIDE;
}

static void note_visit(void *user, uint32_t first, uint32_t count)
{
    search *found = user;
    assert_in_range(first, found->end, MOST_LEAVES - count);
    found->end = first + count;
    memset(found->visited + first, true, count);
}

static void check_tree(const gso_box_tree *tree, const gso_bounds *leaves, uint32_t count,
                       uint64_t *seed)
{
    const float start = (float)count * test_random_float(seed) - 20;
    search found = {.window = {{start}, {start + (float)count * test_random_float(seed)}}};
    assert_true(gso_box_tree_is_valid(tree));
    gso_box_tree_walk(tree, count, &(gso_box_visitor){test_in_window, note_visit, &found});
    assert_in_range(found.end, 0, count);
    gso_bounds all = gso_bounds_empty();
    for (uint32_t i = 0; i < count; i++) {
        gso_bounds_merge(&all, &leaves[i]);
        if (!gso_bounds_is_empty(&leaves[i])) {
            assert_int_equal(found.visited[i], test_in_window(&found, &leaves[i]) != GSO_OUTSIDE);
        }
    }
    const gso_bounds top = gso_box_tree_bounds(tree);
    assert_memory_equal(&top, &all, sizeof all);
}

static void set_leaf(gso_box_tree *tree, gso_bounds *leaves, uint32_t leaf, uint64_t *seed)
{
    const float x = (float)leaf + 10 * test_random_float(seed);
    const float y = test_random_float(seed);
    leaves[leaf] = y < 0.2f ? gso_bounds_empty() : (gso_bounds){{x, -y, 1}, {x + y, y, 2}};
    tree->boxes[leaf] = leaves[leaf];
    gso_box_tree_mark(tree, leaf);
}

/* It grows a leaf at a time, often with marks pending, through one level to five. */
static void a_growing_tree_finds_what_a_plain_search_does(void **state)
{
    static gso_bounds leaves[MOST_LEAVES];
    gso_context *ctx = test_context(state);
    gso_box_tree tree = {0};
    uint64_t seed = 1;
    check_tree(&tree, leaves, 0, &seed);
    for (uint32_t count = 1; count <= MOST_LEAVES; count++) {
        assert_ok(ctx, gso_box_tree_reserve(ctx, &tree, count));
        set_leaf(&tree, leaves, count - 1, &seed);
        set_leaf(&tree, leaves, test_random(&seed) % count, &seed);
        if (count == 1 || test_random(&seed) % 3 == 0) {
            gso_box_tree_refit(&tree);
            check_tree(&tree, leaves, count, &seed);
        }
    }
    assert_int_equal(tree.level_count, 5);
    gso_box_tree_free(ctx, &tree);
}

static void a_stale_box_is_not_valid_and_a_failure_keeps_the_tree(void **state)
{
    gso_context *ctx = test_context(state);
    gso_box_tree tree = {0};
    assert_ok(ctx, gso_box_tree_reserve(ctx, &tree, 20));
    tree.boxes[19] = (gso_bounds){{1, 2, 3}, {4, 5, 6}};
    assert_false(gso_box_tree_is_valid(&tree));
    test_fail_allocation(state, 0);
    assert_refused(ctx, gso_box_tree_reserve(ctx, &tree, 100), GSO_ERROR_OUT_OF_MEMORY, "memory");
    gso_box_tree_refit_all(&tree);
    assert_true(gso_box_tree_is_valid(&tree));
    assert_near(gso_box_tree_bounds(&tree).max.z, 6, 0);
    gso_box_tree_free(ctx, &tree);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_growing_tree_finds_what_a_plain_search_does),
        GPU_TEST(a_stale_box_is_not_valid_and_a_failure_keeps_the_tree),
    };
    return RUN_GPU_TESTS(tests);
}
