#include "cli/costs/encoding.h"

#include "base/error.h"
#include "base/escape.h"
#include "base/integer.h"

#include <errno.h>
#include <iconv.h>
#include <utf8proc.h>

#define FALLBACK "WINDOWS-1252"

struct signature {
    const char *bytes;
    size_t size;
    const char *name;
};

static const struct signature byte_order_marks[] = {
    {"\xFF\xFE\0\0", 4, "UTF-32LE"}, {"\0\0\xFE\xFF", 4, "UTF-32BE"}, {"\xFF\xFE", 2, "UTF-16LE"},
    {"\xFE\xFF", 2, "UTF-16BE"},     {"\xEF\xBB\xBF", 3, "UTF-8"},    {0},
};

static const struct signature other_formats[] = {
    {"PK\x03\x04", 4, "a workbook or a zip archive; save the sheet as CSV"},
    {"\xD0\xCF\x11\xE0", 4, "an Excel workbook; save the sheet as CSV"},
    {"\x1F\x8B", 2, "compressed with gzip; pipe it through zcat, and give - for the file"},
    {"\x28\xB5\x2F\xFD", 4,
     "compressed with zstd; pipe it through zstdcat, and give - for the file"},
    {"\x93NUMPY", 6, "a NumPy array; write it with numpy.savetxt"},
    {0},
};

static const char *match_signature(const struct signature *list, const char *bytes, size_t size)
{
    while (list->name && (size < list->size || memcmp(bytes, list->bytes, list->size) != 0))
        list++;
    return list->name;
}

/* Digits and separators are ASCII, so UTF-16 shows as zeros in every second byte. */
static const char *guess_utf16(const char *bytes, size_t size)
{
    size_t zeros[2] = {0};
    size = MIN(size, 4096);
    for (size_t i = 0; i < size; i++)
        zeros[i % 2] += bytes[i] == '\0';
    if (MAX(zeros[0], zeros[1]) <= size / 8 + 4 * MIN(zeros[0], zeros[1]))
        return NULL;
    return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
}

/* Of the UTF-8 character at `offset`; negative if there is none. */
static ssize_t character_length(const char *bytes, size_t offset, size_t size)
{
    utf8proc_int32_t code;
    return utf8proc_iterate((const utf8proc_uint8_t *)bytes + offset, (ssize_t)(size - offset),
                            &code);
}

/* Moves past ASCII other than NUL, a word at a time, and so may stop a little early. */
static size_t skip_ascii(const char *bytes, size_t offset, size_t size)
{
    const uint64_t ones = UINT64_MAX / 0xFF;
    for (uint64_t word; size - offset > sizeof word; offset += sizeof word) {
        memcpy(&word, bytes + offset, sizeof word);
        if ((word | (word - ones)) & 0x80 * ones)
            break;
    }
    return offset;
}

/* Text in a one-byte encoding almost never forms a longer UTF-8 character by chance. A file with
 * one is therefore held to UTF-8, and its stray bytes are reported instead of garbling the rest.
 * ASCII counts as UTF-8, which needs no conversion. */
static const char *guess_encoding(const char *bytes, size_t size)
{
    const char *name = match_signature(byte_order_marks, bytes, size);
    if (name || (name = guess_utf16(bytes, size)))
        return name;
    bool ascii = true;
    for (size_t i = 0; i < size; i++) {
        i = skip_ascii(bytes, i, size);
        const ssize_t length = character_length(bytes, i, size);
        if (length > 1)
            return "UTF-8";
        ascii &= length == 1;
    }
    return ascii ? "UTF-8" : FALLBACK;
}

static size_t line_at(const char *text, size_t offset)
{
    size_t line = 1;
    for (size_t i = 0; i < offset; i++)
        line += text[i] == '\r' || (text[i] == '\n' && (i == 0 || text[i - 1] != '\r'));
    return line;
}

/* Stops at the first byte that is not valid, and returns whether there was none. */
static bool convert(iconv_t converter, const char *bytes, size_t size, struct buffer *text)
{
    /* iconv does not write to its input, but its signature does not say so. */
    union {
        const char *given;
        char *passed;
    } input = {bytes};
    for (bool flush = false; !flush;) {
        flush = size == 0; /* some encodings hold a letter back, in case an accent follows */
        size_t room = size + 64;
        char *output = buffer_reserve(text, room);
        if (!output)
            return false;
        const size_t result = iconv(converter, flush ? NULL : &input.passed, &size, &output, &room);
        text->length = (size_t)(output - text->data);
        if (result == (size_t)-1 && errno != E2BIG)
            return false;
    }
    return true;
}

/* Up to a zero byte, or to what is not UTF-8: glibc's iconv lets through codes beyond the last. */
static size_t sound_length(const struct buffer *text, size_t end)
{
    while ((end = skip_ascii(text->data, end, text->length)) < text->length && text->data[end]) {
        const ssize_t length = character_length(text->data, end, text->length);
        if (length <= 0)
            break;
        end += (size_t)length;
    }
    return end;
}

/* Drops byte-order marks, which tools can pile up, and the Ctrl-Z that ends a DOS file. */
static void trim_text(struct buffer *text)
{
    size_t marks = 0;
    while (text->length - marks >= 3 && memcmp(text->data + marks, "\xEF\xBB\xBF", 3) == 0)
        marks += 3;
    text->length -= marks;
    if (marks > 0)
        memmove(text->data, text->data + marks, text->length);
    if (text->length > 0 && text->data[text->length - 1] == '\x1A')
        text->length--;
}

hilo_status decode_text(const char *bytes, size_t size, const char *encoding, struct buffer *text,
                        bool *doubtful, hilo_error *error)
{
    const char *format = match_signature(other_formats, bytes, size);
    if (format)
        return FAIL(error, HILO_INVALID, "the file is %s", format);
    const char *name = encoding ? encoding : guess_encoding(bytes, size);
    bool valid = true;
    if (strcmp(name, "UTF-8") == 0) {
        buffer_add(text, size > 0 ? bytes : "", size);
    } else {
        iconv_t converter = iconv_open("UTF-8", name);
        if ((intptr_t)converter == -1)
            return FAIL(error, HILO_INVALID,
                        "--encoding: %s is not known here; 'iconv -l' lists them",
                        quoted(name).text);
        valid = convert(converter, bytes, size, text);
        (void)iconv_close(converter);
    }
    if (text->failed)
        return FAIL_ALLOCATION(error);

    size_t end = sound_length(text, 0);
    for (; !doubtful && end < text->length; end = sound_length(text, end))
        text->data[end] = '?';
    if (end < text->length && text->data[end] == '\0')
        return FAIL(error, HILO_INVALID, "line %zu: a zero byte; this is not a text file",
                    line_at(text->data, end));
    if (end < text->length || !valid)
        return FAIL(error, HILO_INVALID, "line %zu: the text is not valid %s%s",
                    line_at(text->data, end), name,
                    doubtful ? "; name its encoding with --encoding" : "");
    if (doubtful)
        *doubtful = !encoding && strcmp(name, FALLBACK) == 0;
    trim_text(text);
    buffer_add_char(text, '\0');
    return text->failed ? FAIL_ALLOCATION(error) : HILO_OK;
}
