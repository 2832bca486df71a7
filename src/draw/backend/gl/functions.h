// The OpenGL functions that the back end calls. All are in both OpenGL 3.3 core and OpenGL ES 3.0.
// They are looked up at run time, so a game starts on a machine that has no OpenGL at all.
#ifndef KOWAZA_DRAW_GL_FUNCTIONS_H
#define KOWAZA_DRAW_GL_FUNCTIONS_H

#include <kowaza/error.h>

#include <SDL_opengl.h>

// Each is X(result, name without "gl", parameters...).
// clang-format off
#define KWI_GL_FUNCTIONS(X) \
    X(void, ActiveTexture, GLenum) \
    X(void, AttachShader, GLuint, GLuint) \
    X(void, BindBuffer, GLenum, GLuint) \
    X(void, BindFramebuffer, GLenum, GLuint) \
    X(void, BindSampler, GLuint, GLuint) \
    X(void, BindTexture, GLenum, GLuint) \
    X(void, BindVertexArray, GLuint) \
    X(void, BlendEquation, GLenum) \
    X(void, BlendFuncSeparate, GLenum, GLenum, GLenum, GLenum) \
    X(void, BufferData, GLenum, GLsizeiptr, const void *, GLenum) \
    X(void, BufferSubData, GLenum, GLintptr, GLsizeiptr, const void *) \
    X(void, Clear, GLbitfield) \
    X(void, ClearColor, GLfloat, GLfloat, GLfloat, GLfloat) \
    X(void, CompileShader, GLuint) \
    X(GLuint, CreateProgram, void) \
    X(GLuint, CreateShader, GLenum) \
    X(void, DeleteBuffers, GLsizei, const GLuint *) \
    X(void, DeleteFramebuffers, GLsizei, const GLuint *) \
    X(void, DeleteProgram, GLuint) \
    X(void, DeleteShader, GLuint) \
    X(void, DeleteTextures, GLsizei, const GLuint *) \
    X(void, Disable, GLenum) \
    X(void, DrawArraysInstanced, GLenum, GLint, GLsizei, GLsizei) \
    X(void, Enable, GLenum) \
    X(void, EnableVertexAttribArray, GLuint) \
    X(void, Flush, void) \
    X(void, FramebufferTexture2D, GLenum, GLenum, GLenum, GLuint, GLint) \
    X(void, GenBuffers, GLsizei, GLuint *) \
    X(void, GenFramebuffers, GLsizei, GLuint *) \
    X(void, GenSamplers, GLsizei, GLuint *) \
    X(void, GenTextures, GLsizei, GLuint *) \
    X(void, GenVertexArrays, GLsizei, GLuint *) \
    X(void, GetActiveUniform, GLuint, GLuint, GLsizei, GLsizei *, GLint *, GLenum *, GLchar *) \
    X(GLenum, GetError, void) \
    X(void, GetIntegerv, GLenum, GLint *) \
    X(void, GetProgramInfoLog, GLuint, GLsizei, GLsizei *, GLchar *) \
    X(void, GetProgramiv, GLuint, GLenum, GLint *) \
    X(void, GetShaderInfoLog, GLuint, GLsizei, GLsizei *, GLchar *) \
    X(void, GetShaderiv, GLuint, GLenum, GLint *) \
    X(const GLubyte *, GetString, GLenum) \
    X(GLint, GetUniformLocation, GLuint, const GLchar *) \
    X(void, LinkProgram, GLuint) \
    X(void, ReadPixels, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *) \
    X(void, SamplerParameteri, GLuint, GLenum, GLint) \
    X(void, Scissor, GLint, GLint, GLsizei, GLsizei) \
    X(void, ShaderSource, GLuint, GLsizei, const GLchar *const *, const GLint *) \
    X(void, TexImage2D, GLenum, GLint, GLint, GLsizei, GLsizei, GLint, GLenum, GLenum, \
      const void *) \
    X(void, TexParameteri, GLenum, GLenum, GLint) \
    X(void, TexSubImage2D, GLenum, GLint, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, \
      const void *) \
    X(void, Uniform1fv, GLint, GLsizei, const GLfloat *) \
    X(void, Uniform2fv, GLint, GLsizei, const GLfloat *) \
    X(void, Uniform3fv, GLint, GLsizei, const GLfloat *) \
    X(void, Uniform4fv, GLint, GLsizei, const GLfloat *) \
    X(void, Uniform1iv, GLint, GLsizei, const GLint *) \
    X(void, Uniform2iv, GLint, GLsizei, const GLint *) \
    X(void, Uniform3iv, GLint, GLsizei, const GLint *) \
    X(void, Uniform4iv, GLint, GLsizei, const GLint *) \
    X(void, UniformMatrix2fv, GLint, GLsizei, GLboolean, const GLfloat *) \
    X(void, UniformMatrix3fv, GLint, GLsizei, GLboolean, const GLfloat *) \
    X(void, UniformMatrix4fv, GLint, GLsizei, GLboolean, const GLfloat *) \
    X(void, UseProgram, GLuint) \
    X(void, VertexAttribDivisor, GLuint, GLuint) \
    X(void, VertexAttribIPointer, GLuint, GLint, GLenum, GLsizei, const void *) \
    X(void, VertexAttribPointer, GLuint, GLint, GLenum, GLboolean, GLsizei, const void *) \
    X(void, Viewport, GLint, GLint, GLsizei, GLsizei)
// clang-format on

// NOLINTNEXTLINE(bugprone-macro-parentheses): `name` is being declared
#define KWI_GL_DECLARE(result, name, ...) result(APIENTRY *name)(__VA_ARGS__);

typedef struct kwi_gl_functions {
    KWI_GL_FUNCTIONS(KWI_GL_DECLARE)
} kwi_gl_functions;

// Looks them up for the current context.
bool kwi_gl_functions_load(kwi_gl_functions *functions, kw_error *error);

#endif
