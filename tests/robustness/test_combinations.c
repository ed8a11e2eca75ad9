/* Seeded combinations of features give one picture, however it is come by. CONTRIBUTING.md says how
 * to choose the seeds, and to narrow a failure down. */
#include "combinations/trial.h"
#include "gl_spy.h"

#include <stdio.h>
#include <stdlib.h>

#define CHECK(function) cmocka_unit_test_setup_teardown(function, begin_check, end_check)

static trial current;

static int begin_check(void **state)
{
    *state = &current;
    if (!current.fixture && test_set_up(&current.fixture) == 0) {
        current.expected =
            production_start(&current.first, test_context(&current.fixture), &current.mix);
        char name[32];
        snprintf(name, sizeof name, "%llu", (unsigned long long)current.mix.seed);
        shot_save(&current.expected, name);
    }
    return current.expected.planes[PICTURE].pixels ? 0 : -1;
}

/* A check that failed may have left its faults on. */
static int end_check(void **state)
{
    (void)state;
    attempts_hinder(NULL);
    gl_spy_stop_faults();
    if (current.fixture) {
        test_fail_allocations_when(&current.fixture, NULL);
    }
    return 0;
}

static int try_seed(uint64_t seed)
{
    const struct CMUnitTest checks[] = {
        CHECK(drawing_again_gives_the_same),
        CHECK(part_of_a_target_is_as_the_whole),
        CHECK(a_sliver_of_a_target_can_be_drawn),
        CHECK(what_saves_work_changes_no_pixel),
        CHECK(data_is_the_same_without_a_picture),
        CHECK(picking_finds_what_the_data_hold),
        CHECK(the_place_in_the_world_makes_no_difference),
        CHECK(an_orthographic_eye_can_be_anywhere_on_its_axis),
        CHECK(a_refused_render_changes_nothing),
        CHECK(failed_allocations_can_be_retried),
        CHECK(a_lost_context_gives_the_same),
        CHECK(changes_that_are_undone_leave_no_trace),
        CHECK(another_view_in_between_changes_nothing),
        CHECK(a_budget_holds_and_can_be_relieved),
        CHECK(the_first_profile_and_the_hardware_agree),
        CHECK(a_host_gets_the_same_and_keeps_its_state),
    };
    const char *names = getenv("GESSO_FEATURES");
    current = (trial){names ? combination_from_names(seed, names) : combination_from_seed(seed)};
    combination_print(&current.mix);
    const int status = RUN_GPU_TESTS(checks);
    const bool is_clean = !current.fixture || test_tear_down(&current.fixture) == 0;
    shots_free();
    return is_clean ? status : EXIT_FAILURE;
}

int main(void)
{
    const char *seeds = getenv("GESSO_SEEDS");
    char *end = NULL;
    const uint64_t first = strtoull(seeds ? seeds : "1", &end, 10);
    const uint64_t last = *end == '-' ? strtoull(end + 1, NULL, 10) : first;
    int worst = EXIT_SUCCESS;
    for (uint64_t seed = first; seed <= last; seed++) {
        const int status = try_seed(seed);
        worst = worst == EXIT_FAILURE ? worst : status;
    }
    return worst;
}
