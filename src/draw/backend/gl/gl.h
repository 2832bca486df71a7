// What the files of the OpenGL back end share.
//
// A target's top row is its row 0, as in memory, so the picture is turned over only when it is
// shown in the window.
#ifndef KOWAZA_DRAW_GL_GL_H
#define KOWAZA_DRAW_GL_GL_H

#include "draw/backend/backend.h"
#include "draw/backend/gl/functions.h"

typedef enum kwi_gl_geometry { KWI_GL_QUADS, KWI_GL_SWARM, KWI_GL_GEOMETRIES } kwi_gl_geometry;

// Texture units.
enum { KWI_GL_PICTURE_UNIT, KWI_GL_TABLE_UNIT, KWI_GL_FIRST_MATERIAL_UNIT };

// The uniforms that the library's own shader code declares.
typedef enum kwi_gl_own_uniform {
    KWI_GL_PICTURE,
    KWI_GL_TABLE,
    KWI_GL_TARGET_SIZE,
    KWI_GL_TIME,
    KWI_GL_TRANSFORM,
    KWI_GL_SNAPS,
    KWI_GL_PARTS,
    KWI_GL_FRAME_SIZE,
    KWI_GL_TEXEL,
    KWI_GL_BLOCK,
    KWI_GL_ANIMATION,
    KWI_GL_FADING,
    KWI_GL_TAG_BITS,
    KWI_GL_LAG,
    KWI_GL_TURNS,
    KWI_GL_ADDS,
    KWI_GL_ENLARGEMENT,
    KWI_GL_OWN_UNIFORMS,
} kwi_gl_own_uniform;

// A uniform that a material declares.
typedef struct kwi_gl_uniform {
    char name[KWI_UNIFORM_NAME_SIZE];
    GLint location;
    GLenum type;
    GLint length; // of an array, or 1
} kwi_gl_uniform;

typedef struct kwi_gl_program {
    GLuint handle;
    GLint own[KWI_GL_OWN_UNIFORMS]; // locations; OpenGL ignores the -1 of those that it lacks
    kwi_gl_uniform uniforms[KWI_MAX_UNIFORMS];
    int32_t uniform_count;
} kwi_gl_program;

struct kwi_shader {
    kwi_gl_program programs[KWI_GL_GEOMETRIES];
    char name[]; // for messages
};

typedef struct kwi_gl {
    kwi_gl_functions call;
    void *context;
    bool embedded, vsync;
    kwi_shader *plain;      // for what has no material
    kwi_gl_program present; // shows the frame in the window
    GLuint vertex_arrays[KWI_GL_GEOMETRIES];
    GLuint window_vertex_array;
    GLuint samplers[2][2]; // by whether they repeat, and whether they are smooth
    kwi_texture white;
    kwi_device_buffer queued; // the instances and paints of the queue that is being rendered
} kwi_gl;

// ---- context.c

// The back end's state, with its context made current.
kwi_gl *kwi_gl_enter(const kwi_graphics *device);

// ---- storage.c. These are members of kwi_backend.

bool kwi_gl_create_texture(const kwi_graphics *device, kwi_texture *texture, kw_error *error);
void kwi_gl_release_texture(const kwi_graphics *device, kwi_texture *texture);
void kwi_gl_write_texture(const kwi_graphics *device, kwi_texture *texture, kw_recti area,
                          const kw_color *pixels);
void kwi_gl_clear_texture(const kwi_graphics *device, kwi_texture *target, kw_color color);
bool kwi_gl_read_texture(const kwi_graphics *device, const kwi_texture *target, kw_color *pixels,
                         kw_error *error);
bool kwi_gl_fill_buffer(const kwi_graphics *device, kwi_device_buffer *buffer,
                        const kwi_upload *upload);
void kwi_gl_destroy_buffer(const kwi_graphics *device, kwi_device_buffer *buffer);

// ---- sources.c

extern const char kwi_gl_vertex_common[], kwi_gl_quad_vertex[], kwi_gl_swarm_vertex[];
extern const char kwi_gl_swarm_main[];
extern const char kwi_gl_plain_fragment[], kwi_gl_material_head[], kwi_gl_material_tail[];
extern const char kwi_gl_fragment_common[], kwi_gl_present_vertex[], kwi_gl_present_fragment[];

// ---- programs.c

// A NULL `source` gives the shader for what has no material.
kwi_shader *kwi_gl_create_shader(const kwi_graphics *device, const char *name, const char *source,
                                 kw_error *error);
void kwi_gl_destroy_shader(const kwi_graphics *device, kwi_shader *shader);
bool kwi_gl_link_present(kwi_gl *gl, kw_error *error);

// ---- uniforms.c

// Lists the uniforms of a program that is linked, and checks that a game could set them.
bool kwi_gl_find_uniforms(const kwi_gl *gl, kwi_gl_program *program, kw_error *error);

// Sets those of the program in use. One that has no setting is zero, or a white texture.
bool kwi_gl_set_uniforms(const kwi_gl *gl, const kwi_gl_program *program, const kwi_queue *queue,
                         const kwi_pass *pass, kw_error *error);

// ---- render.c

void kwi_gl_make_vertex_arrays(kwi_gl *gl);
bool kwi_gl_render(const kwi_graphics *device, const kwi_queue *queue, kw_error *error);
void kwi_gl_draw_to_window(const kwi_graphics *device, const kwi_texture *frame, kw_recti place,
                           kw_recti window);

static inline void kwi_gl_bind_texture(const kwi_gl *gl, GLuint unit, GLuint texture) {
    gl->call.ActiveTexture(GL_TEXTURE0 + unit);
    gl->call.BindTexture(GL_TEXTURE_2D, texture);
}

#endif
