// Textures and buffers.
#include "draw/backend/gl/gl.h"

bool kwi_gl_create_texture(const kwi_graphics *device, kwi_texture *texture, kw_error *error) {
    const kwi_gl *gl = kwi_gl_enter(device);
    gl->call.GetError(); // forgets an earlier one
    gl->call.GenTextures(1, &texture->handle);
    kwi_gl_bind_texture(gl, KWI_GL_PICTURE_UNIT, texture->handle);
    gl->call.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, texture->width, texture->height, 0, GL_RGBA,
                        GL_UNSIGNED_BYTE, NULL);
    gl->call.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    if (texture->is_target) {
        gl->call.GenFramebuffers(1, &texture->framebuffer);
        gl->call.BindFramebuffer(GL_FRAMEBUFFER, texture->framebuffer);
        gl->call.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                                      texture->handle, 0);
    }
    return gl->call.GetError() != GL_OUT_OF_MEMORY ||
           kw_error_set(error, KW_ERROR_DEVICE,
                        "the graphics device has no room for a texture of %d by %d", texture->width,
                        texture->height);
}

void kwi_gl_release_texture(const kwi_graphics *device, kwi_texture *texture) {
    const kwi_gl *gl = kwi_gl_enter(device);
    gl->call.DeleteFramebuffers(1, &texture->framebuffer);
    gl->call.DeleteTextures(1, &texture->handle);
    texture->framebuffer = 0;
    texture->handle = 0;
}

void kwi_gl_write_texture(const kwi_graphics *device, kwi_texture *texture, kw_recti area,
                          const kw_color *pixels) {
    const kwi_gl *gl = kwi_gl_enter(device);
    kwi_gl_bind_texture(gl, KWI_GL_PICTURE_UNIT, texture->handle);
    gl->call.TexSubImage2D(GL_TEXTURE_2D, 0, area.x, area.y, area.w, area.h, GL_RGBA,
                           GL_UNSIGNED_BYTE, pixels);
}

void kwi_gl_clear_texture(const kwi_graphics *device, kwi_texture *target, kw_color color) {
    const kwi_gl *gl = kwi_gl_enter(device);
    const float full = UINT8_MAX;
    gl->call.BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    gl->call.Disable(GL_SCISSOR_TEST);
    gl->call.ClearColor(color.r / full, color.g / full, color.b / full, color.a / full);
    gl->call.Clear(GL_COLOR_BUFFER_BIT);
}

bool kwi_gl_read_texture(const kwi_graphics *device, const kwi_texture *target, kw_color *pixels,
                         kw_error *error) {
    const kwi_gl *gl = kwi_gl_enter(device);
    gl->call.BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    gl->call.ReadPixels(0, 0, target->width, target->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    const GLenum code = gl->call.GetError();
    return code == GL_NO_ERROR ||
           kw_error_set(error, KW_ERROR_DEVICE, "cannot read the frame: OpenGL error 0x%04X", code);
}

// Binds a store that can be written without waiting for the device. One that was filled two frames
// ago is free again. Any other gets new memory, and the driver keeps the old for as long as need
// be.
static void bind_free_store(const kwi_graphics *device, kwi_device_buffer *buffer, size_t size) {
    const kwi_gl *gl = device->state;
    kwi_vertex_store store = buffer->spare;
    if (!store.handle) {
        gl->call.GenBuffers(1, &store.handle);
    }
    gl->call.BindBuffer(GL_ARRAY_BUFFER, store.handle);
    if (size > store.capacity || device->frame - store.filled_at < 2) {
        store.capacity = size + size / 4;
        gl->call.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)store.capacity, NULL, GL_DYNAMIC_DRAW);
    }
    store.filled_at = device->frame;
    buffer->spare = buffer->vertices;
    buffer->vertices = store;
}

static void fill_vertices(const kwi_graphics *device, kwi_device_buffer *buffer,
                          const kwi_upload_part *columns) {
    const kwi_gl *gl = device->state;
    size_t size = 0;
    for (int i = 0; i < KWI_MAX_COLUMNS; i++) {
        size += columns[i].size;
    }
    bind_free_store(device, buffer, size);
    size_t offset = 0;
    for (int i = 0; i < KWI_MAX_COLUMNS && columns[i].size > 0; i++) {
        gl->call.BufferSubData(GL_ARRAY_BUFFER, (GLintptr)offset, (GLsizeiptr)columns[i].size,
                               columns[i].data);
        offset += columns[i].size;
    }
}

static void fill_table(const kwi_gl *gl, kwi_device_buffer *buffer, kwi_upload_part table,
                       size_t rows) {
    const bool is_new = !buffer->table;
    if (is_new) {
        gl->call.GenTextures(1, &buffer->table);
    }
    kwi_gl_bind_texture(gl, KWI_GL_TABLE_UNIT, buffer->table);
    if (is_new) {
        gl->call.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        gl->call.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    const size_t entries = (table.size + KWI_TABLE_ENTRY - 1) / KWI_TABLE_ENTRY;
    const GLsizei width = rows > 1 ? KWI_TABLE_WIDTH : (GLsizei)entries;
    gl->call.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, width, (GLsizei)rows, 0, GL_RGBA_INTEGER,
                        GL_UNSIGNED_INT, table.data);
}

bool kwi_gl_fill_buffer(const kwi_graphics *device, kwi_device_buffer *buffer,
                        const kwi_upload *upload) {
    const size_t rows = (upload->table.size + KWI_TABLE_ROW_BYTES - 1) / KWI_TABLE_ROW_BYTES;
    if (rows > (size_t)device->max_texture_size) {
        return false;
    }
    const kwi_gl *gl = kwi_gl_enter(device);
    fill_vertices(device, buffer, upload->columns);
    fill_table(gl, buffer, upload->table, rows);
    return true;
}

void kwi_gl_destroy_buffer(const kwi_graphics *device, kwi_device_buffer *buffer) {
    const kwi_gl *gl = kwi_gl_enter(device);
    gl->call.DeleteBuffers(1, &buffer->vertices.handle);
    gl->call.DeleteBuffers(1, &buffer->spare.handle);
    gl->call.DeleteTextures(1, &buffer->table);
    *buffer = (kwi_device_buffer){0};
}
