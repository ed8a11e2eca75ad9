/* Sprites through SDL2's GL renderer, with its batching on. The library is loaded at run time, so
 * that gesso-bench starts on a machine that lacks it. */
#include "sprites.h"

#ifdef BENCH_HAS_SDL

#include <glad/gl.h>

#include <SDL.h>

#include <dlfcn.h>
#include <string.h>

#define SDL_FUNCTIONS(X)                                                                           \
    X(int, VideoInit, (const char *))                                                              \
    X(SDL_bool, SetHint, (const char *, const char *))                                             \
    X(SDL_Window *, CreateWindow, (const char *, int, int, int, int, Uint32))                      \
    X(void, DestroyWindow, (SDL_Window *))                                                         \
    X(SDL_Renderer *, CreateRenderer, (SDL_Window *, int, Uint32))                                 \
    X(void, DestroyRenderer, (SDL_Renderer *))                                                     \
    X(int, GL_MakeCurrent, (SDL_Window *, SDL_GLContext))                                          \
    X(SDL_Texture *, CreateTexture, (SDL_Renderer *, Uint32, int, int, int))                       \
    X(int, UpdateTexture, (SDL_Texture *, const SDL_Rect *, const void *, int))                    \
    X(SDL_BlendMode, ComposeCustomBlendMode,                                                       \
      (SDL_BlendFactor, SDL_BlendFactor, SDL_BlendOperation, SDL_BlendFactor, SDL_BlendFactor,     \
       SDL_BlendOperation))                                                                        \
    X(int, SetTextureBlendMode, (SDL_Texture *, SDL_BlendMode))                                    \
    X(int, SetTextureColorMod, (SDL_Texture *, Uint8, Uint8, Uint8))                               \
    X(int, SetTextureAlphaMod, (SDL_Texture *, Uint8))                                             \
    X(int, SetRenderTarget, (SDL_Renderer *, SDL_Texture *))                                       \
    X(int, SetRenderDrawColor, (SDL_Renderer *, Uint8, Uint8, Uint8, Uint8))                       \
    X(int, RenderClear, (SDL_Renderer *))                                                          \
    X(int, RenderCopyExF,                                                                          \
      (SDL_Renderer *, SDL_Texture *, const SDL_Rect *, const SDL_FRect *, double,                 \
       const SDL_FPoint *, SDL_RendererFlip))                                                      \
    X(int, RenderFlush, (SDL_Renderer *))                                                          \
    X(int, RenderReadPixels, (SDL_Renderer *, const SDL_Rect *, Uint32, void *, int))

/* NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are parts of a declaration. */
#define DECLARE_FUNCTION(result, name, parameters) result(*name) parameters;
#define LIST_FUNCTION(result, name, parameters) {"SDL_" #name, &sdl->name},

struct sdl_sprites {
    SDL_FUNCTIONS(DECLARE_FUNCTION)
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *textures[SPRITES_MAX_TEXTURES];
};

/* It is never unloaded or shut down: that would end the EGL display that Gesso shares. */
static bool load_library(sdl_sprites *sdl)
{
    const struct {
        const char *name;
        void *pointer;
    } functions[] = {SDL_FUNCTIONS(LIST_FUNCTION)};
    void *library = dlopen("libSDL2-2.0.so.0", RTLD_NOW | RTLD_LOCAL);
    for (int index = 0; index < GSO_COUNT(functions); index++) {
        void *address = library ? dlsym(library, functions[index].name) : NULL;
        if (!address) {
            return false;
        }
        memcpy(functions[index].pointer, &address, sizeof address);
    }
    return true;
}

static bool open_renderer(sdl_sprites *sdl)
{
    static bool started;
    started = started || sdl->VideoInit("offscreen") == 0;
    sdl->SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    sdl->SetHint(SDL_HINT_RENDER_BATCHING, "1");
    sdl->SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    sdl->window = started ? sdl->CreateWindow("", 0, 0, 64, 64, SDL_WINDOW_OPENGL) : NULL;
    if (sdl->window) {
        sdl->renderer = sdl->CreateRenderer(sdl->window, -1, SDL_RENDERER_ACCELERATED);
    }
    return sdl->renderer != NULL;
}

