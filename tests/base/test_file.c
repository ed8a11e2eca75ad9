#include "base/file.h"
#include "base/memory.h"
#include "test.h"

#ifndef _WIN32
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

static void assert_holds(const char *path, const char *text)
{
    gso_bytes bytes;
    assert_int_equal(gso_file_read(NULL, NULL, path, 100, &bytes, NULL), GSO_OK);
    assert_string_equal(bytes.data, text);
    gso_deallocate(NULL, bytes.data);
}

static void paths_are_utf8(void **state)
{
    (void)state;
    const test_path folder = test_temporary_path("caf\xC3\xA9/\xE5\x86\x99\xE7\x9C\x9F");
    const test_path path = test_temporary_path("caf\xC3\xA9/\xE5\x86\x99\xE7\x9C\x9F/a b.txt");
    assert_int_equal(gso_folder_create(NULL, folder.text, NULL), GSO_OK);
    assert_int_equal(gso_file_write(NULL, path.text, "first", 5, NULL), GSO_OK);
    assert_int_equal(gso_file_write(NULL, path.text, "second", 6, NULL), GSO_OK);
    assert_holds(path.text, "second");
}

static void failures_name_the_file(void **state)
{
    (void)state;
    gso_bytes bytes;
    gso_error error;
    const test_path large = test_write_file("large.bin", "0123456789", 10);
    const test_path nowhere = test_temporary_path("absent/out.bin");
    assert_error(&error, gso_file_read(NULL, NULL, large.text, 9, &bytes, &error), GSO_ERROR_LIMIT,
                 "large.bin");
    assert_error(&error, gso_file_read(NULL, NULL, nowhere.text, 9, &bytes, &error), GSO_ERROR_FILE,
                 "out.bin");
    assert_error(&error, gso_file_write(NULL, nowhere.text, "a", 1, &error), GSO_ERROR_FILE,
                 "out.bin");
}

#ifndef _WIN32
/* The limit on the size of a file stands in for a full disk. */
static void a_write_that_cannot_finish_leaves_the_old_file(void **state)
{
    (void)state;
    const test_path path = test_write_file("kept.txt", "old", 3);
    static const char large[1 << 16];
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, before.rlim_max});
    gso_error error;
    const gso_result result = gso_file_write(NULL, path.text, large, sizeof large, &error);
    setrlimit(RLIMIT_FSIZE, &before);
    assert_error(&error, result, GSO_ERROR_FILE, "kept.txt");
    assert_holds(path.text, "old");
}

static test_path make_link(const char *name, const char *target)
{
    const test_path path = test_temporary_path(name);
    assert_int_equal(symlink(target, path.text), 0);
    return path;
}

static void assert_is_link(test_path path)
{
    struct stat status;
    assert_true(lstat(path.text, &status) == 0 && S_ISLNK(status.st_mode));
}

static void a_write_through_links_reaches_their_target(void **state)
{
    (void)state;
    assert_int_equal(gso_folder_create(NULL, test_temporary_path("deep").text, NULL), GSO_OK);
    const test_path target = test_temporary_path("target.txt");
    const test_path relative = make_link("deep/relative", "../target.txt");
    const test_path absolute = make_link("absolute", relative.text);
    assert_int_equal(gso_file_write(NULL, absolute.text, "made", 4, NULL), GSO_OK);
    assert_holds(target.text, "made");
    assert_int_equal(gso_file_write(NULL, absolute.text, "replaced", 8, NULL), GSO_OK);
    assert_holds(target.text, "replaced");
    assert_is_link(relative);
    assert_is_link(absolute);

    gso_error error;
    const test_path loop = make_link("loop", "loop");
    assert_error(&error, gso_file_write(NULL, loop.text, "a", 1, &error), GSO_ERROR_FILE, "loop");
    assert_is_link(loop);
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_utf8),
        cmocka_unit_test(failures_name_the_file),
#ifndef _WIN32
        cmocka_unit_test(a_write_that_cannot_finish_leaves_the_old_file),
        cmocka_unit_test(a_write_through_links_reaches_their_target),
#endif
    };
    return RUN_CPU_TESTS(tests);
}
