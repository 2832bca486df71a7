// Drawing a queue's runs, and the finished frame.
#include "draw/backend/gl/gl.h"

enum { QUAD_VERTICES = 4, QUAD_ATTRIBUTES = 3, TAG_COLUMN = 4 };

void kwi_gl_make_vertex_arrays(kwi_gl *gl) {
    const GLuint counts[] = {[KWI_GL_QUADS] = QUAD_ATTRIBUTES, [KWI_GL_SWARM] = KWI_MAX_COLUMNS};
    gl->call.GenVertexArrays(1, &gl->window_vertex_array);
    gl->call.GenVertexArrays(KWI_GL_GEOMETRIES, gl->vertex_arrays);
    for (int geometry = 0; geometry < KWI_GL_GEOMETRIES; geometry++) {
        gl->call.BindVertexArray(gl->vertex_arrays[geometry]);
        for (GLuint attribute = 0; attribute < counts[geometry]; attribute++) {
            gl->call.EnableVertexAttribArray(attribute);
            gl->call.VertexAttribDivisor(attribute, 1);
        }
    }
}

static void set_blending(const kwi_gl *gl, kwi_blending blending) {
    // The factors of the new colour, the old colour, the new alpha and the old alpha.
    static const GLenum factors[][4] = {
        [KWI_BLENDING_COVER] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [KWI_BLENDING_MULTIPLY] = {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_DST_ALPHA,
                                   GL_ONE_MINUS_SRC_ALPHA},
        [KWI_BLENDING_SUBTRACT] = {GL_ONE, GL_ONE, GL_ZERO, GL_ONE},
        [KWI_BLENDING_SCREEN] = {GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [KWI_BLENDING_REPLACE] = {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO},
        [KWI_BLENDING_REPLACE_COLOR] = {GL_ONE, GL_ZERO, GL_ZERO, GL_ONE}};
    const GLenum *f = factors[blending];
    gl->call.BlendFuncSeparate(f[0], f[1], f[2], f[3]);
    gl->call.BlendEquation(blending == KWI_BLENDING_SUBTRACT ? GL_FUNC_REVERSE_SUBTRACT
                                                             : GL_FUNC_ADD);
}

static void set_pass(const kwi_gl *gl, const kwi_pass *pass) {
    gl->call.BindFramebuffer(GL_FRAMEBUFFER, pass->target->framebuffer);
    gl->call.Viewport(0, 0, pass->target->width, pass->target->height);
    gl->call.Scissor(pass->clip.x, pass->clip.y, pass->clip.w, pass->clip.h);
    set_blending(gl, pass->blending);
    kwi_gl_bind_texture(gl, KWI_GL_PICTURE_UNIT,
                        pass->texture ? pass->texture->handle : gl->white.handle);
    gl->call.BindSampler(KWI_GL_PICTURE_UNIT, gl->samplers[false][pass->smooth]);
}

// OpenGL takes an offset into a buffer as a pointer.
static const void *offset_of(size_t bytes) {
    return (const void *)bytes;
}

// OpenGL ES cannot start a draw call at a later instance, so the attributes start there instead.
static void point_at_quads(const kwi_gl *gl, uint32_t first) {
    const GLsizei stride = sizeof(kwi_instance);
    const size_t start = first * sizeof(kwi_instance);
    gl->call.VertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, stride, offset_of(start));
    gl->call.VertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, stride,
                                 offset_of(start + offsetof(kwi_quad, corners[2])));
    gl->call.VertexAttribIPointer(2, 1, GL_UNSIGNED_INT, stride,
                                  offset_of(start + offsetof(kwi_instance, paint)));
}

// A column that was not uploaded is read from the first one, and makes no difference to the result.
static void point_at_columns(const kwi_gl *gl, uint32_t rows, int32_t count) {
    for (GLuint i = 0; i < KWI_MAX_COLUMNS; i++) {
        const void *start = offset_of(i < (GLuint)count ? (size_t)i * rows * sizeof(float) : 0);
        if (i == TAG_COLUMN) {
            gl->call.VertexAttribIPointer(i, 1, GL_INT, 0, start);
        } else {
            gl->call.VertexAttribPointer(i, 1, GL_FLOAT, GL_FALSE, 0, start);
        }
    }
}

static void set_swarm_look(const kwi_gl *gl, const GLint *own, const kwi_swarm_look *look,
                           const kwi_texture *texture) {
    const kwi_gl_functions *call = &gl->call;
    const kw_animation *animation = &look->animation;
    const GLint frames = animation->count > 1 ? animation->count : 1;
    const GLint hold = animation->hold > 1 ? animation->hold : 1;
    const GLfloat texel[] = {texture ? 1.0f / texture->width : 0,
                             texture ? 1.0f / texture->height : 0};
    call->Uniform3iv(own[KWI_GL_PARTS], 1,
                     (GLint[]){look->first_style, look->first_volley, look->first_frame});
    call->Uniform2iv(own[KWI_GL_TAG_BITS], 1,
                     (GLint[]){(GLint)look->frozen_bit, (GLint)look->reversed_bit});
    call->Uniform2fv(own[KWI_GL_FRAME_SIZE], 1,
                     (GLfloat[]){look->frame_size.x, look->frame_size.y});
    call->Uniform2fv(own[KWI_GL_TEXEL], 1, texel);
    call->Uniform3iv(own[KWI_GL_BLOCK], 1, (GLint[]){look->frame_count, look->columns, look->gap});
    call->Uniform3iv(own[KWI_GL_ANIMATION], 1, (GLint[]){frames, hold, (GLint)animation->repeat});
    call->Uniform3fv(
        own[KWI_GL_FADING], 1,
        (GLfloat[]){(GLfloat)look->fade_out, (GLfloat)look->appear, look->appear_scale});
    call->Uniform1fv(own[KWI_GL_LAG], 1, &look->lag);
    call->Uniform1iv(own[KWI_GL_TURNS], 1, (GLint[]){look->turns});
    call->Uniform1iv(own[KWI_GL_ADDS], 1, (GLint[]){look->adds});
}

