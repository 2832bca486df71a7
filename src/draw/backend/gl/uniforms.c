// Finding a program's uniforms, and giving a material's their values.
#include "draw/backend/gl/gl.h"

#define OWN_PREFIX "kw_"

static const char *const own_names[KWI_GL_OWN_UNIFORMS] = {
    [KWI_GL_PICTURE] = "kw_picture",
    [KWI_GL_TABLE] = "kw_table",
    [KWI_GL_TARGET_SIZE] = "kw_target_size",
    [KWI_GL_TIME] = "kw_time",
    [KWI_GL_TRANSFORM] = "kw_transform",
    [KWI_GL_SNAPS] = "kw_snaps",
    [KWI_GL_PARTS] = "kw_parts",
    [KWI_GL_FRAME_SIZE] = "kw_frame_size",
    [KWI_GL_TEXEL] = "kw_texel",
    [KWI_GL_BLOCK] = "kw_block",
    [KWI_GL_ANIMATION] = "kw_animation",
    [KWI_GL_FADING] = "kw_fading",
    [KWI_GL_TAG_BITS] = "kw_tag_bits",
    [KWI_GL_LAG] = "kw_lag",
    [KWI_GL_TURNS] = "kw_turns",
    [KWI_GL_ADDS] = "kw_adds",
    [KWI_GL_ENLARGEMENT] = "kw_enlargement",
};

typedef enum number_sort { FLOATS, INTEGERS, MATRIX } number_sort;

typedef struct uniform_type {
    GLenum type;
    number_sort sort;
    int32_t width; // of a vector or a matrix
} uniform_type;

// NULL for a type that holds no numbers, or that a game cannot set.
static const uniform_type *find_type(GLenum type) {
    static const uniform_type types[] = {
        {GL_FLOAT, FLOATS, 1},      {GL_FLOAT_VEC2, FLOATS, 2}, {GL_FLOAT_VEC3, FLOATS, 3},
        {GL_FLOAT_VEC4, FLOATS, 4}, {GL_INT, INTEGERS, 1},      {GL_INT_VEC2, INTEGERS, 2},
        {GL_INT_VEC3, INTEGERS, 3}, {GL_INT_VEC4, INTEGERS, 4}, {GL_BOOL, FLOATS, 1},
        {GL_FLOAT_MAT2, MATRIX, 2}, {GL_FLOAT_MAT3, MATRIX, 3}, {GL_FLOAT_MAT4, MATRIX, 4}};
    for (size_t i = 0; i < KW_COUNT(types); i++) {
        if (types[i].type == type) {
            return &types[i];
        }
    }
    return NULL;
}

static int32_t numbers_in(const uniform_type *type) {
    return type->sort == MATRIX ? type->width * type->width : type->width;
}

static bool check_uniform(const kwi_gl_uniform *uniform, kw_error *error) {
    const uniform_type *type = find_type(uniform->type);
    if (!type && (uniform->type != GL_SAMPLER_2D || uniform->length > 1)) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "uniform '%s' must be of floats, ints, a bool or one sampler2D",
                            uniform->name);
    }
    return !type || numbers_in(type) * uniform->length <= KWI_MAX_UNIFORM_FLOATS ||
           kw_error_set(error, KW_ERROR_LIMIT, "uniform '%s' holds more than %d numbers",
                        uniform->name, KWI_MAX_UNIFORM_FLOATS);
}

// An array is listed under the name of its first element.
static void drop_first_index(char *name) {
    const size_t size = strlen(name);
    const size_t suffix = strlen("[0]");
    if (size > suffix && strcmp(name + size - suffix, "[0]") == 0) {
        name[size - suffix] = '\0';
    }
}

static void set_integer(const kwi_gl *gl, GLint location, GLint value) {
    gl->call.Uniform1iv(location, 1, &value);
}

