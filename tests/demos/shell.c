#include "shell.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

static char output[16384];

int run(const char *command)
{
    const char *installed = getenv("GESSO_PROGRAMS");
    test_set_variable("BIN", installed ? installed : PROGRAM_FOLDER);
    test_set_variable("WITH_DISPLAY", WITH_DISPLAY);
    test_set_variable("FOLDER", test_temporary_path("").text);
    /* Window systems and drivers unload themselves, which looks like a leak. */
    test_set_variable("ASAN_OPTIONS", "detect_leaks=0");
    char line[2048];
    snprintf(line, sizeof line, "cd \"$FOLDER\" && PATH=\"$BIN:$PATH\" && (%s) 2>&1", command);
    FILE *pipe = popen(line, "r");
    output[fread(output, 1, sizeof output - 1, pipe)] = '\0';
    const int status = pclose(pipe);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

const char *printed(void)
{
    return output;
}

void expect(int status, const char *text, const char *command)
{
    const int actual = run(command);
    if (actual != status || !strstr(output, text)) {
        fail_msg("%s: status %d: %s", command, actual, output);
    }
}

gso_image run_and_load(const char *command, const char *name)
{
    expect(0, "", command);
    return test_load_image(test_temporary_path(name).text);
}
