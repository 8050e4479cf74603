#include "base/notes.h"

#include "base/arena.h"
#include "base/string_map.h"
#include "base/thread.h"

struct bw_notes {
    bw_mutex *mutex;
    bw_arena strings;
    bw_string_map by_message;
    BW_ARRAY(bw_note) list;
};

bw_notes *bw_notes_create(void)
{
    bw_notes *notes = BW_NEW(bw_notes, 1);
    notes->mutex = bw_mutex_create();
    return notes;
}

void bw_notes_destroy(bw_notes *notes)
{
    if (!notes)
        return;
    bw_mutex_destroy(notes->mutex);
    bw_arena_free(&notes->strings);
    bw_string_map_free(&notes->by_message);
    free(notes->list.items);
    free(notes);
}

void bw_notes_add(bw_notes *notes, bw_severity severity, const char *code, const char *subject, const char *format, ...)
{
    if (!notes)
        return;
    va_list arguments;
    va_start(arguments, format);
    char *raw = bw_format_list(format, arguments);
    va_end(arguments);
    char *message = bw_printable_copy(bw_text_of(raw)), *safe_subject = bw_printable_copy(bw_text_of(subject));

    bw_mutex_lock(notes->mutex);
    if (bw_string_map_find(&notes->by_message, bw_text_of(message)) == BW_NONE) {
        bw_note note = {severity, code, bw_arena_text(&notes->strings, bw_text_of(safe_subject)),
                        bw_arena_text(&notes->strings, bw_text_of(message))};
        *bw_string_map_slot(&notes->by_message, bw_text_of(note.message)) = notes->list.count;
        BW_PUSH(notes->list, note);
    }
    bw_mutex_unlock(notes->mutex);
    free(raw);
    free(message);
    free(safe_subject);
}

uint32_t bw_notes_count(const bw_notes *notes)
{
    bw_mutex_lock(notes->mutex);
    uint32_t count = notes->list.count;
    bw_mutex_unlock(notes->mutex);
    return count;
}

bw_note bw_notes_get(const bw_notes *notes, uint32_t index)
{
    bw_mutex_lock(notes->mutex);
    bw_note note = notes->list.items[index];
    bw_mutex_unlock(notes->mutex);
    return note;
}
