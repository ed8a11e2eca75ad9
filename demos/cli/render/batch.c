/* Every thread does whichever of three things is there to do: drawing the next view, which one does
 * at a time, saving a view, or parsing a model. Neither queue is longer than there are threads. */
#include "batch.h"

#include "../commands.h"
#include "../paths.h"
#include "shots.h"
#include "system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOST_UNSAVED_BYTES ((size_t)256 << 20) /* unless one image alone is larger */

typedef struct parsed_model {
    bool is_ready;
    gso_gltf *gltf; /* NULL if it was refused, and once it is on the GPU */
} parsed_model;

/* One file's worth. */
typedef struct view_task {
    int model;
    int shot;
    int output;
    gso_image image;
} view_task;

typedef struct workshop {
    arguments *line;
    const file_plan *plan;
    int thread_count;
    bool shows_progress;

    studio set; /* these two belong to the thread that is drawing */
    shooting progress;

    monitor *books; /* guards the rest, and the terminal */
    bool is_drawing;
    view_task next; /* to draw */
    int next_to_parse;
    parsed_model parsed[SYSTEM_MAX_THREADS];
    view_task waiting[SYSTEM_MAX_THREADS];
    int waiting_count;
    int unsaved_count; /* those that wait, and those being saved */
    size_t unsaved_bytes;
    int unsaved_model; /* the latest that could not be saved, or -1 */
    int failure_count;
} workshop;

static size_t size_of(const gso_image *image)
{
    return gso_format_size(image->format, image->width, image->height, 1);
}

static parsed_model *slot_of(workshop *shop, int model)
{
    return &shop->parsed[model % shop->thread_count];
}

static void report(workshop *shop, int model, const char *message)
{
    const char *path = shop->plan->options->models[model];
    const bool adds_path = shop->plan->options->model_count > 1 && !strstr(message, path);
    fprintf(stderr, "%s: %s%s%s\n", shop->line->program, adds_path ? path : "",
            adds_path ? ": " : "", message);
    shop->failure_count++;
}

/* The next three are called within the monitor, and leave it while they work. */

static void parse_one(workshop *shop)
{
    const int model = shop->next_to_parse++;
    gso_gltf_desc desc = shop->plan->options->file;
    desc.path = shop->plan->options->models[model];
    monitor_leave(shop->books);
    gso_error error;
    gso_gltf *gltf = gso_gltf_parse(&desc, &error);
    monitor_enter(shop->books);
    *slot_of(shop, model) = (parsed_model){true, gltf};
    if (!gltf) {
        report(shop, model, error.message);
    }
}

static void save_one(workshop *shop)
{
    const file_plan *plan = shop->plan;
    view_task task = shop->waiting[0];
    memmove(shop->waiting, shop->waiting + 1, (size_t)--shop->waiting_count * sizeof task);
    const size_t size = size_of(&task.image);
    monitor_leave(shop->books);
    char *path = file_plan_path(plan, task.model, task.shot, task.output);
    gso_error error;
    const gso_result result =
        output_save(&plan->outputs[task.output], plan->options, &task.image, path, &error);
    gso_image_free(&task.image);
    free(path);
    monitor_enter(shop->books);
    shop->unsaved_count--;
    shop->unsaved_bytes -= size;
    if (result != GSO_OK && shop->unsaved_model != task.model) {
        shop->unsaved_model = task.model;
        report(shop, task.model, error.message);
    }
}

/* If this fails, it has said why, and no model can be drawn. */
static bool open_studio(workshop *shop)
{
    studio *set = &shop->set;
    set->ctx = open_context(shop->line);
    if (set->ctx && !studio_open(set)) {
        arguments_fail(shop->line, "%s", gso_last_error(set->ctx)->message);
    }
    return !shop->line->finished;
}

static bool is_models_last(const file_plan *plan, const view_task *task)
{
    return task->shot == plan->shot_count - 1 && task->output == plan->output_count - 1;
}

static bool draw_view(workshop *shop, view_task *task, const gso_gltf *gltf)
{
    const file_plan *plan = shop->plan;
    studio *set = &shop->set;
    if ((gltf && !studio_show(set, plan->options->models[task->model], gltf)) ||
        !shooting_draw(set, &shop->progress, task->shot, task->output, &task->image)) {
        return false;
    }
    if (!plan->options->writes_cameras || !is_models_last(plan, task)) {
        return true;
    }
    char *path = file_plan_cameras_path(plan, task->model);
    const bool saved = shot_records_save(set, shop->progress.records, path);
    free(path);
    return saved;
}

