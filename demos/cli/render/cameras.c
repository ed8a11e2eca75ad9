#include "cameras.h"

#include "../json_writer.h"
#include "framing.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#define FULL_TURN 6.28318530717959

enum {
    MOST_FRAMED_FRAMES = 24, /* of a turntable */
    MOST_FRAMED_POSES = 120, /* if it is animated */
    MOST_REFINEMENTS = 8
};

/* The smallest box that holds `bounds` and has `center` in its middle. */
static gso_bounds centered_on(gso_bounds bounds, gso_vec3 center)
{
    const gso_vec3 reach =
        gso_vec3_max(gso_vec3_subtract(center, bounds.min), gso_vec3_subtract(bounds.max, center));
    return (gso_bounds){gso_vec3_subtract(center, reach), gso_vec3_add(center, reach)};
}

static gso_vec3 rotated(gso_vec3 point, gso_vec3 pivot, double angle)
{
    const gso_vec3 arm = gso_vec3_subtract(point, pivot);
    return (gso_vec3){pivot.x + (float)(cos(angle) * arm.x + sin(angle) * arm.z), point.y,
                      pivot.z + (float)(cos(angle) * arm.z - sin(angle) * arm.x)};
}

gso_camera viewpoint_at(const viewpoint *start, const render_options *options, int frame)
{
    gso_camera camera = start->camera;
    if (options->turntable_frames > 0) {
        const double angle = FULL_TURN * frame / options->turntable_frames;
        camera.eye = rotated(camera.eye, start->pivot, angle);
        camera.look_at = rotated(camera.look_at, start->pivot, angle);
    }
    return camera;
}

/* Far enough back for every frame of the turntable, which starts from the usual direction. */
static gso_camera frame_bounds(const render_options *options, gso_camera aimed, gso_bounds bounds)
{
    const float aspect = (float)options->width / (float)options->height;
    const gso_camera first = gso_camera_frame(aimed, bounds, aspect);
    const viewpoint start = {first, first.look_at};
    gso_camera farthest = first;
    for (int frame = 1; frame < options->turntable_frames; frame++) {
        const viewpoint rotated_fit = {
            gso_camera_frame(viewpoint_at(&start, options, frame), bounds, aspect), start.pivot};
        const gso_camera other = viewpoint_at(&rotated_fit, options, -frame);
        farthest = other.eye.z > farthest.eye.z ? other : farthest;
    }
    return farthest;
}

static bool gather_silhouettes(const studio *set, const viewpoint *from, silhouette *seen)
{
    const render_options *options = set->options;
    const int frames = options->turntable_frames;
    if (frames == 0) {
        return silhouette_add(set, from->camera, 1, seen);
    }
    const int most = options->animation == NOT_CHOSEN ? MOST_FRAMED_FRAMES : MOST_FRAMED_POSES;
    const int count = frames < most ? frames : most;
    for (int i = 0; i < count; i++) {
        const int frame = count > 1 ? i * (frames - 1) / (count - 1) : 0;
        if (!studio_pose(set, options->time + frame / options->frame_rate) ||
            !silhouette_add(set, viewpoint_at(from, options, frame), count, seen)) {
            return false;
        }
    }
    return studio_pose(set, options->time);
}

/* A camera that has moved sees another silhouette, so this is repeated until it settles. */
static bool frame_tightly(const studio *set, gso_camera aimed, gso_bounds bounds, viewpoint *placed)
{
    const render_options *options = set->options;
    if (options->turntable_frames > 0) {
        const gso_vec3 center = gso_vec3_lerp(bounds.min, bounds.max, 0.5f);
        const float radius = hypotf(bounds.max.x - center.x, bounds.max.z - center.z);
        bounds = (gso_bounds){{center.x - radius, bounds.min.y, center.z - radius},
                              {center.x + radius, bounds.max.y, center.z + radius}};
    }
    placed->camera =
        gso_camera_frame(aimed, bounds, (float)options->width / (float)options->height);
    placed->pivot = placed->camera.look_at;
    silhouette seen = {0};
    bool works = true;
    bool settled = false;
    for (int round = 0; works && !settled && round < MOST_REFINEMENTS; round++) {
        seen.count = 0;
        works = gather_silhouettes(set, placed, &seen);
        settled = works && silhouette_fit(options, &seen, &placed->camera);
    }
    silhouette_free(&seen);
    return works;
}

