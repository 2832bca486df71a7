// The stored format. The samples were made by version 1.0.0 and must open for ever: never remake
// them. They are also decoded here by hand, as docs/formats/pack.md describes it.
#include "fixture.h"
#include "forge.h"
#include "pack/crypto/arcfour.h"

#include <sodium.h>
#include <zstd.h>

enum { STORY_SIZE = CHUNK + 100, NONCE_SIZE = 24, CIPHER_CHECK_SIZE = 40 };

static const char *const samples[PROTECTIONS] = {"tests/pack/samples/v1-plain.kwp",
                                                 "tests/pack/samples/v1-encrypted.kwp",
                                                 "tests/pack/samples/v1-disguised.kwp"};

static void the_samples_open_whole(void **state) {
    (void)state;
    kw_buffer story = make_prose(STORY_SIZE);
    for (protection level = 0; level < PROTECTIONS; level++) {
        kw_vfs *vfs = mount_path(test_source_path(samples[level]));
        assert_true(kw_pack_verify(vfs, NULL, NULL, NULL));
        assert_names(vfs, NULL, "Books/Story.txt|empty|hello.txt|ソ/が.txt|");
        assert_holds(vfs, "books/story.txt", story.data, story.size);
        assert_holds_text(vfs, "hello.txt", "hello\n");
        assert_holds_text(vfs, "ソ/が.txt", "kana\n");
        kw_vfs_info empty;
        assert_true(kw_vfs_get_info(vfs, "empty", &empty, NULL));
        assert_int_equal(empty.checksum, 0x2D06800538D394C2); // XXH3 of nothing
        kw_vfs_destroy(vfs);
    }
    kw_buffer_free(&story);
}

static kw_key subkey(uint64_t number) {
    kw_key derived;
    crypto_kdf_derive_from_key(derived.bytes, KW_KEY_SIZE, number, "kwpack01", test_key.bytes);
    return derived;
}

static void open_block(span block, const uint8_t *check, bool is_encrypted, const char *owner,
                       uint64_t number) {
    if (!is_encrypted) {
        assert_int_equal(forge_hash(block.at, block.size), kwi_load_u64(check));
        return;
    }
    const kw_key cipher_key = subkey(2);
    const kw_key nonce_key = subkey(3);
    kw_buffer bound = {0};
    kw_buffer_u64(&bound, number);
    kw_buffer_append(&bound, owner, strlen(owner) + 1);
    assert_int_equal(crypto_aead_xchacha20poly1305_ietf_decrypt_detached(
                         block.at, NULL, block.at, block.size, check + NONCE_SIZE, bound.data,
                         bound.size, check, cipher_key.bytes),
                     0);
    uint8_t nonce[NONCE_SIZE];
    kw_buffer_append(&bound, block.at, block.size);
    crypto_generichash(nonce, sizeof nonce, bound.data, bound.size, nonce_key.bytes, KW_KEY_SIZE);
    assert_memory_equal(nonce, check, sizeof nonce);
    kw_buffer_free(&bound);
}

static void remove_disguise(span chunk, const char *key) {
    enum { DISGUISED_BYTES = 1024 };
    const kw_key disguise_key = subkey(4);
    uint8_t file_key[KW_KEY_SIZE];
    crypto_generichash(file_key, sizeof file_key, (const uint8_t *)key, strlen(key),
                       disguise_key.bytes, KW_KEY_SIZE);
    assert_true(chunk.size > DISGUISED_BYTES);
    kwi_arcfour(file_key, sizeof file_key, chunk.at, DISGUISED_BYTES);
}

static void decode_story(span pack, const uint8_t *entry, protection level) {
    static uint8_t decoded[2 * CHUNK];
    const char *key = (const char *)entry + ENTRY_HEAD_SIZE;
    assert_string_equal(key, "books/story.txt");
    assert_string_equal(key + strlen(key) + 1, "Books/Story.txt");
    assert_int_equal(kwi_load_u64(entry + ENTRY_SIZE_FIELD), STORY_SIZE);
    const uint8_t *reference = entry + ENTRY_HEAD_SIZE + 2 * (strlen(key) + 1);
    for (size_t number = 0; number < 2; number++) {
        const span chunk = forge_target(pack, reference);
        open_block(chunk, reference + REFERENCE_CHECK, level == ENCRYPTED, key, number);
        if (level == DISGUISED && number == 0) {
            remove_disguise(chunk, key);
        }
        assert_false(
            ZSTD_isError(ZSTD_decompress(decoded + number * CHUNK, CHUNK, chunk.at, chunk.size)));
        reference += REFERENCE_CHECK + (level == ENCRYPTED ? CIPHER_CHECK_SIZE : HASH_SIZE);
    }
    kw_buffer story = make_prose(STORY_SIZE);
    assert_memory_equal(decoded, story.data, STORY_SIZE);
    assert_int_equal(kwi_load_u64(entry), forge_hash(story.data, STORY_SIZE));
    kw_buffer_free(&story);
}

