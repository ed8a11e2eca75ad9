#include "core/shader/glsl_clean.h"

#include <string.h>

typedef struct cleaner {
    const char *next;
    const char *end;
    gso_text *clean;
    int line;
    int owed_newlines; /* of lines that were joined to this one */
    bool line_has_text;
    bool in_directive;
} cleaner;

static bool starts_with(const cleaner *job, const char *prefix)
{
    const size_t length = strlen(prefix);
    return (size_t)(job->end - job->next) >= length && memcmp(job->next, prefix, length) == 0;
}

static bool take(cleaner *job, const char *prefix)
{
    const bool found = starts_with(job, prefix);
    job->next += found ? strlen(prefix) : 0;
    return found;
}

static bool take_newline(cleaner *job)
{
    const bool found = take(job, "\r\n") || take(job, "\n") || take(job, "\r");
    job->line += found;
    return found;
}

static bool take_continuation(cleaner *job)
{
    if (!starts_with(job, "\\\n") && !starts_with(job, "\\\r")) {
        return false;
    }
    job->next++;
    job->owed_newlines += take_newline(job);
    return true;
}

static void end_line(cleaner *job)
{
    for (int count = 0; count <= job->owed_newlines; count++) {
        gso_text_append(job->clean, "\n");
    }
    job->owed_newlines = 0;
    job->line_has_text = false;
    job->in_directive = false;
}

static bool is_at_line_end(const cleaner *job)
{
    return job->next == job->end || *job->next == '\n' || *job->next == '\r';
}

static void skip_line_comment(cleaner *job)
{
    while (!is_at_line_end(job)) {
        job->next += !take_continuation(job);
    }
}

static bool skip_block_comment(cleaner *job)
{
    gso_text_append(job->clean, " ");
    while (job->next < job->end) {
        if (take(job, "*/")) {
            return true;
        }
        if (!take_newline(job)) {
            job->next++;
        } else if (job->in_directive) {
            job->owed_newlines++;
        } else {
            end_line(job);
        }
    }
    return false;
}

/* Copies up to the next character that may mean something here. A quoted name is copied whole. */
static void copy_run(cleaner *job)
{
    const char *start = job->next++;
    const bool quoted = *start == '"' && job->in_directive;
    while (!is_at_line_end(job) && (quoted ? *job->next != '"' : !strchr("/\\\"", *job->next))) {
        job->next++;
    }
    job->next += quoted && !is_at_line_end(job);
    for (const char *character = start; character < job->next && !job->line_has_text; character++) {
        job->line_has_text = *character != ' ' && *character != '\t';
        job->in_directive = *character == '#';
    }
    gso_text_append_span(job->clean, start, (size_t)(job->next - start));
}

const char *gso_glsl_clean(const char *source, size_t size, gso_text *clean, int *line)
{
    cleaner job = {.next = source, .end = source + size, .clean = clean, .line = 1};
    *line = 1;
    if (gso_is_utf16(source, size)) {
        return "the file is UTF-16; save it as UTF-8";
    }
    if (memchr(source, '\0', size)) {
        return "the file has a zero byte, so it is not GLSL text";
    }
    job.next += gso_byte_order_mark_size(source, size);
    while (job.next < job.end) {
        *line = job.line;
        if (take_newline(&job)) {
            end_line(&job);
        } else if (take(&job, "//")) {
            skip_line_comment(&job);
        } else if (take(&job, "/*")) {
            if (!skip_block_comment(&job)) {
                return "this comment is never closed";
            }
        } else if (!take_continuation(&job)) {
            copy_run(&job);
        }
    }
    end_line(&job);
    return NULL;
}
