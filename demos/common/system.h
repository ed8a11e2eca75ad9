/* What the programs need from the operating system. Paths are UTF-8. */
#ifndef GESSO_DEMOS_SYSTEM_H
#define GESSO_DEMOS_SYSTEM_H

#include <stdbool.h>
#include <stdio.h>

enum {
    SYSTEM_MAX_THREADS = 64
};

int system_core_count(void);

/* On a clock that is never set back. */
double system_seconds(void);

/* Runs `work` on up to `count` threads, this one among them, and waits for them all. */
void system_run_threads(int count, void (*work)(void *user), void *user);

/* A lock, with a condition that its holder can wait on. */
typedef struct monitor monitor;

monitor *monitor_create(void);
void monitor_destroy(monitor *self);
void monitor_enter(monitor *self);
void monitor_leave(monitor *self);
void monitor_wait(monitor *self);
void monitor_wake_all(monitor *self);

bool system_stderr_is_terminal(void);
bool system_is_terminal(FILE *stream);

/* Lets a standard stream carry any bytes. False if the program was started without it. */
bool system_make_binary(FILE *stream);

/* Makes writing to a pipe that has no reader an error, where it would end the program. */
void system_survive_broken_pipes(void);

/* Orders file names, and finds those equal that this system's usual file system does. */
int system_compare_names(const char *first, const char *second);

/* Sets an environment variable that is not set. Call it before any thread starts. */
void system_default_variable(const char *name, const char *value);

/* The absolute path of a file that exists, to free(); or NULL. POSIX also follows links. */
char *system_real_path(const char *path);

bool system_exists(const char *path);
bool system_is_folder(const char *path);
bool system_is_stream(const char *path); /* a pipe or a device */
bool system_make_folder(const char *path);

/* Calls `visit` with each name in a folder, but not for links to folders, which can form loops. */
bool system_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user);

#endif
