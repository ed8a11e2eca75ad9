/* The programs' manifest makes UTF-8 the code page of the narrow calls, and of argv. */
#include "system.h"

#include <windows.h>

#include <direct.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE condition;
};

typedef struct task {
    void (*work)(void *user);
    void *user;
} task;

double system_seconds(void)
{
    LARGE_INTEGER count;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart / (double)frequency.QuadPart;
}

int system_core_count(void)
{
    SYSTEM_INFO info;
    GetSystemInfo(&info);
    return (int)info.dwNumberOfProcessors;
}

static DWORD WINAPI run_task(void *argument)
{
    const task *self = argument;
    self->work(self->user);
    return 0;
}

void system_run_threads(int count, void (*work)(void *user), void *user)
{
    task shared = {work, user};
    HANDLE threads[SYSTEM_MAX_THREADS];
    int started = 0;
    for (; started + 1 < count && started < SYSTEM_MAX_THREADS; started++) {
        threads[started] = CreateThread(NULL, 0, run_task, &shared, 0, NULL);
        if (!threads[started]) {
            break;
        }
    }
    work(user);
    while (started-- > 0) {
        WaitForSingleObject(threads[started], INFINITE);
        CloseHandle(threads[started]);
    }
}

monitor *monitor_create(void)
{
    monitor *self = malloc(sizeof *self);
    if (self) {
        InitializeSRWLock(&self->lock);
        InitializeConditionVariable(&self->condition);
    }
    return self;
}

void monitor_destroy(monitor *self)
{
    free(self);
}

void monitor_enter(monitor *self)
{
    AcquireSRWLockExclusive(&self->lock);
}

void monitor_leave(monitor *self)
{
    ReleaseSRWLockExclusive(&self->lock);
}

void monitor_wait(monitor *self)
{
    SleepConditionVariableSRW(&self->condition, &self->lock, INFINITE, 0);
}

void monitor_wake_all(monitor *self)
{
    WakeAllConditionVariable(&self->condition);
}

/* _isatty() would count NUL as one. */
bool system_is_terminal(FILE *stream)
{
    DWORD mode;
    return GetConsoleMode((HANDLE)_get_osfhandle(_fileno(stream)), &mode);
}

bool system_stderr_is_terminal(void)
{
    return system_is_terminal(stderr);
}

bool system_make_binary(FILE *stream)
{
    return _fileno(stream) >= 0 && _setmode(_fileno(stream), _O_BINARY) != -1;
}

/* Windows has no signal for them. */
void system_survive_broken_pipes(void)
{
}

int system_compare_names(const char *first, const char *second)
{
    return _stricmp(first, second);
}

void system_default_variable(const char *name, const char *value)
{
    if (!getenv(name)) {
        _putenv_s(name, value);
    }
}

char *system_real_path(const char *path)
{
    return system_exists(path) ? _fullpath(NULL, path, 0) : NULL;
}

bool system_exists(const char *path)
{
    return GetFileAttributesA(path) != INVALID_FILE_ATTRIBUTES;
}

bool system_is_folder(const char *path)
{
    const DWORD attributes = GetFileAttributesA(path);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY);
}

/* By its name, since asking about a pipe would connect to it. */
bool system_is_stream(const char *path)
{
    static const char pipes[] = "\\\\.\\pipe\\";
    return _strnicmp(path, pipes, sizeof pipes - 1) == 0;
}

bool system_make_folder(const char *path)
{
    return _mkdir(path) == 0;
}

bool system_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user)
{
    const DWORD link_to_folder = FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT;
    char pattern[4096];
    snprintf(pattern, sizeof pattern, "%s/*", path);
    WIN32_FIND_DATAA entry;
    HANDLE search = FindFirstFileA(pattern, &entry);
    if (search == INVALID_HANDLE_VALUE) {
        return false;
    }
    do {
        if ((entry.dwFileAttributes & link_to_folder) != link_to_folder) {
            visit(user, entry.cFileName);
        }
    } while (FindNextFileA(search, &entry));
    FindClose(search);
    return true;
}
