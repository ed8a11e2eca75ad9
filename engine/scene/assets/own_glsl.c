#include "scene/assets/own_glsl.h"

#include "base/text.h"

#include <string.h>

/* The shaders put a define and its undef around each of the material's functions. */
gso_glsl_span gso_own_glsl(const char *source, const char *marker)
{
    const char *start = strstr(source, marker);
    const char *end = start ? strstr(start + 1, marker) : NULL;
    return end ? (gso_glsl_span){start, end} : (gso_glsl_span){source, source};
}

bool gso_glsl_mentions(gso_glsl_span text, const char *word)
{
    const char *found = strstr(text.start, word);
    return found && found < text.end;
}

bool gso_glsl_mentions_view(gso_glsl_span text)
{
    return gso_glsl_mentions(text, "eye") || gso_glsl_mentions(text, "view") ||
           gso_glsl_mentions(text, ".pixel_size") || gso_glsl_mentions(text, ".depth");
}

static bool mentions_word(gso_glsl_span text, const char *word)
{
    const char *found = gso_find_word(text.start, word);
    return found && found < text.end;
}

static bool starts_with_word(const char *text, const char *word)
{
    return strncmp(text, word, strlen(word)) == 0 &&
           !gso_is_identifier_character(text[strlen(word)]);
}

/* For a statement outside any function, from its first word to its semicolon. */
static bool declares_variable(const char *start, const char *end)
{
    static const char *const others[] = {"const", "uniform", "precision", "layout"};
    for (int i = 0; i < GSO_COUNT(others); i++) {
        if (starts_with_word(start, others[i])) {
            return false;
        }
    }
    if (starts_with_word(start, "struct")) {
        return end[-1] != '}';
    }
    return start < end && start[strcspn(start, "=(;")] != '(';
}

/* A stage gives such a variable its first value at each call. A compute shader makes several calls.
 */
static bool has_global_variable(gso_glsl_span text)
{
    const char *statement = NULL;
    int depth = 0;
    for (const char *at = text.start + strcspn(text.start, "\n"); at < text.end; at++) {
        if (*at == '#') {
            at += strcspn(at, "\n");
        } else if (!statement && !strchr(" \t\n", *at)) {
            statement = at;
        }
        depth += (*at == '{') - (*at == '}');
        if (statement && depth == 0 && *at == ';' && declares_variable(statement, at)) {
            return true;
        }
        const bool ends_function = *at == '}' && statement &&
                                   statement[strcspn(statement, "({")] == '(' &&
                                   !starts_with_word(statement, "layout");
        statement = depth == 0 && (*at == ';' || ends_function) ? NULL : statement;
    }
    return false;
}

bool gso_glsl_needs_stage(gso_glsl_span text)
{
    return has_global_variable(text) || gso_glsl_mentions(text, "gl_") ||
           gso_glsl_mentions(text, "GSO_VERTEX") || gso_glsl_mentions(text, "GSO_FRAGMENT") ||
           gso_glsl_mentions(text, "GSO_COMPUTE") ||
           gso_glsl_mentions(text, "gso_target_convention");
}

/* A texture's level of detail comes from derivatives too, unless it is given. */
bool gso_glsl_needs_fragment_stage(gso_glsl_span text)
{
    static const char *const words[] = {"texture",           "textureOffset",   "textureProj",
                                        "textureProjOffset", "textureQueryLod", "gso_derivative_up",
                                        "gso_stored_depth",  "discard"};
    bool needs = gso_glsl_needs_stage(text) || gso_glsl_mentions(text, "dFd") ||
                 gso_glsl_mentions(text, "fwidth") || gso_glsl_mentions(text, "interpolateAt") ||
                 gso_glsl_mentions(text, "gso_color_of_");
    for (int i = 0; i < GSO_COUNT(words); i++) {
        needs = needs || mentions_word(text, words[i]);
    }
    return needs;
}
