#include "shots.h"

#include "../paths.h"
#include "exposure.h"
#include "ground.h"
#include "views.h"

#include <math.h>
#include <stdlib.h>

static const output *output_of(const file_plan *plan, view_kind view)
{
    for (int i = 0; i < plan->output_count; i++) {
        if (plan->outputs[i].view == view) {
            return &plan->outputs[i];
        }
    }
    return NULL;
}

static const gso_listed_camera *given_for(const studio *set, int shot)
{
    return set->plan->cameras ? &set->plan->cameras->cameras[shot] : &set->options->viewpoint;
}

static double time_of(const studio *set, int shot)
{
    const render_options *options = set->options;
    const gso_optional_float listed = given_for(set, shot)->time;
    return listed.given ? listed.value
                        : options->time + (set->plan->cameras ? 0.0 : shot / options->frame_rate);
}

/* The file's lights are judged once, from the first shot. */
static bool arrange_light(studio *set, gso_camera camera)
{
    const render_options *options = set->options;
    const output *lit = output_of(set->plan, VIEW_LIT);
    if (!lit) {
        return true;
    }
    const bool balances = options->is_thumbnail && !options->render.exposure.given &&
                          (set->shown.has_lights || set->render.environment.id);
    const bool checks = set->shown.has_lights && !balances && !output_holds_light(lit, options) &&
                        !set->effects.has_auto_exposure;
    ground_show(set, false);
    const bool arranged = (!balances || exposure_balance(set, camera)) &&
                          studio_bake(set, camera) && (!checks || exposure_check(set, camera));
    ground_show(set, true);
    return arranged;
}

/* The first shot's motion is from the frame that would have come before it. */
static bool lead_in(const studio *set, const shooting *progress)
{
    const render_options *options = set->options;
    const output *motion = output_of(set->plan, VIEW_MOTION);
    if (!motion) {
        return true;
    }
    gso_image unused = {0};
    const double now = time_of(set, 0);
    const bool drawn =
        studio_pose(set, fmax(now - 1.0 / options->frame_rate, 0.0)) &&
        view_draw(set, motion, viewpoint_at(&progress->start, options, -1), false, &unused) &&
        studio_pose(set, now);
    gso_image_free(&unused);
    return drawn;
}

static bool record_shot(const studio *set, shooting *progress, int shot)
{
    const render_options *options = set->options;
    if (!progress->records) {
        progress->records = resize_array(NULL, (size_t)set->plan->shot_count, sizeof(shot_record));
    }
    shot_record *record = &progress->records[shot];
    *record = (shot_record){given_for(set, shot)->name,
                            {(float)time_of(set, shot), options->animation != NOT_CHOSEN}};
    return gso_camera_get_matrices(set->ctx, set->shown.scene, &progress->camera,
                                   (gso_vec2){(float)options->width, (float)options->height},
                                   &record->matrices) == GSO_OK;
}

static bool begin_shot(studio *set, shooting *progress, int shot)
{
    const render_options *options = set->options;
    const bool is_cut = shot == 0 || set->plan->cameras;
    const bool is_new_pose = shot == 0 || options->animation != NOT_CHOSEN;
    const bool posed =
        is_cut ? studio_pose(set, time_of(set, shot))
               : gso_scene_advance(set->ctx, set->shown.scene, 1.0 / options->frame_rate) == GSO_OK;
    if (!posed || (is_new_pose && !ground_update(set)) ||
        (is_cut && !viewpoint_place(set, given_for(set, shot), &progress->start))) {
        return false;
    }
    progress->camera = viewpoint_at(&progress->start, options, shot);
    return (shot > 0 || (arrange_light(set, progress->camera) && lead_in(set, progress))) &&
           (!options->writes_cameras || record_shot(set, progress, shot));
}

bool shooting_draw(studio *set, shooting *progress, int shot, int output_index, gso_image *image)
{
    const file_plan *plan = set->plan;
    const output *kind = &plan->outputs[output_index];
    const bool is_cut = !kind->is_data && (shot == 0 || plan->cameras);
    return (output_index > 0 || begin_shot(set, progress, shot)) &&
           view_draw(set, kind, progress->camera, is_cut, image) &&
           gso_frame_end(set->ctx) == GSO_OK;
}

void shooting_free(shooting *progress)
{
    free(progress->records);
}