static void decode_by_hand(const char *path, protection level) {
    kw_buffer file = load(path);
    const span pack = {file.data, file.size};
    const uint8_t *trailer = pack.at + pack.size - TRAILER_SIZE;
    assert_memory_equal(pack.at, "\x89KWPACK\n\1\0\0\0", MAGIC_SIZE + sizeof(uint32_t));
    assert_memory_equal(trailer, "\x89KWPEND\n", MAGIC_SIZE);
    assert_int_equal(kwi_load_u64(trailer + MAGIC_SIZE), pack.size);
    const span root = forge_root(pack);
    open_block(root, trailer + TRAILER_ROOT_CHECK, level != UNPROTECTED, "/root", level);
    assert_int_equal(kwi_load_u64(root.at), 4);
    const uint8_t *reference = root.at + ROOT_HEAD_SIZE;
    const span page = forge_target(pack, reference);
    open_block(page, reference + REFERENCE_CHECK, level != UNPROTECTED, "/page", 0);
    decode_story(pack, page.at, level);
    kw_buffer_free(&file);
}

static void old_and_new_packs_are_as_documented(void **state) {
    (void)state;
    assert_true(sodium_init() >= 0);
    for (protection level = 0; level < PROTECTIONS; level++) {
        decode_by_hand(test_source_path(samples[level]), level);
        kw_vfs *vfs = mount_path(test_source_path(samples[level]));
        assert_true(kw_pack_extract(vfs, test_fresh_folder("in"), NULL, NULL, NULL));
        kw_vfs_destroy(vfs);
        make_pack("in", "new.kwp", level);
        decode_by_hand("new.kwp", level);
    }
}

// RFC 6229, section 2. Each key is the bytes 1, 2, 3 and so on.
static void arcfour_gives_the_published_streams(void **state) {
    (void)state;
    enum { ROW = 16, STREAM_SIZE = 4096 + ROW };
    static const struct {
        size_t key_size;
        size_t offset;
        const char *hex;
    } vectors[] = {
        {5, 0, "b2396305f03dc027ccc3524a0a1118a8"},
        {5, 16, "6982944f18fc82d589c403a47a0d0919"},
        {5, 240, "28cb1132c96ce286421dcaadb8b69eae"},
        {5, 256, "1cfcf62b03eddb641d77dfcf7f8d8c93"},
        {5, 1008, "45129048e6a0ed0b56b490338f078da5"},
        {5, 4096, "ff25b58995996707e51fbdf08b34d875"},
        {7, 0, "293f02d47f37c9b633f2af5285feb46b"},
        {8, 0, "97ab8a1bf0afb96132f2f67258da15a8"},
        {16, 0, "9ac7cc9a609d1ef7b2932899cde41b97"},
        {16, 16, "5248c4959014126a6e8a84f11d1a9e1c"},
        {32, 0, "eaa6bd25880bf93d3f5d1e4ca2611d91"},
        {32, 16, "cfa45c9f7e714b54bdfa80027cb14380"},
        {32, 1008, "c799b596738f6b018c76c74b1759bd90"},
        {32, 4096, "f3e4c0a2e02d1d01f7f0a74618af2b48"},
    };
    uint8_t key[KW_KEY_SIZE];
    for (size_t i = 0; i < sizeof key; i++) {
        key[i] = (uint8_t)(i + 1);
    }
    for (size_t i = 0; i < KW_COUNT(vectors); i++) {
        uint8_t stream[STREAM_SIZE] = {0};
        char hex[2 * ROW + 1];
        kwi_arcfour(key, vectors[i].key_size, stream, sizeof stream);
        sodium_bin2hex(hex, sizeof hex, stream + vectors[i].offset, ROW);
        assert_string_equal(hex, vectors[i].hex);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_samples_open_whole),
        cmocka_unit_test(old_and_new_packs_are_as_documented),
        cmocka_unit_test(arcfour_gives_the_published_streams),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
