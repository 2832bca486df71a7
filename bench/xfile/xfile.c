// Reads a generated mesh from memory, beside assimp with no post-processing.
#include "bench.h"

#include <kowaza/random.h>
#include <kowaza/xfile.h>

#include <assimp/cimport.h>
#include <assimp/scene.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { ROUNDS = 5, QUICK_SIDE = 24, CORNERS = 3 };

typedef struct workload {
    kw_x_encoding encoding;
    int32_t side; // vertices along each edge of the grid, chosen for a file of 50 MB
} workload;

typedef struct contest {
    kw_buffer file;
    kw_x_document *document;
    const struct aiScene *scene;
    kw_error *error;
} contest;

// What both sides must agree on. assimp mirrors z and reverses each face, which neither sum sees.
typedef struct digest {
    uint64_t faces;
    double corner_sum; // of |x| + |y| + |z|, over each corner of each face
} digest;

// Six decimals, as exporters write them.
static void write_points(kw_buffer *text, kw_random *random, int32_t count, int32_t axes,
                         float extent) {
    kw_buffer_printf(text, " %d;\n", count);
    for (int32_t i = 0; i < count; i++) {
        kw_buffer_text(text, " ");
        for (int32_t axis = 0; axis < axes; axis++) {
            kw_buffer_printf(text, "%.6f;", kw_random_float(random, -extent, extent));
        }
        kw_buffer_text(text, i + 1 < count ? ",\n" : ";\n");
    }
}

static void write_faces(kw_buffer *text, int32_t side) {
    const int32_t cells = (side - 1) * (side - 1);
    kw_buffer_printf(text, " %d;\n", 2 * cells);
    for (int32_t cell = 0; cell < cells; cell++) {
        const int32_t top = cell / (side - 1) * side + cell % (side - 1);
        const int32_t bottom = top + side;
        kw_buffer_printf(text, " 3;%d,%d,%d;,\n 3;%d,%d,%d;%s\n", top, top + 1, bottom, top + 1,
                         bottom + 1, bottom, cell + 1 < cells ? "," : ";");
    }
}

static void write_mesh(kw_buffer *text, int32_t side) {
    kw_random random = {1};
    kw_buffer_text(text, "xof 0303txt 0032\nMesh terrain {\n");
    write_points(text, &random, side * side, 3, 100);
    write_faces(text, side);
    kw_buffer_text(text, "MeshNormals {\n");
    write_points(text, &random, side * side, 3, 1);
    write_faces(text, side);
    kw_buffer_text(text, "}\nMeshTextureCoords {\n");
    write_points(text, &random, side * side, 2, 1);
    kw_buffer_text(text, "}\n}\n");
}

static bool make_file(kw_x_encoding encoding, int32_t side, kw_buffer *file, kw_error *error) {
    write_mesh(file, side);
    if (file->failed) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    if (encoding == KW_X_TXT) {
        return true;
    }
    kw_x_document *document =
        kw_x_open(&(kw_x_open_desc){.bytes = file->data, .size = file->size}, error);
    kw_buffer_clear(file);
    const bool ok =
        document && kw_x_write(document, &(kw_x_write_desc){.encoding = encoding}, file, error);
    kw_x_destroy(document);
    return ok;
}

static void release_ours(void *context) {
    contest *state = context;
    kw_x_destroy(state->document);
    state->document = NULL;
}

static void read_ours(void *context) {
    contest *state = context;
    const kw_x_open_desc desc = {.bytes = state->file.data, .size = state->file.size};
    state->document = kw_x_open(&desc, state->error);
}

static void release_peer(void *context) {
    contest *state = context;
    aiReleaseImport(state->scene);
    state->scene = NULL;
}

static void read_peer(void *context) {
    contest *state = context;
    state->scene =
        aiImportFileFromMemory((const char *)state->file.data, (unsigned)state->file.size, 0, "x");
}

static digest digest_ours(const kw_x_document *document) {
    const kw_x_object *mesh = kw_x_find(document, "terrain");
    const uint8_t *vertices = kw_x_get(mesh, "vertices").data;
    digest result = {0};
    kw_x_value faces = kw_x_get(mesh, "faces");
    for (kw_x_value face; kw_x_take(&faces, &face); result.faces++) {
        kw_x_value indices = kw_x_at(face, "faceVertexIndices");
        for (kw_x_value index; kw_x_take(&indices, &index);) {
            float point[3];
            memcpy(point, vertices + kw_x_integer(index) * sizeof point, sizeof point);
            result.corner_sum += fabsf(point[0]) + fabsf(point[1]) + fabsf(point[2]);
        }
    }
    return result;
}

static digest digest_peer(const struct aiScene *scene) {
    const struct aiMesh *mesh = scene->mMeshes[0];
    digest result = {.faces = mesh->mNumFaces};
    for (size_t face = 0; face < mesh->mNumFaces; face++) {
        for (size_t corner = 0; corner < CORNERS; corner++) {
            const struct aiVector3D point = mesh->mVertices[mesh->mFaces[face].mIndices[corner]];
            result.corner_sum += fabsf(point.x) + fabsf(point.y) + fabsf(point.z);
        }
    }
    return result;
}

static bool check_agreement(const contest *state, kw_error *error) {
    if (!state->document) {
        return false;
    }
    if (!state->scene || state->scene->mNumMeshes != 1) {
        return kw_error_set(error, KW_ERROR_FORMAT, "assimp did not read one mesh: %s",
                            aiGetErrorString());
    }
    const double tolerance = 1e-7; // assimp does not round decimals correctly
    const digest ours = digest_ours(state->document);
    const digest peer = digest_peer(state->scene);
    if (ours.faces != peer.faces || !(fabs(ours.corner_sum / peer.corner_sum - 1) < tolerance)) {
        return kw_error_set(error, KW_ERROR_MISMATCH, "the two sides read different meshes");
    }
    return true;
}

static bool run_reading(const void *parameters, bool quick, bench_result *result, kw_error *error) {
    const workload *load = parameters;
    contest state = {.error = error};
    bool ok = make_file(load->encoding, quick ? QUICK_SIDE : load->side, &state.file, error);
    if (ok) {
        const bench_side sides[] = {{read_ours, release_ours, &state},
                                    {read_peer, release_peer, &state}};
        double seconds[KW_COUNT(sides)];
        bench_measure(sides, KW_COUNT(sides), ROUNDS, seconds);
        *result = (bench_result){"assimp", seconds[0], seconds[1], ""};
        const double megabytes = (double)state.file.size / 1e6;
        snprintf(result->note, sizeof result->note, "%.1f MB; %.0f MB/s against %.0f MB/s",
                 megabytes, megabytes / seconds[0], megabytes / seconds[1]);
        ok = check_agreement(&state, error);
    }
    release_ours(&state);
    release_peer(&state);
    kw_buffer_free(&state.file);
    return ok;
}

static const workload text_mesh = {KW_X_TXT, 517};
static const workload binary_mesh = {KW_X_BIN, 723};

const bench_case xfile_cases[] = {
    {.name = "xfile/text", .target = 5, .run = run_reading, .parameters = &text_mesh},
    {.name = "xfile/binary", .target = 15, .run = run_reading, .parameters = &binary_mesh},
    {0},
};