bool viewpoint_place(const studio *set, const gso_listed_camera *given, viewpoint *placed)
{
    const render_options *options = set->options;
    gso_camera camera = given->camera;
    camera.fov = camera.fov > 0.0f ? camera.fov : options->viewpoint.camera.fov;
    *placed = (viewpoint){camera};
    if (options->camera != NOT_CHOSEN) {
        return gso_model_get_camera(set->ctx, set->shown.model, set->shown.root, options->camera,
                                    &placed->camera) == GSO_OK;
    }
    gso_bounds bounds;
    if (gso_node_get_bounds(set->ctx, set->shown.root, &bounds) != GSO_OK) {
        return false;
    }
    const bool is_tight = options->frames_tightly && !given->has_view && !given->has_projection;
    bounds = given->has_target && !is_tight ? centered_on(bounds, camera.look_at) : bounds;
    gso_camera aimed = camera;
    aimed.eye = (gso_vec3){0};
    aimed.look_at = given->direction;
    if (is_tight && given->has_eye) {
        aimed.eye = camera.eye;
        aimed.look_at =
            given->has_target ? camera.look_at : gso_vec3_lerp(bounds.min, bounds.max, 0.5f);
    }
    if (is_tight) {
        return frame_tightly(set, aimed, bounds, placed);
    }
    const gso_camera framing = frame_bounds(options, aimed, bounds);
    if (!given->has_eye && !given->has_view) {
        placed->camera.eye = framing.eye;
        placed->camera.orthographic_height =
            options->has_framing ? framing.orthographic_height : camera.orthographic_height;
    }
    placed->camera.look_at = given->has_target ? camera.look_at : framing.look_at;
    placed->pivot = placed->camera.look_at;
    return true;
}

static void write_rows(json_writer *json, const char *key, const float *numbers, int side)
{
    json_begin_array(json, key);
    for (const float *row = numbers; row < numbers + (ptrdiff_t)side * side; row += side) {
        json_write_floats(json, NULL, row, side);
    }
    json_end_array(json);
}

static void write_record(json_writer *json, const shot_record *record, int width, int height)
{
    const gso_camera_matrices *matrices = &record->matrices;
    const gso_mat4 view = gso_mat4_transpose(matrices->view);
    const gso_mat4 lens = gso_mat4_transpose(matrices->projection);
    const gso_vec2 half = {0.5f * (float)width, 0.5f * (float)height};
    const float intrinsics[][3] = {
        {half.x * lens.m[0], -half.x * lens.m[1] + 0.0f, half.x * (1.0f - lens.m[2])},
        {0.0f, half.y * lens.m[5], half.y * (1.0f + lens.m[6])},
        {0.0f, 0.0f, 1.0f},
    };
    json_begin_object(json, NULL);
    json_write_string(json, "name", record->name);
    json_write_integer(json, "width", width);
    json_write_integer(json, "height", height);
    json_write_floats(json, "eye",
                      (const float[]){matrices->eye.x, matrices->eye.y, matrices->eye.z}, 3);
    json_write_float(json, "near", matrices->near_plane);
    json_write_float(json, "far", matrices->far_plane);
    write_rows(json, "view", view.m, 4);
    write_rows(json, "projection", lens.m, 4);
    if (lens.m[14] != 0.0f) {
        write_rows(json, "intrinsics", (const float *)intrinsics, 3);
    }
    if (record->time.given) {
        json_write_float(json, "time", record->time.value);
    }
    json_end_object(json);
}

bool shot_records_save(const studio *set, const shot_record *records, const char *path)
{
    json_writer json = {fopen(path, "wb")};
    bool written = json.file != NULL;
    if (json.file) {
        json_begin_object(&json, NULL);
        json_write_integer(&json, "version", 1);
        json_begin_array(&json, "cameras");
        for (int i = 0; i < set->plan->shot_count; i++) {
            write_record(&json, &records[i], set->options->width, set->options->height);
        }
        json_end_array(&json);
        json_end_object(&json);
        written = !ferror(json.file);
        written &= fclose(json.file) == 0;
    }
    if (!written) {
        gso_context_fail(set->ctx, GSO_ERROR_FILE, "%s: %s", path, strerror(errno));
    }
    return written;
}
