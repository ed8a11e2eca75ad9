#include "base/error.h"

#include <stdio.h>
#include <string.h>

#define STRINGIFY_VALUE(value) #value
#define STRINGIFY(macro) STRINGIFY_VALUE(macro)

const char *gso_version(void)
{
    return STRINGIFY(GSO_VERSION_MAJOR) "." STRINGIFY(GSO_VERSION_MINOR) "." STRINGIFY(
        GSO_VERSION_PATCH);
}

const char *gso_result_name(gso_result result)
{
    static const char *const names[] = {
        [GSO_OK] = "GSO_OK",
        [GSO_ERROR_INVALID_ARGUMENT] = "GSO_ERROR_INVALID_ARGUMENT",
        [GSO_ERROR_INVALID_STATE] = "GSO_ERROR_INVALID_STATE",
        [GSO_ERROR_STALE_HANDLE] = "GSO_ERROR_STALE_HANDLE",
        [GSO_ERROR_FOREIGN_HANDLE] = "GSO_ERROR_FOREIGN_HANDLE",
        [GSO_ERROR_OUT_OF_MEMORY] = "GSO_ERROR_OUT_OF_MEMORY",
        [GSO_ERROR_LIMIT] = "GSO_ERROR_LIMIT",
        [GSO_ERROR_UNSUPPORTED] = "GSO_ERROR_UNSUPPORTED",
        [GSO_ERROR_SHADER] = "GSO_ERROR_SHADER",
        [GSO_ERROR_FILE] = "GSO_ERROR_FILE",
        [GSO_ERROR_FORMAT] = "GSO_ERROR_FORMAT",
        [GSO_ERROR_PLATFORM] = "GSO_ERROR_PLATFORM",
        [GSO_ERROR_CONTEXT_LOST] = "GSO_ERROR_CONTEXT_LOST",
        [GSO_ERROR_TIMEOUT] = "GSO_ERROR_TIMEOUT",
        [GSO_ERROR_CANCELLED] = "GSO_ERROR_CANCELLED",
        [GSO_ERROR_CHECK_FAILED] = "GSO_ERROR_CHECK_FAILED",
    };
    return (unsigned)result < (unsigned)GSO_COUNT(names) ? names[result] : "unknown result";
}

/* Ends a message that did not fit with "...", between two UTF-8 characters. */
static void mark_cut(char *message, size_t size)
{
    size_t end = size - sizeof "...";
    while (end > 0 && ((unsigned char)message[end] & 0xC0) == 0x80) {
        end--;
    }
    memcpy(message + end, "...", sizeof "...");
}

gso_result gso_error_set_list(gso_error *error, gso_result code, const char *format,
                              va_list arguments)
{
    if (!error) {
        return code;
    }
    char message[GSO_ERROR_MESSAGE_SIZE] = "";
    if (vsnprintf(message, sizeof message, format, arguments) >= (int)sizeof message) {
        mark_cut(message, sizeof message);
    }
    error->code = code;
    memcpy(error->message, message, sizeof message);
    return code;
}

gso_result gso_error_set(gso_error *error, gso_result code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    gso_error_set_list(error, code, format, arguments);
    va_end(arguments);
    return code;
}

void gso_error_clear(gso_error *error)
{
    if (error) {
        error->code = GSO_OK;
        error->message[0] = '\0';
    }
}

void gso_log_list(const gso_logger *logger, gso_log_level level, const char *format,
                  va_list arguments)
{
    if (logger && logger->write) {
        gso_error entry;
        gso_error_set_list(&entry, GSO_OK, format, arguments);
        logger->write(logger->user, level, entry.message);
    }
}

void gso_log(const gso_logger *logger, gso_log_level level, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    gso_log_list(logger, level, format, arguments);
    va_end(arguments);
}

static void write_to_stderr(void *user, gso_log_level level, const char *message)
{
    (void)user;
    if (level >= GSO_LOG_WARNING) {
        fprintf(stderr, "gesso: %s: %s\n", level == GSO_LOG_ERROR ? "error" : "warning", message);
    }
}

gso_logger gso_logger_stderr(void)
{
    return (gso_logger){.write = write_to_stderr};
}
