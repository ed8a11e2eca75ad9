/* A combination that is built in a context, and the checks of it. Each is a CMocka test whose state
 * is the trial, which they share so that its shaders are compiled once. */
#ifndef GESSO_TESTS_TRIAL_H
#define GESSO_TESTS_TRIAL_H

#include "shot.h"

typedef struct trial {
    combination mix;
    void *fixture; /* the state of a GPU_TEST */
    production first;
    shot expected; /* its first shot */
} trial;

/* For a picture after other renders, on which the tiles of lamps in a full atlas depend. */
gso_tolerance trial_tolerance(const trial *self, gso_tolerance usual);

/* check_views.c */
void drawing_again_gives_the_same(void **state);
void part_of_a_target_is_as_the_whole(void **state);
void a_sliver_of_a_target_can_be_drawn(void **state);
void what_saves_work_changes_no_pixel(void **state);
void data_is_the_same_without_a_picture(void **state);
void picking_finds_what_the_data_hold(void **state);
void the_place_in_the_world_makes_no_difference(void **state);
void an_orthographic_eye_can_be_anywhere_on_its_axis(void **state);
void a_refused_render_changes_nothing(void **state);
void another_view_in_between_changes_nothing(void **state);
void changes_that_are_undone_leave_no_trace(void **state);

/* check_hardships.c. The last replaces the trial's context. */
void a_lost_context_gives_the_same(void **state);
void failed_allocations_can_be_retried(void **state);
void a_budget_holds_and_can_be_relieved(void **state);

/* check_contexts.c. They follow the trial's context. */
void the_first_profile_and_the_hardware_agree(void **state);
void a_host_gets_the_same_and_keeps_its_state(void **state);

#endif
