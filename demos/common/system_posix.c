#include "system.h"

#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

struct monitor {
    pthread_mutex_t mutex;
    pthread_cond_t condition;
};

typedef struct task {
    void (*work)(void *user);
    void *user;
} task;

double system_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

int system_core_count(void)
{
#ifdef _SC_NPROCESSORS_ONLN
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (int)count : 1;
#else
    return 4;
#endif
}

static void *run_task(void *argument)
{
    const task *self = argument;
    self->work(self->user);
    return NULL;
}

void system_run_threads(int count, void (*work)(void *user), void *user)
{
    task shared = {work, user};
    pthread_t threads[SYSTEM_MAX_THREADS];
    int started = 0;
    while (started + 1 < count && started < SYSTEM_MAX_THREADS &&
           pthread_create(&threads[started], NULL, run_task, &shared) == 0) {
        started++;
    }
    work(user);
    while (started > 0) {
        pthread_join(threads[--started], NULL);
    }
}

monitor *monitor_create(void)
{
    monitor *self = malloc(sizeof *self);
    if (self) {
        pthread_mutex_init(&self->mutex, NULL);
        pthread_cond_init(&self->condition, NULL);
    }
    return self;
}

void monitor_destroy(monitor *self)
{
    if (self) {
        pthread_cond_destroy(&self->condition);
        pthread_mutex_destroy(&self->mutex);
        free(self);
    }
}

void monitor_enter(monitor *self)
{
    pthread_mutex_lock(&self->mutex);
}

void monitor_leave(monitor *self)
{
    pthread_mutex_unlock(&self->mutex);
}

void monitor_wait(monitor *self)
{
    pthread_cond_wait(&self->condition, &self->mutex);
}

void monitor_wake_all(monitor *self)
{
    pthread_cond_broadcast(&self->condition);
}

bool system_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

bool system_stderr_is_terminal(void)
{
    return system_is_terminal(stderr);
}

bool system_make_binary(FILE *stream)
{
    return fcntl(fileno(stream), F_GETFD) != -1;
}

void system_survive_broken_pipes(void)
{
    signal(SIGPIPE, SIG_IGN);
}

int system_compare_names(const char *first, const char *second)
{
#ifdef __APPLE__
    return strcasecmp(first, second);
#else
    return strcmp(first, second);
#endif
}

void system_default_variable(const char *name, const char *value)
{
    setenv(name, value, 0);
}

char *system_real_path(const char *path)
{
    return realpath(path, NULL);
}

bool system_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0;
}

bool system_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool system_is_stream(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && (S_ISFIFO(status.st_mode) || S_ISCHR(status.st_mode));
}

bool system_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

static bool is_link_to_folder(DIR *folder, const char *name)
{
    struct stat link;
    struct stat target;
    return fstatat(dirfd(folder), name, &link, AT_SYMLINK_NOFOLLOW) == 0 && S_ISLNK(link.st_mode) &&
           fstatat(dirfd(folder), name, &target, 0) == 0 && S_ISDIR(target.st_mode);
}

bool system_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user)
{
    DIR *folder = opendir(path);
    if (!folder) {
        return false;
    }
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (!is_link_to_folder(folder, entry->d_name)) {
            visit(user, entry->d_name);
        }
    }
    closedir(folder);
    return true;
}
