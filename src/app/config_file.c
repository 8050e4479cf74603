#include "app/config_file.h"

#include "base/lexer.h"
#include "base/limits.h"
#include "base/os.h"

char *bw_config_path(const char *name)
{
    char *folder = bw_os_user_folder(BW_FOLDER_CONFIG);
    char *path = folder ? bw_format("%s/bspwalk/%s", folder, name) : NULL;
    free(folder);
    return path;
}

static bool read_text(const char *path, bw_bytes *bytes, bw_error *error)
{
    if (bw_os_stat(path).kind != BW_PATH_FILE)
        return bw_fail(error, BW_IO, "%s: is not a plain file", path);
    if (!bw_os_read(path, BW_LIMIT_SETTINGS_BYTES, bytes, error))
        return false;
    bw_decode_text(bytes);
    return true;
}

static bw_lexer start_entries(bw_text text)
{
    return bw_lexer_start(text, (bw_syntax){.punctuation = "=", .hash_comments = true});
}

static void extend(bw_text *text, bw_token token)
{
    if (!text->length)
        text->start = token.text.start;
    text->length = (size_t)(token.text.start - text->start) + token.text.length;
}

// On a line with no `=`, the value's start is NULL.
static bool next_entry(bw_lexer *lexer, bw_config_entry *entry)
{
    bw_token token;
    if (!bw_lex(lexer, &token))
        return false;
    *entry = (bw_config_entry){.name = {token.text.start, 0}, .line = token.line};
    do {
        if (entry->value.start)
            extend(&entry->value, token);
        else if (bw_token_is(token, "="))
            entry->value.start = token.text.start + 1;
        else
            extend(&entry->name, token);
    } while (bw_lex_on_line(lexer, &token));
    return true;
}

static bool is_version(bw_config_entry entry)
{
    return bw_text_is(entry.name, "version");
}

static bool is_later_version(bw_config_entry entry)
{
    double version;
    return is_version(entry) && entry.value.start && bw_parse_number(entry.value, &version) &&
           version > BW_CONFIG_VERSION;
}

static bool read_entry(bw_config_entry entry, bw_config_reader *read, void *context, bw_error *error)
{
    double version;
    if (!entry.value.start || !entry.name.length)
        return bw_fail(error, BW_CORRUPT, "expected NAME = VALUE");
    if (!is_version(entry))
        return read(context, entry, error);
    if (is_later_version(entry))
        return bw_fail(error, BW_UNSUPPORTED, "a later bspwalk wrote this file, so changes will not be saved");
    return bw_parse_number(entry.value, &version) || bw_fail(error, BW_CORRUPT, "the version must be a number");
}

void bw_config_read(const char *path, bw_config_reader *read, void *context, bw_notes *notes)
{
    enum { MAX_WARNINGS = 20 };
    bw_bytes bytes;
    bw_error error;
    if (!path || bw_os_stat(path).kind == BW_PATH_MISSING)
        return;
    if (!read_text(path, &bytes, &error)) {
        bw_notes_add(notes, BW_WARNING, "unreadable-file", path, "%s", error.message);
        return;
    }
    uint32_t warnings = 0;
    bw_lexer lexer = start_entries(bw_text_of_bytes(bytes));
    for (bw_config_entry entry; next_entry(&lexer, &entry);)
        if (!read_entry(entry, read, context, &error) && warnings++ < MAX_WARNINGS)
            bw_notes_add(notes, BW_WARNING, "bad-line", path, "%s:%u: %s", path, entry.line, error.message);
    if (warnings > MAX_WARNINGS)
        bw_notes_add(notes, BW_WARNING, "bad-line", path, "%s: %u more bad lines", path, warnings - MAX_WARNINGS);
    free(bytes.data);
}

// Replaces the last value of that name, since the last is the one that counts, or else adds a line.
static bool rewrite(bw_text text, const char *name, const char *value, bw_buffer *result)
{
    bw_text old = {0};
    bw_lexer lexer = start_entries(text);
    for (bw_config_entry entry; next_entry(&lexer, &entry);) {
        if (is_later_version(entry))
            return false;
        if (entry.value.start && bw_text_is(entry.name, name))
            old = entry.value;
    }
    size_t before = old.start ? (size_t)(old.start - text.start) : text.length;
    bw_buffer_add(result, text.start, before);
    if (old.start) {
        bw_buffer_print(result, "%s", value);
        bw_buffer_add(result, old.start + old.length, text.length - before - old.length);
    } else {
        const char *ending = memchr(text.start, '\r', text.length) ? "\r\n" : "\n";
        bool line_is_open = text.length && text.start[text.length - 1] != '\n' && text.start[text.length - 1] != '\r';
        bw_buffer_print(result, "%s%s = %s%s", line_is_open ? ending : "", name, value, ending);
    }
    return true;
}

static bool create(const char *path, const char *text, bw_error *error)
{
    return bw_os_make_folder_for(path, error) && bw_os_write(path, text, strlen(text), error);
}

bool bw_config_write(const char *path, const char *template_text, const char *name, const char *value, bw_error *error)
{
    if (!path)
        return bw_fail(error, BW_IO, "nothing can be saved: neither HOME nor XDG_CONFIG_HOME is set");
    if (bw_os_stat(path).kind == BW_PATH_MISSING && !create(path, template_text, error))
        return false;
    if (!name)
        return true;
    bw_bytes bytes;
    if (!read_text(path, &bytes, error))
        return false;
    bw_buffer text = {0};
    bool done = rewrite(bw_text_of_bytes(bytes), name, value, &text)
                    ? bw_os_write_durably(path, text.items, text.count, error)
                    : bw_fail(error, BW_UNSUPPORTED, "%s: not saved, because a later bspwalk wrote it", path);
    free(text.items);
    free(bytes.data);
    return done;
}
