/* The startup case: the time from starting a process until it reports a lit pixel. The first run of
 * each program is not counted, and warms the driver's shader cache. */
#include "cases.h"
#include "first_frame.h"

#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum {
    PATH_SIZE = 4096,
    MOST_DEVICES = 32
};

typedef struct startup {
    char folder[PATH_SIZE]; /* of this program, and so of the two that it runs */
    char device[16];
    char profile[16];
    pid_t child;
    bool all_right;
} startup;

/* Its exit is not timed. */
static bool reap_child(bench *run, void *state)
{
    (void)run;
    startup *data = state;
    if (data->child > 0) {
        waitpid(data->child, NULL, 0);
        data->child = 0;
    }
    return true;
}

static bool spawn_writing_to(startup *data, char *path, int output)
{
    char *arguments[] = {path, data->device, data->profile, NULL};
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0) {
        return false;
    }
    const bool started = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO) == 0 &&
                         posix_spawn(&data->child, path, &actions, NULL, arguments, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    return started;
}

static bool run_program(bench *run, startup *data, const char *name)
{
    char path[PATH_SIZE + 64];
    snprintf(path, sizeof path, "%s/%s", data->folder, name);
    int ends[2];
    if (pipe(ends) != 0) {
        return bench_fail(run, "cannot make a pipe");
    }
    const bool started = spawn_writing_to(data, path, ends[1]);
    close(ends[1]);
    first_frame_report report;
    const bool reported =
        started && read(ends[0], &report, sizeof report) == (ssize_t)sizeof report;
    close(ends[0]);
    if (!reported) {
        return bench_fail(run, "%s did not draw a frame", path);
    }
    data->all_right &=
        abs(report.center[1] - FIRST_FRAME_LEVEL) <= 1 &&
        strcmp(report.renderer, gso_context_capabilities(bench_context(run))->renderer) == 0;
    return true;
}

static bool gesso_frame(bench *run, void *state)
{
    return run_program(run, state, "gesso-bench-startup");
}

static bool raw_frame(bench *run, void *state)
{
    return run_program(run, state, "gesso-bench-startup-raw");
}

static bool verify(bench *run, void *state)
{
    (void)run;
    return ((const startup *)state)->all_right;
}

static int index_of_device(const char *renderer)
{
    gso_device devices[MOST_DEVICES];
    int count = 0;
    gso_headless_list_devices(devices, MOST_DEVICES, &count, NULL);
    for (int i = 0; i < count && i < MOST_DEVICES; i++) {
        if (strcmp(devices[i].name, renderer) == 0) {
            return devices[i].index;
        }
    }
    return 0;
}

bool bench_startup(bench *run)
{
    startup data = {.all_right = true};
    if (readlink("/proc/self/exe", data.folder, sizeof data.folder - 1) <= 0 ||
        !strchr(data.folder, '/')) {
        return bench_skip(run, "it needs /proc/self/exe to find its programs");
    }
    *strrchr(data.folder, '/') = '\0';
    const gso_capabilities *device = gso_context_capabilities(bench_context(run));
    snprintf(data.device, sizeof data.device, "%d", index_of_device(device->renderer));
    snprintf(data.profile, sizeof data.profile, "%s", gso_profile_name(device->profile));
    bench_describe(run, "process start to a first lit frame, %dx%d", FIRST_FRAME_WIDTH,
                   FIRST_FRAME_HEIGHT);
    const bench_contest contest = {
        .state = &data,
        .gesso = {.side = BENCH_OTHER, .frame = gesso_frame, .prepare = reap_child},
        .baselines = {{"raw-gl", BENCH_OTHER, bench_raw_gl(run) ? raw_frame : NULL, reap_child}},
        .verify = verify,
    };
    const bool measured = bench_measure(run, &contest);
    reap_child(run, &data);
    return measured;
}
