// The order of a file: the header, then declarations and objects as the document has them.
#include "xfile/format.h"
#include "xfile/write/writer.h"

static bool write_object(kwi_x_writer *writer, const kwi_x_syntax *syntax,
                         const kw_x_object *object) {
    if (object->is_reference) {
        return syntax->write_reference(writer, object) ||
               kwi_x_in_object(writer->error, "reference", object->name, NULL);
    }
    if (!syntax->open_object(writer, object)) {
        return kwi_x_in_object(writer->error, object->type_name, object->name, &writer->path);
    }
    writer->depth++;
    for (const kw_x_object *child = object->first_child; child; child = child->next) {
        if (!write_object(writer, syntax, child)) {
            return false;
        }
    }
    writer->depth--;
    syntax->close_object(writer);
    return true;
}

static bool write_body(kwi_x_writer *writer, const kwi_x_syntax *syntax, const kw_x_info *info) {
    const kw_x_object *object = info->first_object;
    size_t objects_written = 0;
    size_t templates_written = 0;
    while (object || templates_written < info->template_count) {
        const kw_x_template *type =
            templates_written < info->template_count ? info->templates[templates_written] : NULL;
        if (object && (!type || kwi_x_inside(type)->position > objects_written)) {
            if (!write_object(writer, syntax, object)) {
                return false;
            }
            object = object->next;
            objects_written++;
        } else if (syntax->write_template(writer, type)) {
            templates_written++;
        } else {
            return kwi_x_in_object(writer->error, "template", type->name, NULL);
        }
    }
    return !writer->out->failed || kwi_x_out_of_memory(writer->error);
}

static bool write_file(const kw_x_document *document, kw_x_encoding encoding,
                       kwi_x_writer *writer) {
    kw_buffer *out = writer->out;
    const kwi_x_syntax *syntax =
        kwi_x_is_binary(encoding) ? &kwi_x_binary_syntax : &kwi_x_text_syntax;
    kw_buffer_printf(out, "xof %s%s%04d", document->is_version_0302 ? "0302" : "0303",
                     kwi_x_encoding_word(encoding), (int)(8 * writer->float_size));
    kw_buffer body = {.allocator = document->arena.allocator};
    if (kwi_x_is_compressed(encoding)) {
        writer->out = &body;
    }
    if (!kwi_x_is_binary(encoding)) {
        kw_buffer_u8(writer->out, '\n');
    }
    const bool ok =
        write_body(writer, syntax, &document->info) &&
        (!kwi_x_is_compressed(encoding) || kwi_x_deflate(body.data, body.size, out, writer->error));
    writer->out = out;
    kw_buffer_free(&body);
    return ok;
}

bool kw_x_write(const kw_x_document *document, const kw_x_write_desc *desc, kw_buffer *out,
                kw_error *error) {
    const kw_x_write_desc chosen = desc ? *desc : (kw_x_write_desc){0};
    KW_ASSERT((unsigned)chosen.encoding <= KW_X_BZIP, "no such .x encoding");
    KW_ASSERT(chosen.float_bits == 0 || chosen.float_bits == 32 || chosen.float_bits == 64,
              "float_bits must be 0, 32 or 64");
    const int32_t bits = chosen.float_bits > 0 ? chosen.float_bits : document->info.float_bits;
    const size_t start = out->size;
    kw_error failure = {0};
    const kwi_x_writer fresh = {.out = out,
                                .float_size = (size_t)bits / 8,
                                .may_round = chosen.float_bits == 32,
                                .error = &failure};
    kwi_x_writer writer = fresh;
    bool ok = write_file(document, chosen.encoding, &writer);
    if (writer.needs_64_bits) {
        kw_buffer_truncate(out, start);
        writer = fresh;
        writer.float_size = sizeof(double);
        ok = write_file(document, chosen.encoding, &writer);
    }
    if (!ok) {
        kw_buffer_truncate(out, start);
        return kw_error_set(error, failure.code, "%s", failure.message);
    }
    return true;
}
