/* A raw-GL program under SDL2, with a loader of its own, that draws before and after Gesso.
 * Given a file name, it saves one frame and quits. */
#define SDL_MAIN_HANDLED
#include "guest.h"

#include <SDL.h>
#include <SDL_opengl.h>

static struct {
    void(APIENTRY *enable)(GLenum);
    void(APIENTRY *scissor)(GLint, GLint, GLsizei, GLsizei);
    void(APIENTRY *clear_buffer)(GLenum, GLint, const GLfloat *);
} gl;

/* C has no cast from an object pointer to a function pointer. */
static gso_gl_function get_proc_address(const char *name)
{
    const void *address = SDL_GL_GetProcAddress(name);
    gso_gl_function function = NULL;
    SDL_memcpy(&function, &address, sizeof function);
    return function;
}

static void load_gl(void)
{
    gl.enable = (void(APIENTRY *)(GLenum))get_proc_address("glEnable");
    gl.scissor = (void(APIENTRY *)(GLint, GLint, GLsizei, GLsizei))get_proc_address("glScissor");
    gl.clear_buffer =
        (void(APIENTRY *)(GLenum, GLint, const GLfloat *))get_proc_address("glClearBufferfv");
}

static void fill(int x, int y, int width, int height, const GLfloat color[4], GLfloat depth)
{
    gl.scissor(x, y, width, height);
    gl.clear_buffer(GL_COLOR, 0, color);
    gl.clear_buffer(GL_DEPTH, 0, &depth);
}

static bool draw(const guest *gesso, int width, int height, double time)
{
    fill(0, 0, width, height, (GLfloat[]){0.1f, 0.12f, 0.2f, 1}, 1.0f);
    fill(width * 9 / 20, 0, width / 10, height, (GLfloat[]){0.2f, 0.6f, 0.6f, 1}, 0.5f);

    /* The post's scissor rectangle is still set, and Gesso neither minds nor changes it. */
    const bool drawn = guest_draw(gesso, width, height, time);

    fill(0, height * 15 / 16, width, height, (GLfloat[]){1, 0.8f, 0.2f, 1}, 0.0f);
    return drawn;
}

static bool run(SDL_Window *window, const guest *gesso, const char *frame_path)
{
    while (!SDL_QuitRequested()) {
        int width = 0;
        int height = 0;
        SDL_GL_GetDrawableSize(window, &width, &height);
        if (!draw(gesso, width, height, frame_path ? 0.0 : SDL_GetTicks() / 1000.0)) {
            return false;
        }
        if (frame_path) {
            return guest_save_frame(gesso, frame_path);
        }
        SDL_GL_SwapWindow(window);
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
    }
    return true;
}

int main(int argc, char **argv)
{
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_Window *window =
        SDL_CreateWindow("Gesso in SDL2", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 480, 320,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    SDL_GLContext gl_context = window ? SDL_GL_CreateContext(window) : NULL;
    if (!gl_context) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    load_gl();
    gl.enable(GL_SCISSOR_TEST);

    guest gesso = {0};
    const bool succeeded =
        guest_create(&gesso, get_proc_address) && run(window, &gesso, argc > 1 ? argv[1] : NULL);
    gso_context_destroy(gesso.ctx);
    SDL_GL_DeleteContext(gl_context);
    SDL_Quit();
    return !succeeded;
}