static bool create_textures(sdl_sprites *sdl, const sprite_swarm *swarm)
{
    const SDL_BlendMode premultiplied = sdl->ComposeCustomBlendMode(
        SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD,
        SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
    for (int index = 0; index < swarm->texture_count; index++) {
        SDL_Texture *texture =
            sdl->CreateTexture(sdl->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                               SPRITE_SIDE, SPRITE_SIDE);
        if (sdl->UpdateTexture(texture, NULL, swarm->texels[index], SPRITE_SIDE * 4) != 0 ||
            sdl->SetTextureBlendMode(texture, premultiplied) != 0) {
            return false;
        }
        sdl->textures[index] = texture;
    }
    SDL_Texture *target =
        sdl->CreateTexture(sdl->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET,
                           SPRITES_WIDTH, SPRITES_HEIGHT);
    return target && sdl->SetRenderTarget(sdl->renderer, target) == 0;
}

sdl_sprites *sdl_sprites_create(bench *run, const sprite_swarm *swarm)
{
    sdl_sprites *sdl = bench_allocate(run, 1, sizeof *sdl);
    if (sdl && load_library(sdl) && open_renderer(sdl) && create_textures(sdl, swarm)) {
        return sdl;
    }
    sdl_sprites_destroy(sdl);
    return NULL;
}

/* SDL does not notice that other contexts have been current, unless it lets go of its own. */
bool sdl_sprites_activate(sdl_sprites *sdl)
{
    return sdl->GL_MakeCurrent(NULL, NULL) == 0 &&
           sdl->SetRenderDrawColor(sdl->renderer, 0, 0, 0, 255) == 0 &&
           sdl->RenderClear(sdl->renderer) == 0 && sdl->RenderFlush(sdl->renderer) == 0;
}

bool sdl_sprites_draw(sdl_sprites *sdl, const sprite_swarm *swarm)
{
    int failures = sdl->RenderClear(sdl->renderer);
    for (size_t index = 0; index < swarm->count; index++) {
        const moving_sprite *sprite = &swarm->sprites[index];
        SDL_Texture *texture = sdl->textures[index & ((size_t)swarm->texture_count - 1)];
        const float alpha = sprite->tint.a * 255.0f;
        const SDL_FRect place = {sprite->center.x - 0.5f * SPRITE_SIDE,
                                 sprite->center.y - 0.5f * SPRITE_SIDE, SPRITE_SIDE, SPRITE_SIDE};
        sdl->SetTextureColorMod(texture, (Uint8)(sprite->tint.r * alpha + 0.5f),
                                (Uint8)(sprite->tint.g * alpha + 0.5f),
                                (Uint8)(sprite->tint.b * alpha + 0.5f));
        sdl->SetTextureAlphaMod(texture, (Uint8)(alpha + 0.5f));
        failures |= sdl->RenderCopyExF(sdl->renderer, texture, NULL, &place,
                                       sprite->rotation * 57.29577951, NULL, SDL_FLIP_NONE);
    }
    failures |= sdl->RenderFlush(sdl->renderer);
    glFinish();
    return failures == 0;
}

bool sdl_sprites_read(sdl_sprites *sdl, uint8_t *pixels)
{
    return sdl->RenderReadPixels(sdl->renderer, NULL, SDL_PIXELFORMAT_RGBA32, pixels,
                                 SPRITES_WIDTH * 4) == 0;
}

void sdl_sprites_destroy(sdl_sprites *sdl)
{
    if (sdl && sdl->renderer) {
        sdl->GL_MakeCurrent(NULL, NULL);
        sdl->DestroyRenderer(sdl->renderer);
    }
    if (sdl && sdl->window) {
        sdl->DestroyWindow(sdl->window);
    }
}

#else

sdl_sprites *sdl_sprites_create(bench *run, const sprite_swarm *swarm)
{
    (void)run;
    (void)swarm;
    return NULL;
}

bool sdl_sprites_activate(sdl_sprites *sdl)
{
    (void)sdl;
    return false;
}

bool sdl_sprites_draw(sdl_sprites *sdl, const sprite_swarm *swarm)
{
    (void)sdl;
    (void)swarm;
    return false;
}

bool sdl_sprites_read(sdl_sprites *sdl, uint8_t *pixels)
{
    (void)sdl;
    (void)pixels;
    return false;
}

void sdl_sprites_destroy(sdl_sprites *sdl)
{
    (void)sdl;
}

#endif
