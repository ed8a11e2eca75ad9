/* The preprocessor. The input is the source, every file that it includes, and the driver's log. */
#include "fuzz.h"

#include "base/memory.h"
#include "core/shader/preprocessor.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static gso_context *ctx;
    static gso_file file;
    const gso_headless_desc headless = {.context.files = {open_any, .user = &file}};
    ctx = ctx ? ctx : gso_headless_create(&headless, NULL);
    file = (gso_file){data + size / 2, size - size / 2};

    char *text = gso_duplicate_span(NULL, (const char *)data, size);
    const gso_shader_include named = {"named", {text + size / 3}};
    const gso_program_desc desc = {
        .fragment = {text, "shaders/input.frag"}, .includes = &named, .include_count = 1};
    gso_preprocessed result = {0};
    gso_error error;
    if (gso_preprocess(ctx, &desc, GSO_STAGE_FRAGMENT, &desc.fragment, &result, &error) == GSO_OK) {
        gso_text rewritten = {0};
        gso_line_map_rewrite_log(&result.lines, text, &rewritten);
        gso_text_free(&rewritten);
    }
    gso_preprocessed_free(&result);
    free(text);
    return 0;
}