static void set_placement(const kwi_gl *gl, const GLint *own, const kwi_buffer_draw *placement) {
    const kwi_transform *t = &placement->transform;
    const GLfloat vectors[] = {t->across.x, t->across.y, t->down.x,
                               t->down.y,   t->origin.x, t->origin.y};
    gl->call.Uniform2fv(own[KWI_GL_TRANSFORM], 3, vectors);
    gl->call.Uniform1iv(own[KWI_GL_SNAPS], 1, (GLint[]){placement->snaps});
    gl->call.BindBuffer(GL_ARRAY_BUFFER, placement->buffer.vertices.handle);
    kwi_gl_bind_texture(gl, KWI_GL_TABLE_UNIT, placement->buffer.table);
}

static bool draw_run(const kwi_graphics *device, const kwi_queue *queue, const kwi_draw_run *run,
                     const kwi_buffer_draw *placement, kw_error *error) {
    const kwi_gl *gl = device->state;
    const kwi_pass *pass = &run->pass;
    const kwi_gl_geometry geometry = run->source == KWI_FROM_SWARM ? KWI_GL_SWARM : KWI_GL_QUADS;
    const kwi_gl_program *program = &(pass->shader ? pass->shader : gl->plain)->programs[geometry];
    set_pass(gl, pass);
    gl->call.UseProgram(program->handle);
    gl->call.BindVertexArray(gl->vertex_arrays[geometry]);
    gl->call.Uniform2fv(program->own[KWI_GL_TARGET_SIZE], 1,
                        (GLfloat[]){(GLfloat)pass->target->width, (GLfloat)pass->target->height});
    gl->call.Uniform1fv(program->own[KWI_GL_TIME], 1, &device->time);
    set_placement(gl, program->own, placement);
    if (geometry == KWI_GL_SWARM) {
        set_swarm_look(gl, program->own, &placement->swarm, pass->texture);
        point_at_columns(gl, run->count, placement->swarm.column_count);
    } else {
        point_at_quads(gl, run->first);
    }
    const bool ok = kwi_gl_set_uniforms(gl, program, queue, pass, error);
    gl->call.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, QUAD_VERTICES, (GLsizei)run->count);
    return ok;
}

bool kwi_gl_render(const kwi_graphics *device, const kwi_queue *queue, kw_error *error) {
    kwi_gl *gl = kwi_gl_enter(device);
    if (!gl->context) {
        return true; // it was lost for good, which has been reported
    }
    const kwi_upload upload = kwi_queue_as_upload(queue);
    if (queue->instance_count > 0 && !kwi_gl_fill_buffer(device, &gl->queued, &upload)) {
        return kw_error_set(error, KW_ERROR_LIMIT,
                            "too many different sprites for this device between two flushes");
    }
    const kwi_buffer_draw as_they_are = {.buffer = gl->queued,
                                         .transform = {.across = {1, 0}, .down = {0, 1}}};
    const kwi_buffer_draw *placements =
        (const kwi_buffer_draw *)(const void *)queue->placements.data;
    gl->call.Enable(GL_SCISSOR_TEST);
    bool ok = true;
    for (uint32_t i = 0; i < queue->run_count; i++) {
        const kwi_draw_run *run = &queue->runs[i];
        const bool is_queued = run->source == KWI_FROM_QUEUE;
        ok &= draw_run(device, queue, run, is_queued ? &as_they_are : &placements[run->placement],
                       error);
    }
    return ok;
}

void kwi_gl_draw_to_window(const kwi_graphics *device, const kwi_texture *frame, kw_recti place,
                           kw_recti window) {
    const kwi_gl *gl = device->state;
    kwi_texture the_window = {.framebuffer = 0};
    kwi_gl_clear_texture(device, &the_window, kw_rgb(0));
    gl->call.Viewport(place.x, window.h - place.y - place.h, place.w, place.h);
    set_blending(gl, KWI_BLENDING_REPLACE);
    kwi_gl_bind_texture(gl, KWI_GL_PICTURE_UNIT, frame->handle);
    gl->call.BindSampler(KWI_GL_PICTURE_UNIT, gl->samplers[false][true]);
    const float factor = device->smooth ? 1 : kw_max((float)place.w / (float)frame->width, 1);
    gl->call.UseProgram(gl->present.handle);
    gl->call.Uniform2fv(gl->present.own[KWI_GL_ENLARGEMENT], 1, (GLfloat[]){factor, factor});
    gl->call.BindVertexArray(gl->window_vertex_array);
    gl->call.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, QUAD_VERTICES, 1);
}