bool kwi_gl_find_uniforms(const kwi_gl *gl, kwi_gl_program *program, kw_error *error) {
    gl->call.UseProgram(program->handle);
    for (int i = 0; i < KWI_GL_OWN_UNIFORMS; i++) {
        program->own[i] = gl->call.GetUniformLocation(program->handle, own_names[i]);
    }
    set_integer(gl, program->own[KWI_GL_PICTURE], KWI_GL_PICTURE_UNIT);
    set_integer(gl, program->own[KWI_GL_TABLE], KWI_GL_TABLE_UNIT);
    GLint count = 0;
    GLint textures = 0;
    gl->call.GetProgramiv(program->handle, GL_ACTIVE_UNIFORMS, &count);
    for (GLint i = 0; i < count; i++) {
        kwi_gl_uniform uniform = {.length = 0};
        gl->call.GetActiveUniform(program->handle, (GLuint)i, sizeof uniform.name, NULL,
                                  &uniform.length, &uniform.type, uniform.name);
        if (strncmp(uniform.name, OWN_PREFIX, strlen(OWN_PREFIX)) == 0) {
            continue;
        }
        uniform.location = gl->call.GetUniformLocation(program->handle, uniform.name);
        drop_first_index(uniform.name);
        textures += uniform.type == GL_SAMPLER_2D;
        if (program->uniform_count == KWI_MAX_UNIFORMS || textures > KWI_MAX_MATERIAL_TEXTURES) {
            return kw_error_set(error, KW_ERROR_LIMIT,
                                "a material has at most %d uniforms, of which %d are textures",
                                KWI_MAX_UNIFORMS, KWI_MAX_MATERIAL_TEXTURES);
        }
        if (!check_uniform(&uniform, error)) {
            return false;
        }
        program->uniforms[program->uniform_count++] = uniform;
    }
    return true;
}

static const kwi_setting *find_setting(const kwi_queue *queue, const kwi_pass *pass,
                                       const char *name) {
    static const kwi_setting unset = {.count = 0};
    const kwi_setting *settings = (const kwi_setting *)(const void *)queue->settings.data;
    for (uint32_t i = 0; i < pass->setting_count; i++) {
        if (strcmp(settings[pass->first_setting + i].name, name) == 0) {
            return &settings[pass->first_setting + i];
        }
    }
    return &unset;
}

static void set_numbers(const kwi_gl *gl, const kwi_gl_uniform *uniform, const uniform_type *type,
                        const float *values) {
    const kwi_gl_functions *call = &gl->call;
    if (type->sort == FLOATS) {
        const PFNGLUNIFORM1FVPROC by_width[] = {NULL, call->Uniform1fv, call->Uniform2fv,
                                                call->Uniform3fv, call->Uniform4fv};
        by_width[type->width](uniform->location, uniform->length, values);
    } else if (type->sort == MATRIX) {
        const PFNGLUNIFORMMATRIX2FVPROC by_width[] = {
            NULL, NULL, call->UniformMatrix2fv, call->UniformMatrix3fv, call->UniformMatrix4fv};
        by_width[type->width](uniform->location, uniform->length, GL_FALSE, values);
    } else {
        const PFNGLUNIFORM1IVPROC by_width[] = {NULL, call->Uniform1iv, call->Uniform2iv,
                                                call->Uniform3iv, call->Uniform4iv};
        GLint integers[KWI_MAX_UNIFORM_FLOATS];
        for (int i = 0; i < KWI_MAX_UNIFORM_FLOATS; i++) {
            integers[i] = kw_round(values[i]);
        }
        by_width[type->width](uniform->location, uniform->length, integers);
    }
}

static void set_texture(const kwi_gl *gl, const kwi_gl_uniform *uniform, GLuint unit,
                        const kwi_texture *texture, const kwi_pass *pass) {
    // Reading the texture that is being drawn on has no defined result.
    const bool is_usable = texture && texture != pass->target;
    kwi_gl_bind_texture(gl, unit, is_usable ? texture->handle : gl->white.handle);
    gl->call.BindSampler(unit, gl->samplers[true][pass->smooth]);
    set_integer(gl, uniform->location, (GLint)unit);
}

bool kwi_gl_set_uniforms(const kwi_gl *gl, const kwi_gl_program *program, const kwi_queue *queue,
                         const kwi_pass *pass, kw_error *error) {
    bool ok = true;
    GLuint unit = KWI_GL_FIRST_MATERIAL_UNIT;
    for (int32_t i = 0; i < program->uniform_count; i++) {
        const kwi_gl_uniform *uniform = &program->uniforms[i];
        const kwi_setting *setting = find_setting(queue, pass, uniform->name);
        const uniform_type *type = find_type(uniform->type);
        if (type) {
            set_numbers(gl, uniform, type, setting->values);
        } else {
            set_texture(gl, uniform, unit++, setting->texture, pass);
        }
        if (type && setting->name[0] && setting->count < numbers_in(type)) {
            ok = kw_error_set(error, KW_ERROR_INVALID,
                              "%s: uniform '%s' takes %d numbers, and was given %d",
                              pass->shader->name, uniform->name, numbers_in(type), setting->count);
        } else if (!type && setting->count > 0) {
            ok = kw_error_set(error, KW_ERROR_INVALID,
                              "%s: uniform '%s' takes a texture, and was given numbers",
                              pass->shader->name, uniform->name);
        }
    }
    return ok;
}
