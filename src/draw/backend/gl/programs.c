// Compiling shaders, and putting a driver's complaint into the usual form.
#include "draw/backend/gl/gl.h"

#include <ctype.h>
#include <stdlib.h>

enum { LOG_SIZE = 2048, MAX_PIECES = 4 };

// The pieces of one stage's source, up to the first NULL.
typedef struct stage_source {
    const char *pieces[MAX_PIECES];
} stage_source;

// Drivers start a message with "0:12(5): error: ", "ERROR: 0:12: " or "0(12) : error C1008: ".
// Returns the line, or 0 if there is none, and moves `*message` past the place.
static long take_line_number(const char **message) {
    const char *at = *message + strcspn(*message, "0123456789\n");
    if (at[0] != '0' || (at[1] != ':' && at[1] != '(') || !isdigit((unsigned char)at[2])) {
        return 0;
    }
    char *rest = NULL;
    const long line = strtol(at + 2, &rest, 10);
    rest += strspn(rest, "()0123456789");
    *message = rest + strspn(rest, ": ");
    return line;
}

// Warnings may come before the first error.
static const char *find_first_error(const char *log) {
    const char *lower = strstr(log, "error");
    const char *upper = strstr(log, "ERROR");
    const char *found = lower && (!upper || lower < upper) ? lower : upper;
    while (found && found > log && found[-1] != '\n') {
        found--;
    }
    return found ? found : log;
}

static bool explain(const char *name, const char *log, kw_error *error) {
    const char *message = find_first_error(log);
    const long line = take_line_number(&message);
    const int size = (int)strcspn(message, "\r\n");
    if (line > 0) {
        return kw_error_set(error, KW_ERROR_INVALID, "%s:%ld: %.*s", name, line, size, message);
    }
    return kw_error_set(error, KW_ERROR_INVALID, "%s: %.*s", name, size, message);
}

static bool attach_stage(const kwi_gl *gl, GLuint program, GLenum type, const stage_source *source,
                         char log[LOG_SIZE]) {
    const char *pieces[1 + MAX_PIECES] = {
        gl->embedded ? "#version 300 es\nprecision highp float;\nprecision highp int;\n"
                       "precision highp sampler2D;\n"
                     : "#version 330 core\n"};
    GLsizei count = 1;
    for (; count <= MAX_PIECES && source->pieces[count - 1]; count++) {
        pieces[count] = source->pieces[count - 1];
    }
    const GLuint shader = gl->call.CreateShader(type);
    gl->call.ShaderSource(shader, count, pieces, NULL);
    gl->call.CompileShader(shader);
    GLint compiled = GL_FALSE;
    gl->call.GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        gl->call.AttachShader(program, shader);
    } else {
        gl->call.GetShaderInfoLog(shader, LOG_SIZE, NULL, log);
    }
    gl->call.DeleteShader(shader); // which waits until the program is deleted
    return compiled;
}

static bool link_program(const kwi_gl *gl, kwi_gl_program *program, const char *name,
                         const stage_source *vertex, const stage_source *fragment,
                         kw_error *error) {
    char log[LOG_SIZE] = "the driver gave no reason";
    GLint linked = GL_FALSE;
    program->handle = gl->call.CreateProgram();
    if (attach_stage(gl, program->handle, GL_VERTEX_SHADER, vertex, log) &&
        attach_stage(gl, program->handle, GL_FRAGMENT_SHADER, fragment, log)) {
        gl->call.LinkProgram(program->handle);
        gl->call.GetProgramiv(program->handle, GL_LINK_STATUS, &linked);
        gl->call.GetProgramInfoLog(program->handle, LOG_SIZE, NULL, log);
    }
    if (!linked) {
        return explain(name, log, error);
    }
    return kwi_gl_find_uniforms(gl, program, error) || kw_error_prefix(error, "%s", name);
}

kwi_shader *kwi_gl_create_shader(const kwi_graphics *device, const char *name, const char *source,
                                 kw_error *error) {
    const kwi_gl *gl = kwi_gl_enter(device);
    const size_t name_size = strlen(name) + 1;
    kwi_shader *shader = KW_ALLOC(device->allocator, sizeof *shader + name_size);
    if (!shader) {
        kw_error_set(error, KW_ERROR_MEMORY, "%s: out of memory", name);
        return NULL;
    }
    memset(shader, 0, sizeof *shader);
    memcpy(shader->name, name, name_size);
    const stage_source plain = {{kwi_gl_fragment_common, kwi_gl_plain_fragment}};
    const stage_source material = {
        {kwi_gl_fragment_common, kwi_gl_material_head, source, kwi_gl_material_tail}};
    const stage_source vertex[KWI_GL_GEOMETRIES] = {
        [KWI_GL_QUADS] = {{kwi_gl_vertex_common, kwi_gl_quad_vertex}},
        [KWI_GL_SWARM] = {{kwi_gl_vertex_common, kwi_gl_swarm_vertex, kwi_gl_swarm_main}}};
    for (int i = 0; i < KWI_GL_GEOMETRIES; i++) {
        if (!link_program(gl, &shader->programs[i], name, &vertex[i], source ? &material : &plain,
                          error)) {
            kwi_gl_destroy_shader(device, shader);
            return NULL;
        }
    }
    return shader;
}

void kwi_gl_destroy_shader(const kwi_graphics *device, kwi_shader *shader) {
    const kwi_gl *gl = kwi_gl_enter(device);
    for (int i = 0; i < KWI_GL_GEOMETRIES; i++) {
        gl->call.DeleteProgram(shader->programs[i].handle);
    }
    kw_free(device->allocator, shader);
}

bool kwi_gl_link_present(kwi_gl *gl, kw_error *error) {
    return link_program(gl, &gl->present, "Kowaza's shader",
                        &(stage_source){{kwi_gl_present_vertex}},
                        &(stage_source){{kwi_gl_present_fragment}}, error);
}