static void move_on(workshop *shop, bool leaves_model)
{
    const file_plan *plan = shop->plan;
    view_task *next = &shop->next;
    if (leaves_model || is_models_last(plan, next)) {
        slot_of(shop, next->model)->is_ready = false;
        *next = (view_task){next->model + 1};
    } else if (++next->output == plan->output_count) {
        *next = (view_task){next->model, next->shot + 1};
    }
    if (shop->shows_progress) {
        fprintf(stderr, "%lld/%lld\r", (long long)next->model * plan->shot_count + next->shot,
                (long long)plan->options->model_count * plan->shot_count);
    }
}

static void draw_one(workshop *shop)
{
    view_task task = shop->next;
    gso_gltf *gltf = slot_of(shop, task.model)->gltf;
    slot_of(shop, task.model)->gltf = NULL;
    if ((!gltf && task.shot == 0 && task.output == 0) || shop->unsaved_model == task.model) {
        move_on(shop, true);
        return;
    }
    shop->is_drawing = true;
    monitor_leave(shop->books);
    const bool is_open = shop->set.ctx || open_studio(shop);
    const bool drawn = is_open && draw_view(shop, &task, gltf);
    gso_gltf_free(gltf);
    if (shop->set.ctx && shop->thread_count > 1) {
        gso_context_release(shop->set.ctx);
    }
    monitor_enter(shop->books);
    shop->is_drawing = false;
    if (drawn) {
        shop->waiting[shop->waiting_count++] = task;
        shop->unsaved_count++;
        shop->unsaved_bytes += size_of(&task.image);
    } else if (is_open) {
        gso_image_free(&task.image);
        report(shop, task.model, gso_last_error(shop->set.ctx)->message);
    }
    move_on(shop, !drawn);
    shop->next.model = is_open ? shop->next.model : shop->plan->options->model_count;
}

static void work(void *user)
{
    workshop *shop = user;
    const int model_count = shop->plan->options->model_count;
    monitor_enter(shop->books);
    while (shop->next.model < model_count || shop->waiting_count > 0) {
        const bool has_room =
            shop->unsaved_count < shop->thread_count && shop->unsaved_bytes < MOST_UNSAVED_BYTES;
        if (shop->next.model < model_count && !shop->is_drawing && has_room &&
            slot_of(shop, shop->next.model)->is_ready) {
            draw_one(shop);
        } else if (shop->waiting_count > 0) {
            save_one(shop);
        } else if (shop->next_to_parse < model_count &&
                   shop->next_to_parse < shop->next.model + shop->thread_count) {
            parse_one(shop);
        } else {
            monitor_wait(shop->books);
            continue;
        }
        monitor_wake_all(shop->books);
    }
    monitor_leave(shop->books);
}

void render_batch_run(arguments *line, const file_plan *plan)
{
    const render_options *options = plan->options;
    const int64_t shot_count = (int64_t)options->model_count * plan->shot_count;
    const int64_t file_count = shot_count * plan->output_count;
    workshop shop = {
        .line = line,
        .plan = plan,
        .thread_count =
            file_count < options->thread_count ? (int)file_count : options->thread_count,
        .shows_progress = shot_count > 1 && system_stderr_is_terminal(),
        .set = {.options = options, .plan = plan},
        .books = monitor_create(),
        .unsaved_model = -1,
    };
    if (!shop.books) {
        arguments_fail(line, "out of memory");
        return;
    }
    system_run_threads(shop.thread_count, work, &shop);
    if (shop.shows_progress) {
        fprintf(stderr, "%24s\r", "");
    }
    for (int i = 0; i < shop.thread_count; i++) {
        gso_gltf_free(shop.parsed[i].gltf);
    }
    if (shop.failure_count > 0 && options->model_count > 1 && !line->finished) {
        arguments_fail(line, "%d of %d models failed", shop.failure_count, options->model_count);
    }
    line->status = shop.failure_count > 0 ? STATUS_ERROR : line->status;
    shooting_free(&shop.progress);
    gso_context_destroy(shop.set.ctx);
    monitor_destroy(shop.books);
}
