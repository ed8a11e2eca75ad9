/* One model's picture may be another's texture, so all are looked at before any is drawn. That
 * parses them twice, but only where an output is there already and a model can reach it. */
#include "sources.h"

#include "../input.h"
#include "../paths.h"
#include "system.h"

#include <stdlib.h>
#include <string.h>

typedef struct lookout {
    arguments *line;
    char **replaced; /* real paths, sorted */
    size_t count;
    const char *model;
} lookout;

static int compare_names(const void *first, const void *second)
{
    return system_compare_names(*(char *const *)first, *(char *const *)second);
}

static bool open_source(void *user, const char *path, gso_file *file)
{
    const lookout *self = user;
    char *real = system_real_path(path);
    if (real && !self->line->finished &&
        bsearch((const void *)&real, (const void *)self->replaced, self->count, sizeof real,
                compare_names)) {
        arguments_fail(self->line,
                       "%s uses %s, which a picture would replace; choose another folder",
                       self->model, path);
    }
    free(real);
    input_file input = {path};
    gso_error ignored;
    if (system_is_stream(path) || !input_read_whole(&input, &ignored)) {
        input_close(&input);
        return false;
    }
    *file = (gso_file){input.data, input.size, input.data};
    return true;
}

static void close_source(void *user, gso_file *file)
{
    (void)user;
    free(file->token);
}

static bool lies_within_folder_of(const char *folder, const char *model)
{
    char *beside = format_text("%.*s.", (int)(path_name(model) - model), model);
    char *real = system_real_path(beside);
    const bool is_within = real && strncmp(folder, real, strlen(real)) == 0;
    free(real);
    free(beside);
    return is_within;
}

void protect_sources(arguments *line, const render_options *options, char *const *outputs,
                     size_t count)
{
    lookout self = {line, (char **)resize_array(NULL, count, sizeof(char *))};
    for (size_t i = 0; i < count; i++) {
        self.replaced[self.count] = system_real_path(outputs[i]);
        self.count += self.replaced[self.count] != NULL;
    }
    qsort((void *)self.replaced, self.count, sizeof(char *), compare_names);
    char *folder = self.count > 0 ? system_real_path(options->output) : NULL;
    for (int i = 0; folder && i < options->model_count && !line->finished; i++) {
        const gso_gltf_desc desc = {options->models[i],
                                    .allow_outside_folder = options->file.allow_outside_folder,
                                    .files = {open_source, close_source, &self}};
        self.model = desc.path;
        if (desc.allow_outside_folder || lies_within_folder_of(folder, desc.path)) {
            gso_gltf_free(gso_gltf_parse(&desc, NULL));
        }
    }
    free(folder);
    while (self.count > 0) {
        free(self.replaced[--self.count]);
    }
    free((void *)self.replaced);
}
